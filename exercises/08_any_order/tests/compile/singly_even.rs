// No way round `new`. The compiler must reject each marked line, with one of the codes given.
use any_order::SinglyEven;

fn main() {
    let mut order = SinglyEven::new(6).unwrap();
    let _ = SinglyEven(7); //~ forged: E0423 E0603
    let _: SinglyEven = 7_usize.into(); //~ converted: E0277
    let _: SinglyEven = Into::into(7); //~ converted: E0277
    let _ = SinglyEven::default(); //~ default: E0599 E0624
    order.0 = 7; //~ altered: E0609 E0616
    order.n = 7; //~ altered: E0609 E0615 E0616
    order.order = 7; //~ altered: E0609 E0615 E0616
    order.value = 7; //~ altered: E0609 E0615 E0616
    order.set(7); //~ changed: E0599 E0624
    order.set_order(7); //~ changed: E0599 E0624
    let _ = order.get_mut(); //~ lent: E0599 E0624
    let _ = AsMut::as_mut(&mut order); //~ lent: E0277
    let _ = std::ops::DerefMut::deref_mut(&mut order); //~ lent: E0277
    let _ = std::ops::IndexMut::index_mut(&mut order, Default::default()); //~ lent: E0277
    *std::borrow::BorrowMut::borrow_mut(&mut order) = 7; //~ lent: E0277 E0308
    let _: SinglyEven = order + 2; //~ computed: E0277 E0308 E0369
    let _: SinglyEven = order - 2; //~ computed: E0277 E0308 E0369
    let _: SinglyEven = order * 2; //~ computed: E0277 E0308 E0369
    let _: SinglyEven = order / 2; //~ computed: E0277 E0308 E0369
    order += 2; //~ computed: E0277 E0308 E0368
    order -= 2; //~ computed: E0277 E0308 E0368
    order *= 2; //~ computed: E0277 E0308 E0368
    order /= 2; //~ computed: E0277 E0308 E0368
}
