//! The functions that are graded. The tests call them through this list.

#[cfg(test)]
mod kinds;
#[cfg(test)]
mod seals;

kit::wire_type! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Kind { Odd, DoublyEven, SinglyEven }
}

/// What `get` returns after each type's `new`, in the order of `Kind`.
pub type Admitted = (Option<usize>, Option<usize>, Option<usize>);

kit::api! {
    crate any_order;
    #[wants = "pub fn classify(n: usize) -> Option<Order>"]
    fn classify(n: usize) -> Option<(Kind, usize)> = |n| kinds::copy(any_order::classify, n);
    #[wants = "pub fn singly_even(order: SinglyEven) -> Vec<Vec<u32>>"]
    fn singly_even(n: usize) -> Vec<Vec<u32>> =
        |n| any_order::singly_even(any_order::SinglyEven::new(n).expect("`new` refused the order"));
    fn magic_square(n: usize) -> Option<Vec<Vec<u32>>>;
    #[wants = "the types Odd, DoublyEven and SinglyEven, each with `new` and `get` as in the stub"]
    fn sealed_types(n: usize) -> Admitted = seals::admitted;
}
