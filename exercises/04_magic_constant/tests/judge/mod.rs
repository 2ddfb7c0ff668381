//! How each function is checked. The right answers are in `answers.txt`, and the sentences for the
//! rules are in `causes.toml`.

mod constant;
mod is_magic;
mod line_sums;

pub use constant::MagicConstant;
pub use is_magic::IsMagic;
pub use line_sums::LineSums;
