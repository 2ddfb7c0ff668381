use super::BLOCKS;
use crate::square::Cell;
use crate::stops;
use kit::{Case, Cause, Evidence, Judge, Stopped};

pub struct OnBlockDiagonal;

/// One block, as the exercise draws it.
const BLOCK: [&[u8; 4]; 4] = [b"#..#", b".##.", b".##.", b"#..#"];

pub(super) fn is_marked((row, column): Cell) -> bool {
    BLOCK[row % 4][column % 4] == b'#'
}

impl OnBlockDiagonal {
    /// Every cell whose row and column are both among `indices`.
    pub fn sweep(indices: impl Iterator<Item = usize> + Clone) -> Vec<(Cell, ())> {
        let row = |row| indices.clone().map(move |column| ((row, column), ()));
        indices.clone().flat_map(row).collect()
    }
}

/// What is wrong with a pattern. `fits` says whether it is the one that a rule would draw.
pub(super) fn wrong_pattern(fits: impl Fn(&dyn Fn(Cell) -> bool) -> bool) -> Option<Cause> {
    let main = |(row, column): Cell| row % 4 == column % 4;
    let anti = |cell: Cell| is_marked(cell) && !main(cell);
    let (name, sentence) = if fits(&main) {
        (
            "block-anti-diagonal-missing",
            "Only the diagonal from each block's top left is found; the one from its top right, \
             where the row and the column within the block add up to 3, is not.",
        )
    } else if fits(&anti) {
        (
            "block-main-diagonal-missing",
            "Only the diagonal from each block's top right is found; the one from its top left, \
             where the row and the column within the block are equal, is not.",
        )
    } else if fits(&|(i, j)| main((i, j)) || i % 4 + j % 4 == 4)
        || fits(&|(i, j)| main((i, j)) || (i + j) % 4 == 0)
        || fits(&|(i, j)| main((i, j)) || i % 4 + j % 4 == 5)
        || fits(&|(i, j)| main((i, j)) || (i + j) % 4 == 1)
        || fits(&|(i, j)| main((i, j)) || i % 4 + j % 4 == 2)
    {
        (
            "block-anti-diagonal-shifted",
            "The diagonal from each block's top right is out of place: counting from 0, the row and \
             the column within the block add up to 3 on it.",
        )
    } else if fits(&|(i, j)| i == j || i + j == 3) {
        (
            "blocks-not-repeated",
            "The pattern is right in the first block only: reduce both the row and the column with \
             `% 4`, so that it repeats.",
        )
    } else if fits(&|(i, j)| i / 4 == j / 4 || i / 4 + j / 4 == 3) {
        (
            "block-number-for-position",
            "Whole blocks are marked: `/ 4` says which block a cell is in, and `% 4` where it is \
             within that block.",
        )
    } else {
        return None;
    };
    Some(Cause::new(name, BLOCKS, sentence))
}

impl Judge for OnBlockDiagonal {
    const FUNCTION: &str = "on_block_diagonal";
    const SECTION: &str = BLOCKS;
    type Input = Cell;
    type Output = bool;
    type Wanted = ();

    fn is_right(case: &Case<Self>) -> bool {
        case.got == is_marked(case.input)
    }

    fn wanted(&cell: &Cell, _: &()) -> String {
        is_marked(cell).to_string()
    }

    fn picture(case: &Case<Self>) -> String {
        let (row, column) = case.input;
        let cell = |i: usize, j: usize| match BLOCK[i][j] as char {
            mark if (i, j) == (row % 4, column % 4) => format!("[{mark}]"),
            mark => format!(" {mark} "),
        };
        let lines = (0..4).map(|i| (0..4).map(|j| cell(i, j)).collect::<String>() + "\n");
        let block: String = lines.collect();
        format!(
            "{block}Within its block, the cell is in row {} and column {}.",
            row % 4,
            column % 4
        )
    }

    fn probes() -> Vec<(Cell, ())> {
        OnBlockDiagonal::sweep(0..16)
    }

    fn diagnose(_: &Case<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if let Some(cause) = wrong_pattern(|rule| evidence.follows(|&cell| rule(cell))) {
            return Some(cause);
        }
        let only = |feature: &dyn Fn(&Case<Self>) -> bool| evidence.wrong.iter().all(feature);
        let on_main = |case: &Case<Self>| case.input.0 % 4 == case.input.1 % 4;
        let (name, sentence) = if evidence.follows(|&cell| !is_marked(cell)) {
            (
                "mask-inverted",
                "The answers are the opposite of the right ones: `true` means on a diagonal.",
            )
        } else if evidence.follows(|_| false) {
            (
                "mask-needs-both",
                "No cell is ever on a diagonal: either of the two is enough, and in a block of four \
                 no cell is on both.",
            )
        } else if evidence.follows(|_| true) {
            (
                "mask-always-true",
                "Every cell is on a diagonal, so one of the conditions is always true.",
            )
        } else if only(&|case| case.input.0.max(case.input.1) >= 4) {
            let sentence = if only(&on_main) {
                "The first block is right, but the diagonal from the top left does not repeat in \
                 the others: compare the row and the column after reducing each with `% 4`."
            } else if only(&|case| !on_main(case) && !case.got) {
                "The first block is right, but the diagonal from the top right does not repeat in \
                 the others: reduce the row and the column with `% 4` before adding them."
            } else {
                "The first block is right, but the pattern does not repeat every four rows and \
                 columns: reduce each of them with `% 4`."
            };
            ("blocks-not-repeated", sentence)
        } else if [2, 3, 5, 8].iter().any(|&size| repeats_every(size, evidence))
            && !repeats_every(4, evidence)
        {
            (
                "block-size",
                "The pattern repeats, but not every four rows and columns: the blocks are 4 x 4.",
            )
        } else if repeats_every(4, evidence) {
            let mut cells: Vec<_> =
                evidence.wrong.iter().map(|c| (c.input.0 % 4, c.input.1 % 4)).collect();
            cells.sort();
            cells.dedup();
            let sentence = format!(
                "The pattern repeats as it should, but each block is wrong at {cells:?}: on its \
                 diagonals the row and the column are equal, or add up to 3."
            );
            return Some(Cause::new("block-pattern-wrong", BLOCKS, sentence));
        } else {
            return None;
        };
        Some(Cause::new(name, BLOCKS, sentence))
    }

    fn diagnose_stop(stop: &Stopped<Self>, evidence: &Evidence<Self>) -> Option<Cause> {
        if evidence.stopped.iter().all(|stop| stop.input.0.max(stop.input.1) >= 4) {
            return Some(Cause::new(
                "blocks-not-reduced",
                BLOCKS,
                "It fails only outside the first block: reduce the row and the column with `% 4` \
                 before anything else is done with them.",
            ));
        }
        stops::on_tiny_input(&stop.fault)
    }
}

fn repeats_every(size: usize, evidence: &Evidence<OnBlockDiagonal>) -> bool {
    let first_block =
        |(row, column): Cell| evidence.answers().find(|c| c.input == (row % size, column % size));
    evidence
        .answers()
        .all(|case| first_block(case.input).is_some_and(|first| first.got == case.got))
}
