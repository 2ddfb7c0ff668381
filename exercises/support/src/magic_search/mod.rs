//! Judges for `05_magic_search`.

mod boards;
mod families;
mod lost;
mod run;
mod searches;
mod unsound;

pub use boards::{blank, order_3};
pub use families::CountFundamental;
pub use run::Known;
pub use searches::{AllSquares, Completions};

const PLAIN: &str = "magic-search.html#the-plain-search";
const GIVEN: &str = "magic-search.html#given-cells";
const FORCED: &str = "magic-search.html#forced-cells";
const FILLING: &str = "magic-search.html#the-order-of-filling";
const COUNTING: &str = "magic-search.html#counting-up-to-symmetry";
