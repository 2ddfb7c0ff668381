//! The functions that are graded. The tests call them through this list.

pub type Square = Vec<Vec<u32>>;

/// The most visits that are kept. No tested board has nearly so many completions.
pub const KEPT: usize = 1000;

kit::api! {
    crate magic_search;
    #[wants = "pub fn completions(partial: &[Vec<u32>], visit: &mut dyn FnMut(&[Vec<u32>]))"]
    fn completions(partial: &[Vec<u32>]) -> Vec<Square> =
        |partial| visited(magic_search::completions, partial);
    fn all_squares(n: usize) -> Vec<Vec<Vec<u32>>>;
    fn count_fundamental(squares: &[Vec<Vec<u32>>]) -> u64;
}

type Search = fn(&[Vec<u32>], &mut dyn FnMut(&[Vec<u32>]));

/// Collects the squares that a search visits.
#[inline(never)]
pub fn visited(search: Search, partial: &[Vec<u32>]) -> Vec<Square> {
    let mut squares = Vec::new();
    search(partial, &mut |square| {
        if squares.len() < KEPT {
            squares.push(square.to_vec());
        }
    });
    squares
}
