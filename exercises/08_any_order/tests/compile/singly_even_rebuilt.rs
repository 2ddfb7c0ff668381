// This needs every field to be public, whatever its name.
use any_order::SinglyEven;

fn main() {
    let order = SinglyEven::new(6).unwrap();
    let _ = SinglyEven { ..order }; //~ rebuilt: E0451 E0639
}
