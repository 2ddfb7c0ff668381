//! Every link in the book, and every pointer into it, leads somewhere.

use crate::site::{Draft, STUDENTS, Site, WHOLE, assert_none, read_files, repository};
use regex::Regex;

/// Whether `link`, as written on `page`, names a file of the site and an id in it.
fn leads_somewhere(site: &Site, page: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut path: Vec<&str> = page.split('/').collect();
    if !file.is_empty() {
        path.pop();
        for part in file.split('/').filter(|&part| part != ".") {
            if part != ".." {
                path.push(part);
            } else if path.pop().is_none() {
                return false;
            }
        }
    }
    let has_anchor =
        |html: &String| anchor.is_empty() || html.contains(&format!(" id=\"{anchor}\""));
    site.files.get(&path.join("/")).is_some_and(has_anchor)
}

/// A reader may follow a link to the web, but a page must load nothing from there.
fn broken_links(site: &Site) -> Vec<String> {
    let link = Regex::new(r#"<([a-z]+) (?:[^<>]* )?(?:href|src)="([^"]*)""#).unwrap();
    let mut broken = Vec::new();
    for (page, html) in site.pages() {
        for (_, [tag, target]) in link.captures_iter(html).map(|found| found.extract()) {
            let is_citation = tag == "a" && target.contains("://");
            if !is_citation && !leads_somewhere(site, page, target) {
                broken.push(format!("{page}: {target}"));
            }
        }
    }
    broken
}

#[test]
fn every_link_in_the_book_leads_somewhere() {
    assert_none(&broken_links(&WHOLE));
}

#[test]
fn every_link_in_the_students_copy_leads_somewhere() {
    assert_none(&broken_links(&STUDENTS));
}

#[test]
fn the_link_check_finds_what_is_broken() {
    let page = "# Top\n[a](#top) [b](page.md#top) [c](https://example.org)\n\
                [d](gone.md) [e](page.md#gone) [f](../page.md) ![g](https://example.org/g.png)";
    let mut broken = broken_links(&Draft::new(page).build());
    broken.retain(|link| link.starts_with("page.html"));
    broken.dedup();
    let targets = ["gone.html", "page.html#gone", "../page.html", "https://example.org/g.png"];
    assert_eq!(broken, targets.map(|target| format!("page.html: {target}")));
}

#[test]
fn every_section_that_feedback_points_to_exists() {
    let pointer = Regex::new(r"([\w:./-]*?)((?:manual/)?[a-z0-9-]+\.html#[a-z0-9-]+)").unwrap();
    let mut checked = 0;
    let mut broken = Vec::new();
    for folder in ["exercises", "solutions", "grader/src"] {
        for (file, text) in read_files(&repository().join(folder), ".rs") {
            // It points into a chapter that `grader new` writes along with it.
            if file.starts_with("new_exercise/example/") {
                continue;
            }
            for (_, [before, target]) in pointer.captures_iter(&text).map(|found| found.extract()) {
                // Only the grader speaks to instructors, and only it sends them to the manual.
                let for_instructors = folder == "grader/src" && target.starts_with("manual/");
                let site = if for_instructors { &WHOLE } else { &STUDENTS };
                // Doc comments spell out the form of a pointer with this placeholder.
                let is_ours = !before.contains("://") && target != "page.html#anchor";
                if is_ours && !leads_somewhere(site, "index.html", target) {
                    broken.push(format!("{folder}/{file}: {target}"));
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 0, "feedback points to no section at all");
    assert_none(&broken);
}

#[test]
fn every_exercise_names_a_chapter_that_sets_it() {
    let settings = read_files(&repository().join("exercises"), "exercise.toml");
    assert!(!settings.is_empty());
    for (file, text) in settings {
        let settings: toml::Table = text.parse().unwrap();
        let chapter = settings["chapter"].as_str().unwrap();
        assert!(leads_somewhere(&STUDENTS, "index.html", chapter), "{file}: no page {chapter}");
        let folder = file.trim_end_matches("/exercise.toml");
        let page = &STUDENTS.files[chapter.split('#').next().unwrap()];
        assert!(page.contains(folder), "{chapter} never mentions {folder}");
    }
}
