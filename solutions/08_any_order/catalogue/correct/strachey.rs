//! Strachey's method, and orders with named fields.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odd {
    size: usize,
}

impl Odd {
    pub fn new(n: usize) -> Option<Self> {
        (n % 2 == 1).then_some(Self { size: n })
    }

    pub fn get(self) -> usize {
        self.size
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DoublyEven {
    size: usize,
}

impl DoublyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 4 && n.is_multiple_of(4)).then_some(Self { size: n })
    }

    pub fn get(self) -> usize {
        self.size
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SinglyEven {
    size: usize,
}

impl SinglyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 6 && n % 4 == 2).then_some(Self { size: n })
    }

    pub fn get(self) -> usize {
        self.size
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
    match n % 4 {
        _ if n == 0 || n == 2 => None,
        0 => Some(Order::DoublyEven(DoublyEven { size: n })),
        2 => Some(Order::SinglyEven(SinglyEven { size: n })),
        _ => Some(Order::Odd(Odd { size: n })),
    }
}

pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    let n = order.size;
    let (h, m) = (n / 2, n / 4);
    let small = odd(Odd { size: h });
    let step = (h * h) as u32;
    let mut square = vec![vec![0; n]; n];
    for r in 0..h {
        for c in 0..h {
            square[r][c] = small[r][c];
            square[r + h][c + h] = small[r][c] + step;
            square[r][c + h] = small[r][c] + 2 * step;
            square[r + h][c] = small[r][c] + 3 * step;
        }
    }
    for r in 0..h {
        let shift = usize::from(r == m);
        for c in (shift..m + shift).chain(n - m + 1..n) {
            let upper = square[r][c];
            square[r][c] = square[r + h][c];
            square[r + h][c] = upper;
        }
    }
    square
}

pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    match classify(n) {
        None => None,
        Some(Order::Odd(order)) => Some(odd(order)),
        Some(Order::SinglyEven(order)) => Some(singly_even(order)),
        Some(Order::DoublyEven(_)) => {
            let inner = |i: usize| matches!(i % 4, 1 | 2);
            let cell = |i: usize| if inner(i / n) == inner(i % n) { n * n - i } else { i + 1 };
            let cells: Vec<u32> = (0..n * n).map(|i| cell(i) as u32).collect();
            Some(cells.chunks(n).map(<[u32]>::to_vec).collect())
        }
    }
}
