// The proper way to another order is `new`. This must compile.
use any_order::DoublyEven;

fn main() {
    let mut order = DoublyEven::new(8).unwrap();
    let before = order;
    order = DoublyEven::new(order.get() + 4).unwrap();
    assert_ne!(order, before);
}
