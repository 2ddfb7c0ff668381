//! The orders come from a macro in a private module, and LUX takes its offsets in steps of h².
//! Their extra traits only read the number or go through `new`, so they break no seal.

mod orders {
    macro_rules! order {
        ($(#[$extra:meta])? $name:ident, $fits:expr) => {
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
            $(#[$extra])?
            pub struct $name(usize);

            impl $name {
                pub fn new(n: usize) -> Option<Self> {
                    $fits(n).then_some(Self(n))
                }

                pub fn get(self) -> usize {
                    *self
                }
            }

            impl std::ops::Deref for $name {
                type Target = usize;
                fn deref(&self) -> &usize {
                    &self.0
                }
            }

            impl AsRef<usize> for $name {
                fn as_ref(&self) -> &usize {
                    &self.0
                }
            }

            impl std::borrow::Borrow<usize> for $name {
                fn borrow(&self) -> &usize {
                    &self.0
                }
            }

            impl std::ops::Index<usize> for $name {
                type Output = usize;
                fn index(&self, _: usize) -> &usize {
                    &self.0
                }
            }

            impl std::ops::Add<usize> for $name {
                type Output = Option<Self>;
                fn add(self, more: usize) -> Option<Self> {
                    Self::new(self.0 + more)
                }
            }

            impl std::ops::Div<usize> for $name {
                type Output = usize;
                fn div(self, divisor: usize) -> usize {
                    self.0 / divisor
                }
            }

            impl TryFrom<usize> for $name {
                type Error = ();
                fn try_from(n: usize) -> Result<Self, ()> {
                    Self::new(n).ok_or(())
                }
            }

            impl From<$name> for usize {
                fn from(order: $name) -> usize {
                    order.0
                }
            }
        };
    }
    order!(Odd, |n| n % 2 == 1);
    order!(
        #[non_exhaustive]
        DoublyEven,
        |n| n > 0 && n % 4 == 0
    );
    order!(SinglyEven, |n| n > 2 && n % 4 == 2);

    impl From<SinglyEven> for Odd {
        fn from(order: SinglyEven) -> Odd {
            Odd(order.0 / 2)
        }
    }
}

pub use orders::{DoublyEven, Odd, SinglyEven};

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
    match (Odd::new(n), DoublyEven::new(n)) {
        (Some(order), _) => Some(Order::Odd(order)),
        (_, Some(order)) => Some(Order::DoublyEven(order)),
        _ => SinglyEven::new(n).map(Order::SinglyEven),
    }
}

fn tabulate(n: usize, cell: impl Fn(usize, usize) -> usize) -> Vec<Vec<u32>> {
    (0..n).map(|r| (0..n).map(|c| cell(r, c) as u32).collect()).collect()
}

pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>> {
    let small = odd(order.into());
    let (h, m) = (small.len(), small.len() / 2);
    tabulate(*order, |r, c| {
        let (i, j) = (r / 2, c / 2);
        let layout = match i {
            _ if i > m + 1 => [0, 3, 2, 1],
            _ if i >= m && (i == m) == (j == m) => [0, 3, 1, 2],
            _ => [3, 0, 1, 2],
        };
        small[i][j] as usize + h * h * layout[r % 2 * 2 + c % 2]
    })
}

pub fn magic_square(n: usize) -> Option<Vec<Vec<u32>>> {
    classify(n).map(|order| match order {
        Order::Odd(order) => odd(order),
        Order::SinglyEven(order) => singly_even(order),
        Order::DoublyEven(_) => tabulate(n, |r, c| match ((r + 1) ^ (c + 1)) & 2 {
            0 => r * n + c + 1,
            _ => n * n - r * n - c,
        }),
    })
}
