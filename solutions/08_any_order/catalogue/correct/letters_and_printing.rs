//! A beginner's: a grid of letters, a siamese square of their own, and printing.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odd(pub(crate) usize);

impl Odd {
    pub fn new(n: usize) -> Option<Self> {
        (n % 2 == 1).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DoublyEven(pub(crate) usize);

impl DoublyEven {
    pub fn new(n: usize) -> Option<Self> {
        (n >= 4 && n.is_multiple_of(4)).then_some(Self(n))
    }

    pub fn get(self) -> usize {
        self.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SinglyEven(pub(crate) usize);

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
    println!("classify {n}");
    if n == 0 || n == 2 {
        return None;
    }
    if n % 2 == 1 {
        Some(Order::Odd(Odd::new(n).unwrap()))
    } else if n % 4 == 0 {
        Some(Order::DoublyEven(DoublyEven::new(n).unwrap()))
    } else {
        Some(Order::SinglyEven(SinglyEven::new(n).unwrap()))
    }
}

fn siamese(n: usize) -> Vec<Vec<u32>> {
    let mut square = vec![vec![0; n]; n];
    let (mut row, mut column) = (0, n / 2);
    for number in 1..=n * n {
        square[row][column] = number as u32;
        if number % n == 0 {
            row = (row + 1) % n;
        } else {
            row = (row + n - 1) % n;
            column = (column + 1) % n;
        }
    }
    square
}

pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    let n = order.get();
    let h = n / 2;
    let m = h / 2;
    let small = siamese(h);
    let mut letters = vec![vec!['X'; h]; h];
    for i in 0..m + 1 {
        letters[i] = vec!['L'; h];
    }
    letters[m + 1] = vec!['U'; h];
    letters[m][m] = 'U';
    letters[m + 1][m] = 'L';

    let mut square = vec![vec![0; n]; n];
    for i in 0..h {
        for j in 0..h {
            let base = (small[i][j] - 1) * 4;
            let offsets = match letters[i][j] {
                'L' => vec![4, 1, 2, 3],
                'U' => vec![1, 4, 2, 3],
                _ => vec![1, 4, 3, 2],
            };
            println!("block {i} {j}: {base} + {offsets:?}");
            square[2 * i][2 * j] = base + offsets[0];
            square[2 * i][2 * j + 1] = base + offsets[1];
            square[2 * i + 1][2 * j] = base + offsets[2];
            square[2 * i + 1][2 * j + 1] = base + offsets[3];
        }
    }
    square
}

pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    if n == 0 || n == 2 {
        return None;
    }
    if n % 2 == 1 {
        return Some(siamese(n));
    }
    if n % 4 == 2 {
        return Some(singly_even(SinglyEven(n)));
    }
    let mut square = vec![vec![0; n]; n];
    for i in 0..n {
        for j in 0..n {
            let mut x = i * n + j + 1;
            if i % 4 == j % 4 || (i + j) % 4 == 3 {
                x = n * n + 1 - x;
            }
            square[i][j] = x as u32;
        }
    }
    Some(square)
}
