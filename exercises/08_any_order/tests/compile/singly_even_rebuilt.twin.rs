// This needs no field at all, and must compile.
use any_order::SinglyEven;

fn main() {
    let order = SinglyEven::new(6).unwrap();
    let _ = SinglyEven::new(order.get());
}
