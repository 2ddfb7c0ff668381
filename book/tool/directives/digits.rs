//! The two digits of a siamese square's numbers, which show why it is magic.

use super::Call;
use super::boards::captioned;
use crate::draw::{self, row_of, square};
use anyhow::{Context, Result, bail};

pub fn digits(call: &Call) -> Result<String> {
    let n = call.number(3..=9)?;
    let rows = siamese::siamese(n).context("the order must be odd")?;
    let name = call.word("`run` or `place`")?;
    let unit = match name.as_str() {
        "run" => n,
        "place" => 1,
        other => bail!("`{other}` is neither `run` nor `place`"),
    };
    let mut label = format!("The {name} digit of each cell of order {n}, by rows:");
    let mut shapes = String::new();
    for (row, column) in square::cells(n) {
        let digit = (rows[row][column] as usize - 1) / unit % n;
        shapes += &draw::text("number", draw::cell(row, column), digit);
        label += &format!(" {digit}");
    }
    Ok(row_of(&[captioned(call, &square::frame(n, &label, square::Margin::None, "", &shapes))]))
}
