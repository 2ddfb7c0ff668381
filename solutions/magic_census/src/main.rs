//! Prints how many magic squares an order has.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use magic_census::{Census, MAX_ORDER};

/// Counts the magic squares of one order, up to rotation and reflection.
///
/// The total is the last line printed. All cores are used, unless RAYON_NUM_THREADS sets a number.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The number of rows, from 1 to 5
    #[arg(value_parser = parse_order, allow_negative_numbers = true)]
    order: usize,

    /// First list each number and how many squares have it in the centre (an even order has no centre)
    #[arg(long)]
    by_centre: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if cfg!(debug_assertions) && arguments.order == MAX_ORDER {
        eprintln!("This build is slow. For order {MAX_ORDER}, use `cargo run --release`.");
    }

    // The bar is drawn on standard error, and only if that is a terminal.
    let style = ProgressStyle::with_template("Counting {wide_bar} {percent:>3}% {elapsed}");
    let progress = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let census = Census::take(arguments.order, &progress);
    progress.finish_and_clear();

    match print(&census, arguments.by_centre) {
        // A reader such as `head` may stop early, and that is no fault.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot print the count: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn parse_order(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(order @ 1..=MAX_ORDER) => Ok(order),
        Ok(0) | Err(_) => Err(format!("give a whole number from 1 to {MAX_ORDER}")),
        Ok(_) => {
            Err(format!("that order has too many squares to count; give one from 1 to {MAX_ORDER}"))
        }
    }
}

fn print(census: &Census, by_centre: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if by_centre {
        for (centre, squares) in census.by_centre() {
            writeln!(out, "centre {centre}: {squares}")?;
        }
    }
    writeln!(out, "{}", census.total())
}
