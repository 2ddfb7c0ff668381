//! Judges for `08_any_order`.

mod blocks;
mod classify;
mod flaws;
mod quarters;
mod seals;
mod squares;

pub use classify::Classify;
pub use seals::{Admitted, Constructors, check_other_kinds_are_refused, check_sealed};
pub use squares::{MagicSquare, SinglyEven};

const KINDS: &str = "any-order.html#three-kinds-of-order";
const SINGLY_EVEN: &str = "any-order.html#singly-even-orders";
const TYPES: &str = "any-order.html#orders-as-types";

kit::wire_type! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Kind {
        Odd,
        DoublyEven,
        SinglyEven,
    }
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Odd, Kind::DoublyEven, Kind::SinglyEven];

    /// The book's table of kinds.
    fn of(n: usize) -> Option<Kind> {
        let by_remainder = [Kind::DoublyEven, Kind::Odd, Kind::SinglyEven, Kind::Odd];
        (n != 0 && n != 2).then_some(by_remainder[n % 4])
    }

    fn words(self) -> &'static str {
        match self {
            Kind::Odd => "odd",
            Kind::DoublyEven => "doubly even",
            Kind::SinglyEven => "singly even",
        }
    }
}

/// Orders as cases. The order alone says what a right answer is.
pub fn orders(orders: impl IntoIterator<Item = usize>) -> Vec<(usize, ())> {
    orders.into_iter().map(|n| (n, ())).collect()
}

/// The first few of some orders, as "4, 8, 12, ...".
fn listed(orders: impl Iterator<Item = usize>) -> String {
    let orders = std::collections::BTreeSet::from_iter(orders);
    let first: Vec<_> = orders.iter().take(4).map(usize::to_string).collect();
    first.join(", ") + if orders.len() > 4 { ", ..." } else { "" }
}
