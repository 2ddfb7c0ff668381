//! Drives the real binary on throwaway folders. It is one test program, as each costs a link.

#[cfg(target_os = "linux")]
mod batch;
#[cfg(target_os = "linux")]
mod batch_interrupted;
mod caching;
mod cargo_test;
mod changed_trait;
mod common;
mod compile_cases;
mod gradebook;
#[cfg(target_os = "linux")]
mod gradescope;
mod grading;
mod handout;
mod intake_common;
mod intake_limits;
mod intake_platforms;
mod intake_recognition;
mod intake_shapes;
mod out_folder;
mod overrides;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod sandbox_hosts;
#[cfg(target_os = "linux")]
mod sandbox_limits;
mod sandbox_missing;
mod student_check;
mod student_common;
mod student_files;
mod student_given;
mod student_reset;
mod student_watch;
mod top_folder;
mod verifying;
mod wire;
