//! The list of an exercise's graded functions, from which both ends of the wire are made.

use crate::wire::Wire;
use std::path::PathBuf;
use std::{env, io};

/// What `api!` records about an exercise.
pub struct Api {
    /// The path of the exercise's `tests/api/mod.rs`.
    pub file: &'static str,
    pub functions: &'static [Function],
}

pub struct Function {
    pub name: &'static str,
    /// The signature that the student must keep.
    pub signature: &'static str,
    /// The type in which the tests call it, such as `fn(x: i32) -> i32`, and those arguments' names.
    pub plain: &'static str,
    pub arguments: &'static str,
    /// The Rust expression that reaches the student's function. The grader builds workers from it.
    pub reach: &'static str,
}

impl Api {
    /// The exercise's folder, such as `02_queens`.
    pub fn folder(&self) -> &'static str {
        self.file.rsplit(['/', '\\']).nth(3).unwrap_or_default()
    }
}

/// Finds a path that `file!` gave. It starts at the workspace, which is somewhere above the folder
/// that `cargo test` runs the tests in.
pub(crate) fn locate(file: &str) -> io::Result<PathBuf> {
    let here = env::current_dir()?;
    let found = here.ancestors().map(|above| above.join(file)).find(|path| path.is_file());
    found.ok_or_else(|| io::Error::other(format!("{file} is not in or above this folder")))
}

/// A parameter type, and the owned type in which it travels.
pub trait Param {
    type Owned: Wire;
    fn own(self) -> Self::Owned;
}

/// The way back from the owned type.
pub trait Lend<'a>: Param {
    fn lend(owned: &'a Self::Owned) -> Self;
}

impl<T: Wire> Param for T {
    type Owned = T;
    fn own(self) -> T {
        self
    }
}

impl<T: Wire + Clone> Lend<'_> for T {
    fn lend(owned: &T) -> T {
        owned.clone()
    }
}

impl<T: Wire + Clone> Param for &[T] {
    type Owned = Vec<T>;
    fn own(self) -> Vec<T> {
        self.to_vec()
    }
}

impl<'a, T: Wire + Clone> Lend<'a> for &'a [T] {
    fn lend(owned: &'a Vec<T>) -> Self {
        owned
    }
}

impl Param for &str {
    type Owned = String;
    fn own(self) -> String {
        self.to_owned()
    }
}

impl<'a> Lend<'a> for &'a str {
    fn lend(owned: &'a String) -> Self {
        owned
    }
}

/// Lists the graded functions, in an exercise's `tests/api/mod.rs`.
///
/// ```text
/// kit::api! {
///     crate queens;
///     fn is_safe(placed: &[usize], column: usize) -> bool;
///     fn trace(n: usize) -> Vec<Step> = |n| steps::plain(queens::trace(n));
/// }
/// ```
///
/// Each line becomes a function that tests can call, and which runs the student's in the worker.
/// After `=` comes an adapter, for a function whose own types cannot be sent. Where the student's
/// signature then differs from the line's, `#[wants = "pub fn ..."]` above the line gives it. A task
/// that is no function gets a line too: there, `wants` says in words what must be kept.
#[macro_export]
macro_rules! api {
    (
        crate $library:ident;
        $(
            $(#[wants = $wants:literal])?
            fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $output:ty $(= $adapter:expr)?;
        )+
    ) => {
        pub const API: $crate::Api = $crate::Api {
            file: file!(),
            functions: &[$($crate::Function {
                name: stringify!($name),
                signature: $crate::first!(
                    $($wants,)?
                    concat!(
                        "pub fn ", stringify!($name), "(",
                        $(stringify!($argument), ": ", stringify!($type), ", ",)*
                        ") -> ", stringify!($output)
                    )
                ),
                plain: stringify!(fn($($argument: $type),*) -> $output),
                arguments: stringify!($($argument),*),
                reach: $crate::first!($(stringify!($adapter),)? stringify!($library::$name)),
            }),+],
        };

        $(
            // A function that is tested through a `Judge` is never called by this name.
            #[allow(dead_code)]
            pub fn $name($($argument: $type),*) -> $output {
                $crate::call(stringify!($name), ($($crate::Param::own($argument),)*))
            }
        )+

        /// The worker's end of each function. The pointer's type is what checks the signature.
        pub mod serve {
            #[allow(unused_imports)]
            use super::*;

            $(
                // Kept out of line, so that it is compiled once and not for every submission.
                #[inline(never)]
                pub fn $name(function: fn($($type),*) -> $output) -> $crate::Entry {
                    $crate::Entry::new(stringify!($name), move |bytes| {
                        let ($($argument,)*): ($(<$type as $crate::Param>::Owned,)*) =
                            $crate::wire::decode(bytes)?;
                        let output = function($(<$type as $crate::Lend>::lend(&$argument)),*);
                        Some($crate::wire::encode(&output))
                    })
                }
            )+
        }

        // Only `cargo test` links the student's crate to the tests, whose binary is its own worker.
        #[cfg(test)]
        pub fn entries() -> Vec<$crate::Entry> {
            vec![$(serve::$name($crate::first!($($adapter,)? $library::$name))),+]
        }
    };
}

/// Picks an optional part of `api!` over its default.
#[doc(hidden)]
#[macro_export]
macro_rules! first {
    ($first:expr $(, $other:expr)?) => {
        $first
    };
}
