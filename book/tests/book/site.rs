//! Builds a book with the real program and holds the result in memory.

use regex::Regex;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;
use walkdir::WalkDir;

pub static WHOLE: LazyLock<Site> = LazyLock::new(|| Site::of_real_book(book::Edition::Whole));
pub static STUDENTS: LazyLock<Site> = LazyLock::new(|| Site::of_real_book(book::Edition::Students));

pub struct Site {
    pub files: BTreeMap<String, String>,
    /// Why the build failed, if it did.
    pub error: Option<String>,
}

impl Site {
    fn of_real_book(edition: book::Edition) -> Site {
        let folder = TempDir::new().unwrap();
        let result = book::build(&repository().join("book"), edition, folder.path());
        Site { files: read_files(folder.path(), ""), error: result.err().map(|e| format!("{e:#}")) }
    }

    pub fn pages(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().filter(|(name, _)| name.ends_with(".html"))
    }

    /// The names of the files that hold `text`.
    pub fn files_with(&self, text: &str) -> Vec<&str> {
        self.files.iter().filter(|(_, file)| file.contains(text)).map(|(name, _)| &**name).collect()
    }
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// The files under `folder` whose names end with `ending`, by their paths from there.
pub fn read_files(folder: &Path, ending: &str) -> BTreeMap<String, String> {
    let entries = WalkDir::new(folder).into_iter().filter_entry(|e| e.file_name() != "target");
    let paths = entries.flatten().map(|entry| entry.into_path());
    let read = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        (name, String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned())
    };
    paths
        .filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending))
        .map(read)
        .collect()
}

/// What a reader sees of some HTML.
pub fn words_of(html: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").unwrap());
    html_escape::decode_html_entities(&TAG.replace_all(html, "")).into_owned()
}

#[track_caller]
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// A throwaway repository with a book of one page.
pub struct Draft(TempDir);

impl Draft {
    pub fn new(page: &str) -> Draft {
        let draft = Draft(TempDir::new().unwrap());
        draft.write("book/book.toml", "[book]\ntitle = 'Draft'");
        draft.write("book/src/SUMMARY.md", "- [Page](page.md)");
        draft.write("book/src/page.md", page);
        draft
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub fn build(&self) -> Site {
        self.run(&[], "book/book")
    }

    pub fn build_for_students(&self) -> Site {
        self.run(&["--students", "copy"], "copy")
    }

    fn run(&self, arguments: &[&str], folder: &str) -> Site {
        let mut command = Command::new(env!("CARGO_BIN_EXE_book"));
        command.current_dir(self.0.path()).args(["--source", "book"]).args(arguments);
        let output = command.output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr).into_owned();
        let error = (!output.status.success()).then_some(error);
        Site { files: read_files(&self.path(folder), ""), error }
    }

    /// The HTML that the page's own text became.
    #[track_caller]
    pub fn html(&self) -> String {
        let site = self.build();
        assert_eq!(site.error, None);
        let (_, main) = site.files["page.html"].split_once("<main>").unwrap();
        main.split_once("</main>").unwrap().0.trim().to_owned()
    }
}
