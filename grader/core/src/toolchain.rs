//! The Rust compiler on this machine.

use crate::course::{Course, parse_version};
use crate::process;
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub const EDITION: &str = "--edition=2024";

/// The files that the compiler read. Its `dep-info` output ends with a line `path:` for each.
pub fn files_read(dep_info: &str) -> impl Iterator<Item = String> {
    dep_info.lines().filter_map(|line| line.strip_suffix(':')).map(|file| file.replace("\\ ", " "))
}

/// All that cargo tells a library in `folder`, and that ordinary code may read with `env!`.
pub fn cargo_variables(crate_name: &str, folder: &Path) -> [(&'static str, OsString); 19] {
    [
        ("CARGO", "cargo".into()),
        ("CARGO_CRATE_NAME", crate_name.into()),
        ("CARGO_MANIFEST_DIR", folder.into()),
        ("CARGO_MANIFEST_PATH", folder.join("Cargo.toml").into()),
        ("CARGO_PRIMARY_PACKAGE", "1".into()),
        ("CARGO_PKG_NAME", crate_name.into()),
        ("CARGO_PKG_VERSION", "0.1.0".into()),
        ("CARGO_PKG_VERSION_MAJOR", "0".into()),
        ("CARGO_PKG_VERSION_MINOR", "1".into()),
        ("CARGO_PKG_VERSION_PATCH", "0".into()),
        ("CARGO_PKG_VERSION_PRE", "".into()),
        ("CARGO_PKG_AUTHORS", "".into()),
        ("CARGO_PKG_DESCRIPTION", "".into()),
        ("CARGO_PKG_HOMEPAGE", "".into()),
        ("CARGO_PKG_REPOSITORY", "".into()),
        ("CARGO_PKG_LICENSE", "".into()),
        ("CARGO_PKG_LICENSE_FILE", "".into()),
        ("CARGO_PKG_README", "".into()),
        ("CARGO_PKG_RUST_VERSION", "".into()),
    ]
}

#[derive(Debug, Clone)]
pub struct Toolchain {
    pub sysroot: PathBuf,
    /// The real compiler. Rustup's proxy is slower, and reads settings that a sandbox hides.
    pub rustc: PathBuf,
    /// All that `rustc -vV` says.
    pub description: String,
    pub version: (u32, u32),
}

impl Toolchain {
    /// The compiler that `cargo` would use in the course's folder.
    pub fn find(course: &Course) -> Result<Toolchain> {
        let named = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let ask = |rustc: &Path, question: &str| -> Result<String> {
            let mut command = Command::new(rustc);
            command.arg(question).current_dir(&course.root);
            let answer = process::run(command, None, Duration::from_secs(600))?;
            ensure!(answer.succeeded(), "`rustc {question}` failed: {}", answer.output.trim());
            Ok(answer.output)
        };
        let advice = "no working Rust compiler was found; install Rust and put rustc on the PATH";
        let answer = ask(&named, "--print=sysroot").context(advice)?;
        let sysroot = PathBuf::from(answer.lines().last().unwrap_or_default());
        let rustc = sysroot.join("bin").join(format!("rustc{}", env::consts::EXE_SUFFIX));
        let description = ask(&rustc, "-vV").context(advice)?;

        let release = description.lines().find_map(|line| line.strip_prefix("release: "));
        let version = release.and_then(parse_version).context(advice)?;
        // An older compiler would refuse code that the students were told they may write.
        ensure!(
            Some(version) >= parse_version(&course.rust),
            "the course needs Rust {} or newer, but this compiler is {}; run `rustup update`",
            course.rust,
            release.unwrap_or_default()
        );
        Ok(Toolchain { sysroot, rustc, description, version })
    }

    pub fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.rustc);
        process::plain_environment(&mut command).current_dir(folder).arg(EDITION);
        // A nightly compiler then refuses `#![feature]`, as a stable one does.
        command.env("RUSTC_BOOTSTRAP", "-1");
        command
    }
}
