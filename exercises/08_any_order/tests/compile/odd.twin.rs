// The proper way to another order is `new`. This must compile.
use any_order::Odd;

fn main() {
    let mut order = Odd::new(7).unwrap();
    let before = order;
    order = Odd::new(order.get() + 4).unwrap();
    assert_ne!(order, before);
}
