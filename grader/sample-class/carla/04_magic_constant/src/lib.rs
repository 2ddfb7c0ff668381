// Sample data: this student and their work are invented.

pub fn magic_constant(n: u64) -> u64 {
    n * ((n * n + 1) / 2)
}

pub fn line_sums(square: &[Vec<u32>]) -> Vec<u64> {
    todo!("add up the lines of {square:?}")
}

pub fn is_magic(square: Vec<Vec<u32>>) -> bool {
    !square.is_empty()
}
