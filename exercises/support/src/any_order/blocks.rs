//! Reads a wrong square of a singly even order as LUX would have built it: in blocks of 2 x 2.

use super::SINGLY_EVEN;
use crate::square::{self, Cell, Square, cells};
use kit::Cause;

/// The four numbers of a block, in reading order.
type Block = [u32; 4];

fn block(square: &[Vec<u32>], (row, column): Cell) -> Block {
    [0, 1, 2, 3].map(|place| square[2 * row + place / 2][2 * column + place % 2])
}

fn offsets(block: Block) -> Block {
    block.map(|value| value.wrapping_sub(1) % 4 + 1)
}

/// The letter that 1, 2, 3, 4 draw, or `?`.
fn letter(offsets: Block) -> char {
    match offsets {
        [4, 1, 2, 3] => 'L',
        [1, 4, 2, 3] => 'U',
        [1, 4, 3, 2] => 'X',
        _ => '?',
    }
}

/// The small square, if the numbers of each block come from one group of four.
fn small_square(square: &[Vec<u32>]) -> Option<Square> {
    let half = square.len() / 2;
    let group = |cell| {
        let groups = block(square, cell).map(|value| value.div_ceil(4));
        (groups == [groups[0]; 4]).then_some(groups[0])
    };
    (0..half).map(|row| (0..half).map(|column| group((row, column))).collect()).collect()
}

fn letters(square: &[Vec<u32>]) -> Vec<Vec<char>> {
    let half = square.len() / 2;
    let of_row = |row| (0..half).map(move |column| letter(offsets(block(square, (row, column)))));
    (0..half).map(|row| of_row(row).collect()).collect()
}

fn spaced(letters: &[char]) -> String {
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(" ")
}

pub fn letters_drawn(square: &[Vec<u32>]) -> Option<Vec<String>> {
    small_square(square)?;
    Some(letters(square).iter().map(|row| spaced(row)).collect())
}

pub fn cause(square: &[Vec<u32>]) -> Option<Cause> {
    let half = square.len() / 2;
    let (name, sentence) = match small_square(square) {
        _ if cells(half).all(|cell| block(square, cell).windows(2).all(|two| two[0] == two[1])) => (
            "offsets-missing",
            "The four cells of each block are equal: each must add its own offset, from 1 to 4, \
             to the block's base."
                .into(),
        ),
        None => bases(square)?,
        Some(small) if square::flaw(half, &small).is_some() => (
            "small-square-not-magic",
            format!(
                "The blocks get their groups of four from a square of order {half} that is not \
                 magic: check how it is built, and that it is read at the block's row and column."
            ),
        ),
        Some(_) => layouts(square).or_else(|| arrangement(&letters(square)))?,
    };
    Some(Cause::new(name, SINGLY_EVEN, sentence))
}

/// The cause, if the blocks do not hold the right groups of four.
fn bases(square: &[Vec<u32>]) -> Option<(&'static str, String)> {
    let (n, half) = (square.len(), square.len() / 2);
    let is_a_run = |cell| {
        let mut values = block(square, cell);
        values.sort_unstable();
        values.windows(2).all(|pair| pair[1] - pair[0] == 1)
    };
    let same_offsets = |(row, column): Cell| letter(offsets(block(square, (row, column)))) != '?';
    if cells(half).all(is_a_run) {
        let sentence = "Each block holds four numbers in a row, but not its own four: where the \
                        small square has s, they are 4(s - 1) plus the offsets 1 to 4.";
        Some(("block-base-miscomputed", sentence.into()))
    } else if cells(half).all(same_offsets) && square::flaw(n, square).is_some() {
        let sentence = "The offsets draw their letters, but the cells of one block have different \
                        bases: all four take s from the small square at row / 2 and column / 2.";
        Some(("base-not-by-block", sentence.into()))
    } else {
        None
    }
}

/// The cause, if some block draws none of the three letters.
fn layouts(square: &[Vec<u32>]) -> Option<(&'static str, String)> {
    let half = square.len() / 2;
    let of = |cell| offsets(block(square, cell));
    let (row, column) = cells(half).find(|&cell| letter(of(cell)) == '?')?;
    let [a, b, c, d] = of((row, column));
    let found = format!("The block at ({row}, {column}) has the offsets {a} {b} over {c} {d}");
    let is_transposed = |cell| {
        let [a, b, c, d] = of(cell);
        letter([a, c, b, d]) != '?'
    };
    Some(if cells(half).all(is_transposed) {
        let why = "in every block, the row and the column within the block are exchanged";
        ("letters-transposed", format!("{found}: {why}."))
    } else if (1..=4).any(|offset| ![a, b, c, d].contains(&offset)) {
        let why = "a letter must use each of 1 to 4, and all four cells must use the same letter, \
                   found from the block's row and column";
        ("offset-repeated", format!("{found}: {why}."))
    } else {
        let why = "which is none of L, U and X: compare your layouts with the book's";
        ("letter-mislaid", format!("{found}, {why}."))
    })
}

/// The cause, when every block is a letter.
fn arrangement(letters: &[Vec<char>]) -> Option<(&'static str, String)> {
    let (half, middle) = (letters.len(), letters.len() / 2);
    let times = |letters: &[char], letter| letters.iter().filter(|&&other| other == letter).count();
    let usual = |row: &Vec<char>| "LUX".chars().max_by_key(|&letter| times(row, letter));
    let rows: Vec<char> = letters.iter().map(usual).collect::<Option<_>>()?;
    let counts = |letters: &[char]| ['L', 'U', 'X'].map(|letter| times(letters, letter));
    let is_in_order =
        |line: &[char]| line.is_sorted() && counts(line) == [middle + 1, 1, middle - 1];
    let unusual: Vec<_> = cells(half).filter(|&(r, c)| letters[r][c] != rows[r]).collect();

    Some(if letters[0] == letters[half - 1] && is_in_order(&letters[0]) {
        let sentence = "The letters change from left to right, and must change from top to \
                        bottom: the block's row and column are exchanged.";
        ("letters-by-column", sentence.into())
    } else if !is_in_order(&rows) {
        let [l, u, x] = counts(&rows);
        let found = match rows.is_sorted() {
            true => format!("There are {l}, {u} and {x} rows of L, U and X"),
            false => "The rows of blocks do not run L, then U, then X".into(),
        };
        let sentence = format!(
            "{found}, where order {} needs {}, 1 and {} from the top: check which rows get each \
             letter, and that no letter has another's layout.",
            2 * half,
            middle + 1,
            middle - 1
        );
        ("rows-of-letters", sentence)
    } else if unusual.is_empty() {
        let sentence = "The rows of letters are right, but the L in the centre has not been \
                        exchanged with the U below it, which is what puts the diagonals right.";
        ("exchange-missing", sentence.into())
    } else if let [(row, column)] = unusual[..]
        && column == middle
        && (row == middle || row == middle + 1)
    {
        let sentence = "Only half of the exchange is made: the centre must become a U, and the \
                        block below it an L.";
        ("exchange-half-made", sentence.into())
    } else {
        let places: Vec<_> = unusual.iter().take(2).map(|cell| format!("{cell:?}")).collect();
        let sentence = format!(
            "The letters break their rows at {}, but the only exchange is between the L in the \
             centre, at ({middle}, {middle}), and the U below it.",
            places.join(" and ")
        );
        ("exchange-misplaced", sentence)
    })
}
