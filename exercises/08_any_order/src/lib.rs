//! Build a magic square of any order, with types that keep each method to its own orders.
//!
//! Read the book's page `any-order.html`, then start with `classify`.
//! `cargo run -- 6` prints your square of order 6.
//!
//! A square is a list of rows. A magic square of order `n` holds each of `1..=n²` once, and its
//! rows, its columns and both its diagonals all have the same sum.
//!
//! Besides the three functions at the end, you have one task with types: **seal** [`Odd`],
//! [`DoublyEven`] and [`SinglyEven`], so that code outside this crate must go through `new` to get
//! one. For each type, lines like these must not compile there:
//!
//! ```text
//! let forged = SinglyEven(7);          // an order that `new` never checked
//! order.0 = 7;                         // a checked order, altered afterwards
//! ```
//!
//! Add no other way to avoid `new`. The tests look for these, with the lines in `tests/compile`:
//!
//! - a struct whose fields are all public, or a public field named `n`, `order` or `value`;
//! - `Default`, or `From` or `Into` that turns an integer into an order;
//! - `AsMut`, `BorrowMut`, `DerefMut` or `IndexMut`;
//! - `+`, `-`, `*` or `/` with an integer that gives the same type, or `+=`, `-=`, `*=` or `/=`;
//! - a public method named `set`, `set_order` or `get_mut`.
//!
//! A method of another name could break the seal too, but no test looks for one.
//!
//! These do not compile now, and must stay that way:
//!
//! ```text
//! singly_even(Odd::new(7).unwrap());   // an order of the wrong kind
//! singly_even(6);                      // a bare number
//! ```
//!
//! Keep the names and the derived traits. `new`, `get`, [`Order`] and [`odd`] must keep their
//! signatures and their behaviour, though you may rewrite their text.

/// An odd order: 1, 3, 5, ...
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odd(pub usize);

impl Odd {
    /// The order `n`, or `None` unless it is odd.
    pub fn new(n: usize) -> Option<Self> {
        (n % 2 == 1).then_some(Self(n))
    }

    /// The order as a number.
    pub fn get(self) -> usize {
        self.0
    }
}

/// A doubly even order: 4, 8, 12, ...
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DoublyEven(pub usize);

impl DoublyEven {
    /// The order `n`, or `None` unless it is one of 4, 8, 12, ...
    pub fn new(n: usize) -> Option<Self> {
        (n >= 4 && n.is_multiple_of(4)).then_some(Self(n))
    }

    /// The order as a number.
    pub fn get(self) -> usize {
        self.0
    }
}

/// A singly even order that has a magic square: 6, 10, 14, ...
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SinglyEven(pub usize);

impl SinglyEven {
    /// The order `n`, or `None` unless it is one of 6, 10, 14, ...
    pub fn new(n: usize) -> Option<Self> {
        (n >= 6 && n % 4 == 2).then_some(Self(n))
    }

    /// The order as a number.
    pub fn get(self) -> usize {
        self.0
    }
}

/// An order that has a magic square, by the kind of method that it needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Odd(Odd),
    DoublyEven(DoublyEven),
    SinglyEven(SinglyEven),
}

/// A magic square of an odd order. It is given, for you to build on.
///
/// This is not the siamese square. Order 3 is `[[6, 7, 2], [1, 5, 9], [8, 3, 4]]`.
pub fn odd(order: Odd) -> Vec<Vec<u32>> {
    let n = order.get();
    // Less 1, a cell is two digits in base n. Along any line, each digit either takes every value
    // once or stays at the middle value, so all lines have the same sum.
    let cell = |row: usize, column: usize| {
        let high = (column + n - row + n / 2) % n;
        let low = (column + row + n / 2 + 1) % n;
        (high * n + low + 1) as u32
    };
    (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect()
}

/// The kind of the order `n`, holding `n` itself, or `None` for 0 and 2, which have no square.
///
/// `n` is in `0..=1_002`.
///
/// `classify(10)` is `Some(Order::SinglyEven(order))`, where `order.get()` is 10.
pub fn classify(n: usize) -> Option<Order> {
    todo!("decide what kind of order {n} is")
}

/// A magic square of a singly even order: 6, 10, 14, ... up to 1,002.
///
/// Any magic square of that order is right. The book explains Conway's LUX method, which grows
/// each cell of the [`odd`] square of half the order into a 2 x 2 block.
///
/// For order 6 that method gives this square, whose lines add up to 111:
///
/// ```text
/// 24 21 28 25  8  5
/// 22 23 26 27  6  7
///  4  1 17 20 36 33
///  2  3 18 19 34 35
/// 29 32 12  9 13 16
/// 30 31 10 11 14 15
/// ```
pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    todo!("build a magic square of the singly even order {}", order.get())
}

/// A magic square of order `n`, or `None` for 0 and 2, which have none.
///
/// `n` is in `0..=1_002`, and any magic square of that order is right. Choose the method by the
/// kind of order. The one for doubly even orders is yours to write in this crate; the book's page
/// `complements.html` explains it.
///
/// `magic_square(1)` is `Some([[1]])`, and `magic_square(2)` is `None`.
pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    todo!("build a magic square of order {n}")
}
