// This needs no field at all, and must compile.
use any_order::DoublyEven;

fn main() {
    let order = DoublyEven::new(8).unwrap();
    let _ = DoublyEven::new(order.get());
}
