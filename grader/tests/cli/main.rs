//! Drives the real binary on throwaway folders. It is one test program, as each costs a link.

#[cfg(target_os = "linux")]
mod batch;
#[cfg(target_os = "linux")]
mod batch_interrupted;
mod caching;
mod changed_trait;
mod common;
mod compile_cases;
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
#[cfg(target_os = "linux")]
mod sandbox_limits;
mod sandbox_missing;
mod verifying;
mod wire;
