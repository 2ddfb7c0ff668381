//! The text of this crate, less `feedback`, from which the grader builds the tests. A course's own
//! copy may be of another version, and would then speak another protocol.

macro_rules! with_text {
    ($($file:literal)+) => {
        &[$(($file, include_str!(concat!("../", $file)))),+]
    };
}

pub const SOURCES: &[(&str, &str)] = with_text! {
    "api.rs" "attempt.rs" "check.rs" "compile/by_trybuild.rs" "compile/mod.rs" "failure.rs"
    "fault.rs" "judge.rs" "lib.rs" "literal.rs" "os/linux.rs" "os/macos.rs" "os/mod.rs"
    "os/unix.rs" "os/windows.rs" "program.rs" "protocol.rs" "record.rs" "replay.rs" "runner.rs"
    "serve.rs" "session.rs" "text.rs" "watchdog.rs" "wire.rs" "wire_type.rs" "worker.rs"
    "show.rs"
    "os/interrupt.rs" "printing.rs" "sampler.rs" "stuck.rs" "host.rs" "launch.rs" "os/fork.rs" "os/child.rs"
};
