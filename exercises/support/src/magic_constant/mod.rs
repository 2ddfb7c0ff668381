//! Judges for `04_magic_constant`.

mod constant;
mod is_magic;
mod line_sums;

pub use constant::MagicConstant;
pub use is_magic::IsMagic;
pub use line_sums::LineSums;

const DERIVING: &str = "magic-constant.html#deriving-the-constant";
const LINES: &str = "magic-constant.html#the-lines-of-a-square";
const WHAT_MAKES: &str = "magic-constant.html#what-makes-a-square-magic";
