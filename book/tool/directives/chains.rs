//! Directives about prime chains, the book's worked problem. They run the listing itself.

use super::Call;
use super::call::parse_number;
use super::code::fenced;
use super::quantities::{factorial, with_commas};
use crate::draw::board::spaced;
use anyhow::Result;
pub use chain::Chain;
use chain::{all_chains, first_chain};

#[path = "../../listings/chain.rs"]
mod chain;

/// The search tree up to the first chain.
pub fn tree(call: &Call) -> Result<String> {
    let n = call.number(1..=6)?;
    let first = first_chain(&mut Chain::new(n)).unwrap_or_default();
    let name = |numbers: &[usize]| format!("at{}", spaced(numbers).replace(' ', "_"));
    let mut chart = "flowchart TD\naccTitle: The search up to the first prime chain".to_owned();
    walk(&mut Chain::new(n), &mut |chain| {
        // Depth-first order is lexicographic order, so these are the nodes met so far.
        if let Some((_, parent)) = chain.numbers.split_last()
            && chain.numbers <= first
        {
            let note = match (1..=n).any(|next| chain.fits(next)) {
                true => "",
                false if chain.numbers == first => "<br>solution",
                false => "<br>dead end",
            };
            let node = name(&chain.numbers);
            chart += &format!("\n{node}[\"{}{note}\"]", spaced(&chain.numbers));
            if !parent.is_empty() {
                chart += &format!("\n{} --> {node}", name(parent));
            }
        }
    });
    Ok(fenced("mermaid", &chart))
}

/// Every chain, beside its second number, which the book uses as a cost.
pub fn list(call: &Call) -> Result<String> {
    let chains = all_chains(call.number(2..=6)?);
    let rows = chains.iter().map(|chain| format!("| `{}` | {} |\n", spaced(chain), chain[1]));
    Ok(format!("| Chain | Cost |\n|---|--:|\n{}", rows.collect::<String>()))
}

/// The work with and without pruning, for each n that is named.
pub fn costs(call: &Call) -> Result<String> {
    let mut table = "| n | Orders | Numbers placed, with pruning |\n|--:|--:|--:|\n".to_owned();
    for word in call.rest() {
        let n = parse_number(&word, 1..=12)?;
        let mut placed = 0;
        walk(&mut Chain::new(n), &mut |_| placed += 1);
        table += &format!("| {n} | {} | {} |\n", with_commas(factorial(n)), with_commas(placed));
    }
    Ok(table)
}

/// Visits every node of the tree below `chain`.
fn walk(chain: &mut Chain, visit: &mut dyn FnMut(&Chain)) {
    for next in 1..=chain.n {
        if chain.fits(next) {
            chain.add(next);
            visit(chain);
            walk(chain, visit);
            chain.take_back(next);
        }
    }
}
