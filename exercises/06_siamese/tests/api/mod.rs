//! The functions that are graded. The tests call them through this list.

kit::api! {
    crate siamese;
    fn up_right(n: usize, row: usize, column: usize) -> (usize, usize);
    fn siamese(n: usize) -> Option<Vec<Vec<u32>>>;
}
