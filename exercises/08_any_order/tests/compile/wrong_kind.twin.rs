// Each order exists, and the method takes its own. This must compile.
use any_order::{DoublyEven, Odd, SinglyEven, singly_even};

fn main() {
    let _ = (Odd::new(7).unwrap(), DoublyEven::new(8).unwrap());
    singly_even(SinglyEven::new(6).unwrap());
}
