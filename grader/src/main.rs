use clap::Parser;
use grader::cli::Cli;
use grader::text::harmless;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    grader::sandbox::launch_if_asked();
    match Cli::parse().run() {
        Ok(code) => code,
        // The reader, such as `head`, has seen all that it wants.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let lines: Vec<_> = format!("{error:#}").lines().map(harmless).collect();
            eprintln!("error: {}", lines.join("\n"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let of_json = || error.downcast_ref::<serde_json::Error>()?.io_error_kind();
    kind.or_else(of_json) == Some(io::ErrorKind::BrokenPipe)
}
