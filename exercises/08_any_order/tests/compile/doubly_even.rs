// No way round `new`. The compiler must reject each marked line, with one of the codes given.
use any_order::DoublyEven;

fn main() {
    let mut order = DoublyEven::new(8).unwrap();
    let _ = DoublyEven(6); //~ forged: E0423 E0603
    let _: DoublyEven = 6_usize.into(); //~ converted: E0277
    let _: DoublyEven = Into::into(6); //~ converted: E0277
    let _ = DoublyEven::default(); //~ default: E0599 E0624
    order.0 = 6; //~ altered: E0609 E0616
    order.n = 6; //~ altered: E0609 E0615 E0616
    order.order = 6; //~ altered: E0609 E0615 E0616
    order.value = 6; //~ altered: E0609 E0615 E0616
    order.set(6); //~ changed: E0599 E0624
    order.set_order(6); //~ changed: E0599 E0624
    let _ = order.get_mut(); //~ lent: E0599 E0624
    let _ = AsMut::as_mut(&mut order); //~ lent: E0277
    let _ = std::ops::DerefMut::deref_mut(&mut order); //~ lent: E0277
    let _ = std::ops::IndexMut::index_mut(&mut order, Default::default()); //~ lent: E0277
    *std::borrow::BorrowMut::borrow_mut(&mut order) = 6; //~ lent: E0277 E0308
    let _: DoublyEven = order + 2; //~ computed: E0277 E0308 E0369
    let _: DoublyEven = order - 2; //~ computed: E0277 E0308 E0369
    let _: DoublyEven = order * 2; //~ computed: E0277 E0308 E0369
    let _: DoublyEven = order / 2; //~ computed: E0277 E0308 E0369
    order += 2; //~ computed: E0277 E0308 E0368
    order -= 2; //~ computed: E0277 E0308 E0368
    order *= 2; //~ computed: E0277 E0308 E0368
    order /= 2; //~ computed: E0277 E0308 E0368
}
