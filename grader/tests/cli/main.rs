//! Drives the real binary on throwaway folders. It is one test program, as each costs a link.

mod common;
mod gradebook;
mod grading;
mod out_folder;
mod overrides;
