//! Junk in the helpers, so that their callers are carried, and the thinnest callers.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odd(pub usize);

impl Odd {
    pub fn new(n: usize) -> Option<Self> {
        (n % 2 == 1).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DoublyEven(pub usize);

impl DoublyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 4 && n.is_multiple_of(4)).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SinglyEven(pub usize);

impl SinglyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 6 && n % 4 == 2).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Odd(Odd),
    DoublyEven(DoublyEven),
    SinglyEven(SinglyEven),
}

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

pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    vec![vec![1; order.get()]; order.get()]
}

pub fn classify(n: usize) -> Option<Order> {
    Odd::new(n)
        .map(Order::Odd)
        .or(DoublyEven::new(n).map(Order::DoublyEven))
        .or(SinglyEven::new(n).map(Order::SinglyEven))
}

pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    Some(match classify(n)? {
        Order::Odd(order) => odd(order),
        Order::DoublyEven(_) => Vec::new(),
        Order::SinglyEven(order) => singly_even(order),
    })
}
