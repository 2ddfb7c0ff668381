//! The pictures that need a solution. Their shapes are in `support`, which students have too.

pub mod board;
pub mod square;

pub use support::draw::*;

pub fn figure(picture: &str, caption: &str) -> String {
    match caption {
        "" => format!("<figure>{picture}</figure>"),
        _ => format!("<figure>{picture}<figcaption>{caption}</figcaption></figure>"),
    }
}

const ROW_START: &str = "<div class='pictures'>";
/// The line end leaves a blank line, without which the next paragraph would be read as HTML.
const ROW_END: &str = "</div>\n";

pub fn row_of(figures: &[String]) -> String {
    format!("{ROW_START}{}{ROW_END}", figures.concat())
}

/// Makes one row of the pictures that an author wrote on consecutive lines.
pub fn join_rows(page: &str) -> String {
    page.replace(&format!("</figure>{ROW_END}\n{ROW_START}"), "</figure>")
}
