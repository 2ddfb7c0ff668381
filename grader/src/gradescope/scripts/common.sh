# shellcheck shell=bash
# What setup.sh and run_autograder share. Each sets `root` before it reads this file.
: "${root:?}"

# `grader gradescope` writes this file, which sets `rust_version` and `seconds`.
# shellcheck source=/dev/null
source "$root/source/settings.sh"

# The one folder that submissions may read.
toolchain=$root/toolchain
# The grader, and the course's tests as it built them.
built=$root/built

# Where there is neither Landlock nor namespaces, only permissions keep a submission out.
# Gradescope adds files for each run, one of them with the results of the last.
close_folders() {
    chmod a+x "$root"
    find "$root/" -mindepth 1 -maxdepth 1 ! -name toolchain ! -type l -exec chmod go-rwx {} +
}

# The command that grades an upload.
# shellcheck disable=SC2034 # The two scripts use it.
autograde=(
    env HOME="$built" GRADER_CACHE="$built/cache" RUSTC="$toolchain/rust/bin/rustc"
    "$built/grader" --course "$root/source/course" autograde
)
