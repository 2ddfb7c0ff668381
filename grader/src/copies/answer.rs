//! What one answer holds of its author's, of the handout's, and of tables.

use super::course_code::{self, HandoutFile};
use super::pieces::{Piece, Pieces};
use super::{groups, tables};
use crate::course::Exercise;
use crate::source::Source;
use std::collections::{BTreeMap, HashMap, HashSet};

/// In tokens. A smaller function of the handout's is one that anybody might write.
const TRIVIAL: usize = 20;

pub struct Answer<'a> {
    /// What the graded functions use, less what the course gave.
    pub own: Vec<Piece>,
    /// The files that it has code from, by their place in the handout's list.
    pub pasted: Vec<usize>,
    /// The graded functions that use a table, each with its size.
    pub tables: BTreeMap<&'a str, usize>,
}

/// Reads the answers to one exercise.
pub struct Reader<'a> {
    exercise: &'a Exercise,
    /// The shapes in the stub and the book, which are anybody's to use.
    free: HashSet<u64>,
    /// The file that has each of the handout's other shapes.
    handout: HashMap<u64, usize>,
}

impl<'a> Reader<'a> {
    pub fn new(exercise: &'a Exercise, handout: &[HandoutFile], printed: &[Piece]) -> Reader<'a> {
        let stub = Source::read(&exercise.folder.join("src")).unwrap_or_default();
        let stub = course_code::pieces_of(&stub.text());
        let free = stub.iter().chain(printed).map(|piece| piece.shape).collect();
        let mut files = HashMap::new();
        for (index, file) in handout.iter().enumerate() {
            let pieces = file.pieces.iter().filter(|piece| piece.size > TRIVIAL);
            files.extend(pieces.map(|piece| (piece.shape, index)));
        }
        Reader { exercise, free, handout: files }
    }

    pub fn read(&self, source: &Source) -> Answer<'a> {
        let texts: Vec<_> = source.files.values().map(|f| String::from_utf8_lossy(f)).collect();
        let pieces = Pieces::of(texts.iter().map(AsRef::as_ref), source);
        let less_free = |mut pieces: Vec<Piece>| {
            pieces.retain(|piece| !self.free.contains(&piece.shape));
            pieces
        };
        let table = |name| Some((name, tables::table_in(&less_free(pieces.reached_from([name])))?));
        let tables = self.exercise.functions().filter_map(table).collect();

        let mut used = pieces.reached_from(self.exercise.functions());
        if used.is_empty() {
            // A macro may make the graded functions.
            used.extend(pieces.all());
        }
        let mut own = less_free(used);
        let file_of = |piece: &Piece| self.handout.get(&piece.shape).copied();
        let mut sizes = BTreeMap::<usize, usize>::new();
        for (file, size) in own.iter().filter_map(|piece| Some((file_of(piece)?, piece.size))) {
            *sizes.entry(file).or_default() += size;
        }
        sizes.retain(|_, size| *size >= groups::SHORT);
        // Two students who paste the same file have not copied from each other.
        own.retain(|piece| file_of(piece).is_none_or(|file| !sizes.contains_key(&file)));
        Answer { own, pasted: sizes.into_keys().collect(), tables }
    }
}
