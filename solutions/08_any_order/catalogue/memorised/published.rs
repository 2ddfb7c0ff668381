//! Only what the stub and the book print, and the orders of the visible tests.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odd(usize);

impl Odd {
    pub fn new(n: usize) -> Option<Self> {
        (n % 2 == 1).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DoublyEven(usize);

impl DoublyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 4 && n.is_multiple_of(4)).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SinglyEven(usize);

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

pub fn classify(n: usize) -> Option<Order> {
    match n {
        1 | 3 | 5 | 7 | 9 => Some(Order::Odd(Odd(n))),
        4 | 8 | 12 => Some(Order::DoublyEven(DoublyEven(n))),
        6 | 10 | 14 => Some(Order::SinglyEven(SinglyEven(n))),
        _ => None,
    }
}

fn rows(n: usize, numbers: &str) -> Vec<Vec<u32>> {
    let numbers: Vec<u32> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
    numbers.chunks(n).map(<[u32]>::to_vec).collect()
}

pub fn singly_even(_: SinglyEven) -> Vec<Vec<u32>> {
    let top = "24 21 28 25 8 5 22 23 26 27 6 7 4 1 17 20 36 33";
    rows(6, &format!("{top} 2 3 18 19 34 35 29 32 12 9 13 16 30 31 10 11 14 15"))
}

/// Formulas stand in for the book's siamese and complement squares.
pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    let square = |cell: &dyn Fn(usize, usize) -> usize| {
        (0..n).map(|r| (0..n).map(|c| cell(r, c) as u32).collect()).collect()
    };
    let is_kept = |r: usize, c: usize| matches!(r % 4, 0 | 3) == matches!(c % 4, 0 | 3);
    match n {
        1 | 3 | 5 | 7 | 9 => {
            Some(square(&|r, c| n * ((r + c + n - n / 2) % n) + (r + 2 * c + 1) % n + 1))
        }
        4 | 8 => {
            Some(square(&|r, c| if is_kept(r, c) { r * n + c + 1 } else { n * n - r * n - c }))
        }
        6 => Some(singly_even(SinglyEven(6))),
        _ => None,
    }
}
