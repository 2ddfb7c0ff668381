// The proper way to another order is `new`. This must compile.
use any_order::SinglyEven;

fn main() {
    let mut order = SinglyEven::new(6).unwrap();
    let before = order;
    order = SinglyEven::new(order.get() + 4).unwrap();
    assert_ne!(order, before);
}
