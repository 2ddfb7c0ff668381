#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -euo pipefail
umask 022
root=${AUTOGRADER_ROOT:-/autograder}
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$root/source/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

has_linker() {
    echo 'int main(void) { return 0; }' | cc -x c -o "$work/empty" - 2> /dev/null
}

has_rust() {
    local found
    found=$(rustc --version 2> /dev/null | cut -d ' ' -f 2) && cargo --version &> /dev/null &&
        printf '%s\n' "${rust_version:?}" "$found" | sort --check=quiet --version-sort
}

install_rust() {
    install_packages ca-certificates curl
    export RUSTUP_HOME=$toolchain/rustup CARGO_HOME=$work/cargo PATH=$work/cargo/bin:$PATH
    curl --proto '=https' --fail --silent --show-error --retry 3 https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$rust_version"
}

# Submissions are compiled as an unprivileged user, who cannot enter root's home.
open_compiler() {
    local sysroot
    sysroot=$(rustc --print sysroot)
    rm -rf "$toolchain/rust"
    if chroot --userspec=65534:65534 / "$sysroot/bin/rustc" --version &> /dev/null; then
        ln -s "$sysroot" "$toolchain/rust"
    else
        mkdir "$toolchain/rust"
        # Hard links take no room, but cannot lead to another disk.
        cp -al "$sysroot"/{bin,lib} "$toolchain/rust" 2> /dev/null ||
            cp -a "$sysroot"/{bin,lib} "$toolchain/rust"
    fi
}

mkdir -p "$toolchain" "$built"
close_folders
has_linker || install_packages gcc libc6-dev
has_rust || install_rust
open_compiler

# The grader mostly waits for other programs, so a release build would only be slower to make.
target=${CARGO_TARGET_DIR:-$work/target}
# Unzipped files look older than any build that cargo may find in that folder.
touch "$root"/source/course/{grader,grader/core,exercises/kit}/src/lib.rs
CARGO_INCREMENTAL=0 cargo build --locked --target-dir "$target" \
    --manifest-path "$root/source/course/Cargo.toml"
cp "$target/debug/grader" "$built/grader"

# This also builds the course's tests, which every submission then finds in the cache.
if ! "${autograde[@]}" "$root/source/course/solutions"; then
    echo 'SETUP FAILED: the solutions do not get full marks here. The cause is above.' >&2
    exit 1
fi
echo 'The solutions get full marks. The autograder is ready.'
