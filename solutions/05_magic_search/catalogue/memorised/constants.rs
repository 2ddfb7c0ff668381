//! Never visits, and finds nothing.

pub fn completions(_: &[Vec<u32>], _: &mut dyn FnMut(&[Vec<u32>])) {}

pub fn all_squares(_: usize) -> Vec<Vec<Vec<u32>>> {
    Vec::new()
}

pub fn count_fundamental(_: &[Vec<Vec<u32>>]) -> u64 {
    1
}
