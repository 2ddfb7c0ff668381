// Sample data: this student and their work are invented.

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

pub fn odd(order: Odd) -> Vec<Vec<u32>> {
    let n = order.get();
    let cell = |row: usize, column: usize| {
        let high = (column + n - row + n / 2) % n;
        let low = (column + row + n / 2 + 1) % n;
        (high * n + low + 1) as u32
    };
    (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect()
}

pub fn classify(n: usize) -> Option<Order> {
    Odd::new(n)
        .map(Order::Odd)
        .or(DoublyEven::new(n).map(Order::DoublyEven))
        .or(SinglyEven::new(n).map(Order::SinglyEven))
}

type Block = [[u32; 2]; 2];
const L: Block = [[4, 1], [2, 3]];
const U: Block = [[1, 4], [2, 3]];
const X: Block = [[1, 4], [3, 2]];

pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    let n = order.get();
    let half = Odd::new(n / 2).expect("half of a singly even order is odd");
    let small = odd(half);
    let cell = |row: usize, column: usize| {
        let block = letter(half, row / 2, column / 2);
        4 * (small[row / 2][column / 2] - 1) + block[row % 2][column % 2]
    };
    (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect()
}

fn letter(half: Odd, row: usize, column: usize) -> Block {
    let middle = half.get() / 2;
    if row < middle {
        L
    } else if row == middle {
        if column == middle { U } else { L }
    } else if row == middle + 1 {
        if column == middle { L } else { U }
    } else {
        X
    }
}

pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    Some(match classify(n)? {
        Order::Odd(order) => odd(order),
        Order::DoublyEven(order) => doubly_even(order),
        Order::SinglyEven(order) => singly_even(order),
    })
}

fn doubly_even(order: DoublyEven) -> Vec<Vec<u32>> {
    let n = order.get();
    let cell = |row: usize, column: usize| {
        let x = row * n + column + 1;
        let on_block_diagonal = row % 4 == column % 4 || row % 4 + column % 4 == 3;
        (if on_block_diagonal { x } else { n * n + 1 - x }) as u32
    };
    (0..n).map(|row| (0..n).map(|column| cell(row, column)).collect()).collect()
}
