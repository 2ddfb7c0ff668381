//! Offers a number to the `new` of each type. A seal is worth nothing if `new` lets anything in.

use super::Admitted;
use any_order::{DoublyEven, Odd, SinglyEven};

pub fn admitted(n: usize) -> Admitted {
    (
        Odd::new(n).map(|order| order.get()),
        DoublyEven::new(n).map(|order| order.get()),
        SinglyEven::new(n).map(|order| order.get()),
    )
}
