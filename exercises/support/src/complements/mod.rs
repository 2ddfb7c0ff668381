//! Judges for `07_complements`.

mod complement;
mod mask;
mod whole;

pub use complement::Complement;
pub use mask::OnBlockDiagonal;
pub use whole::{Demand, DoublyEven};

const COMPLEMENT: &str = "complements.html#the-complement";
const BLOCKS: &str = "complements.html#the-block-diagonals";
const CONVENTIONS: &str = "complements.html#the-two-conventions";
const FOURS_ONLY: &str = "complements.html#multiples-of-four-only";
