//! The table of directives. `src/manual/writing-a-page.md` says what each one does.

mod boards;
mod call;
mod chains;
mod code;
mod digits;
mod filling;
mod quantities;
mod squares;
mod worked;

pub use call::Call;
pub use chains::Chain;

use crate::page::Page;
use crate::play;
use anyhow::{Result, bail};

/// Turns a call into Markdown.
type Directive = fn(&Call) -> Result<String>;

const DIRECTIVES: &[(&str, Directive)] = &[
    ("listing", code::listing),
    ("signature", code::signature),
    ("exercise", code::exercise),
    ("count", quantities::count),
    ("table", quantities::table),
    ("placement", boards::placement),
    ("solution-lines", boards::solution_lines),
    ("trace", boards::trace),
    ("board", boards::board),
    ("diagonals", boards::diagonals),
    ("fundamental-boards", boards::fundamental_boards),
    ("tree", boards::tree),
    ("square", squares::square),
    ("magic-squares", squares::magic_squares),
    ("lux", squares::lux),
    ("digits", digits::digits),
    ("fill-order", filling::order),
    ("fill-costs", filling::costs),
    ("fill-forced", filling::forced),
    ("next-row", worked::next_row),
    ("turn-table", worked::turn),
    ("walk-table", worked::walk),
    ("block-sums", worked::block_sums),
    ("chain-tree", chains::tree),
    ("chain-list", chains::list),
    ("chain-costs", chains::costs),
    ("play", play::figure),
];

/// Runs what stands between `{{#` and `}}`.
pub fn run(text: &str, page: &Page) -> Result<String> {
    let text = text.replace(char::is_whitespace, " ");
    let (name, arguments) = text.split_once(' ').unwrap_or((&text, ""));
    let call = Call::new(arguments, page)?;
    let markdown = look_up(DIRECTIVES, name, "directive")?(&call)?;
    call.finish()?;
    Ok(markdown)
}

/// Finds a name in a table, or says which names there are.
pub fn look_up<'a, T>(table: &'a [(&str, T)], name: &str, kind: &str) -> Result<&'a T> {
    match table.iter().find(|(key, _)| *key == name) {
        Some((_, value)) => Ok(value),
        None => {
            let names: Vec<&str> = table.iter().map(|(key, _)| *key).collect();
            bail!("there is no {kind} `{name}`; choose from {}", names.join(", "))
        }
    }
}
