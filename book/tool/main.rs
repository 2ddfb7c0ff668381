//! The command line of the book's build tool.

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::io;
use std::path::PathBuf;

/// Builds the book into book/book/index.html.
#[derive(Parser)]
struct Arguments {
    /// Write the students' copy to this new or empty folder instead
    #[arg(long, value_name = "DIR")]
    students: Option<PathBuf>,
    /// The folder that holds book.toml
    #[arg(long, value_name = "DIR", env = "CARGO_MANIFEST_DIR", default_value = "book")]
    source: PathBuf,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Act as a preprocessor for stock mdBook
    #[command(hide = true)]
    Preprocess {
        /// mdBook first asks `supports RENDERER`, and takes success for a yes
        question: Vec<String>,
    },
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    match arguments.command {
        Some(Command::Preprocess { question }) if !question.is_empty() => Ok(()),
        Some(Command::Preprocess { .. }) => book::preprocess(io::stdin(), io::stdout()),
        None => {
            let source = std::path::absolute(arguments.source)?;
            let (edition, folder) = match arguments.students {
                Some(folder) => (book::Edition::Students, std::path::absolute(folder)?),
                None => (book::Edition::Whole, source.join("book")),
            };
            book::build(&source, edition, &folder)?;
            println!("The book is in {}", folder.join("index.html").display());
            Ok(())
        }
    }
}
