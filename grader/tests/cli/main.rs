//! Drives the real binary on throwaway folders. It is one test program, as each costs a link.

mod caching;
mod common;
mod gradebook;
mod grading;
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
mod verifying;
mod wire;
