// The methods are not interchangeable, and the compiler knows it.
use any_order::{DoublyEven, Odd, singly_even};

fn main() {
    singly_even(Odd::new(7).unwrap()); //~ other kind: E0277 E0308
    singly_even(DoublyEven::new(8).unwrap()); //~ other kind: E0277 E0308
    singly_even(6); //~ number: E0277 E0308
}
