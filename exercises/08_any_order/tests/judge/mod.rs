//! How each function is checked. The sentence of each cause is in `causes.toml`.

mod orders;
mod seals;
mod shape;
mod squares;

use super::api::Kind;
pub use orders::{Classify, MagicSquare};
pub use seals::{check_other_kinds_are_refused, check_sealed};
pub use squares::SinglyEven;
