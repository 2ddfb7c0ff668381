// This needs no field at all, and must compile.
use any_order::Odd;

fn main() {
    let order = Odd::new(7).unwrap();
    let _ = Odd::new(order.get());
}
