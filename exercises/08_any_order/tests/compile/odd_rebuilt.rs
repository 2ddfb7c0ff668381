// This needs every field to be public, whatever its name.
use any_order::Odd;

fn main() {
    let order = Odd::new(7).unwrap();
    let _ = Odd { ..order }; //~ rebuilt: E0451 E0639
}
