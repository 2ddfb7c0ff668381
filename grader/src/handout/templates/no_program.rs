//! What `cargo run` starts at the top of the course.

fn main() -> std::process::ExitCode {
    eprintln!(
        "There is no program here. To start an exercise's program, run `cargo run` in its folder,\n\
         under exercises/. To run the tests, use `cargo test`."
    );
    std::process::ExitCode::from(2)
}
