//! Drives the real binary on throwaway folders. It is one test program, as each costs a link.

mod appeals;
mod assignments;
#[cfg(target_os = "linux")]
mod batch;
#[cfg(target_os = "linux")]
mod batch_interrupted;
mod caching;
mod cargo_test;
mod caught;
mod changed_trait;
mod common;
mod compile_cases;
mod compiler_help;
mod copies;
mod course_faults;
mod feedback;
mod gradebook;
mod gradebook_canvas;
#[cfg(target_os = "linux")]
mod gradescope;
mod grading;
mod handout;
mod handout_leaks;
mod handout_whole;
mod intake_common;
mod intake_limits;
mod intake_methods;
mod intake_platforms;
mod intake_recognition;
mod intake_shapes;
mod intake_stubs;
mod late_work;
mod lexer;
mod library_files;
#[cfg(target_os = "linux")]
mod machine_trouble;
mod marking;
mod new_exercise;
mod out_folder;
mod overrides;
mod overview;
mod results_file;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod sandbox_course;
#[cfg(target_os = "linux")]
mod sandbox_gvisor;
#[cfg(target_os = "linux")]
mod sandbox_hosts;
#[cfg(target_os = "linux")]
mod sandbox_limits;
mod sandbox_missing;
#[cfg(target_os = "linux")]
mod stuck;
mod student_check;
mod student_common;
mod student_files;
mod student_given;
mod student_progress;
mod student_reset;
mod student_show;
mod student_update;
mod student_update_safety;
mod student_watch;
mod term;
#[cfg(unix)]
mod time_limits;
mod top_folder;
mod unclear_exercises;
mod verifying;
mod wire;
mod workers;
