// No way round `new`. The compiler must reject each marked line, with one of the codes given.
use any_order::Odd;

fn main() {
    let mut order = Odd::new(7).unwrap();
    let _ = Odd(8); //~ forged: E0423 E0603
    let _ = Odd::from(8_usize); //~ converted: E0277 E0308
    let _ = Odd::default(); //~ default: E0599 E0624
    order.0 = 8; //~ altered: E0609 E0616
    order.n = 8; //~ altered: E0609 E0615 E0616
    order.order = 8; //~ altered: E0609 E0615 E0616
    order.value = 8; //~ altered: E0609 E0615 E0616
    order.set(8); //~ changed: E0599 E0624
    let _ = std::ops::DerefMut::deref_mut(&mut order); //~ changed: E0277
}
