// No way round `new`. The compiler must reject each marked line, with one of the codes given.
use any_order::SinglyEven;

fn main() {
    let mut order = SinglyEven::new(6).unwrap();
    let _ = SinglyEven(7); //~ forged: E0423 E0603
    let _ = SinglyEven::from(7_usize); //~ converted: E0277 E0308
    let _ = SinglyEven::default(); //~ default: E0599 E0624
    order.0 = 7; //~ altered: E0609 E0616
    order.n = 7; //~ altered: E0609 E0615 E0616
    order.order = 7; //~ altered: E0609 E0615 E0616
    order.value = 7; //~ altered: E0609 E0615 E0616
    order.set(7); //~ changed: E0599 E0624
    let _ = std::ops::DerefMut::deref_mut(&mut order); //~ changed: E0277
}
