// No way round `new`. The compiler must reject each marked line, with one of the codes given.
use any_order::DoublyEven;

fn main() {
    let mut order = DoublyEven::new(8).unwrap();
    let _ = DoublyEven(6); //~ forged: E0423 E0603
    let _ = DoublyEven::from(6_usize); //~ converted: E0277 E0308
    let _ = DoublyEven::default(); //~ default: E0599 E0624
    order.0 = 6; //~ altered: E0609 E0616
    order.n = 6; //~ altered: E0609 E0615 E0616
    order.order = 6; //~ altered: E0609 E0615 E0616
    order.value = 6; //~ altered: E0609 E0615 E0616
    order.set(6); //~ changed: E0599 E0624
    let _ = std::ops::DerefMut::deref_mut(&mut order); //~ changed: E0277
}
