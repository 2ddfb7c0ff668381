// This needs every field to be public, whatever its name.
use any_order::DoublyEven;

fn main() {
    let order = DoublyEven::new(8).unwrap();
    let _ = DoublyEven { ..order }; //~ rebuilt: E0451 E0639
}
