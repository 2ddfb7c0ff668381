//! Tells a correction that came through git from the student's own change.

use crate::course::given;
use crate::process;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Whether a file is as it was committed elsewhere, by the author who first committed the handout.
/// An instructor may mend a test in the students' repository, and write no new handout.
pub fn is_correction(root: &Path, path: &str) -> bool {
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(root);
        let finished = process::run(git, Some(Stdio::null()), Duration::from_secs(10)).ok()?;
        finished.succeeded().then_some(finished.output)
    };
    let ask = || {
        git(&["diff", "--quiet", "HEAD", "--", path])?;
        let last = git(&["log", "-1", "--format=%H %ae", "--", path])?;
        let (commit, author) = last.trim().split_once(' ')?;
        let authors = git(&["log", "--format=%ae", "--", given::LIST])?;
        // The reflog lists every commit that was made in this copy of the repository.
        let history = git(&["reflog", "--format=%H %gs"])?;
        let is_made_here = history.contains(&format!("{commit} commit"));
        let is_shared = !git(&["branch", "--remotes", "--contains", commit])?.trim().is_empty();
        Some(is_shared && !is_made_here && authors.lines().last() == Some(author))
    };
    root.join(".git").exists() && ask() == Some(true)
}
