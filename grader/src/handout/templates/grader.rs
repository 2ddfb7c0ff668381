fn main() -> std::process::ExitCode {
    grader_core::cli::for_students()
}
