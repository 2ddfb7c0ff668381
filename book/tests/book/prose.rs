//! What the chapters say: fair questions, plain words, and one place to start.

use crate::site::{WHOLE, assert_none, read_files, repository, words_of};
use regex::Regex;

/// Where the right option of a question stands among the others, counting from 0.
struct RightOption {
    by_place: usize,
    by_length: usize,
}

fn right_options(html: &str) -> Vec<RightOption> {
    let choice = Regex::new(r#"(?s)class="choice (\w+)".*?<label>(.*?)</label>"#).unwrap();
    let read = |quiz: &str| {
        let options: Vec<(bool, usize)> = choice
            .captures_iter(quiz)
            .map(|found| (&found[1] == "correct", words_of(&found[2]).chars().count()))
            .collect();
        let by_place = options.iter().position(|&(is_right, _)| is_right).unwrap();
        let by_length = options.iter().filter(|(_, length)| *length < options[by_place].1).count();
        RightOption { by_place, by_length }
    };
    html.split("class=\"box quiz\"").skip(1).map(read).collect()
}

#[test]
fn no_rule_about_place_or_length_answers_half_of_the_questions() {
    let pages = WHOLE.pages().filter(|(name, _)| *name != "print.html");
    let chapters: Vec<_> = pages.map(|(_, html)| right_options(html)).collect();
    let all = || chapters.iter().flatten();
    let openings = chapters.iter().filter_map(|chapter| chapter.first());
    let steps = chapters.iter().flat_map(|chapter| chapter.windows(2));
    let rules: [(&str, Vec<usize>); 4] = [
        ("place", all().map(|right| right.by_place).collect()),
        ("length", all().map(|right| right.by_length).collect()),
        ("place in a chapter's first question", openings.map(|right| right.by_place).collect()),
        (
            "step from the previous answer",
            steps.map(|two| (two[1].by_place + 3 - two[0].by_place % 3) % 3).collect(),
        ),
    ];
    for (rule, values) in rules {
        let counts = [0, 1, 2].map(|guess| values.iter().filter(|&&value| value == guess).count());
        assert!(counts.iter().all(|count| 2 * count < values.len()), "by {rule}: {counts:?}");
    }
}

/// Many readers have English as a second language. Each idiom is beside its plain words.
const IDIOMS: [(&str, &str); 14] = [
    ("rubs? out", "erase"),
    ("would forgive", "would still work"),
    ("this goes for", "is true of"),
    ("in a blink", "in under a second"),
    ("get away with", "is safe"),
    ("part ways", "differ"),
    ("passing off", "presenting"),
    ("afresh", "again"),
    ("more telling", "more detailed"),
    ("wrong way round", "reversed"),
    ("gets? through", "is accepted"),
    ("gone stale", "out of date"),
    ("lopsided", "not symmetric"),
    ("a handful", "a few"),
];

#[test]
fn chapters_causes_and_hints_avoid_known_idioms() {
    let mut texts = read_files(&repository().join("book/src"), ".md");
    texts.extend(read_files(&repository().join("exercises"), ".toml"));
    let mut faults = Vec::new();
    for (idiom, plain) in IDIOMS {
        let idiom = Regex::new(&format!(r"(?i)\b{}\b", idiom.replace(' ', r"[\s\\]+"))).unwrap();
        for (file, text) in &texts {
            let fault =
                |found: regex::Match| format!("{file}: {:?}; try {plain:?}", found.as_str());
            faults.extend(idiom.find(text).map(fault));
        }
    }
    assert_none(&faults);
}

/// The handout's README and `cargo grader watch` both start with the first folder.
#[test]
fn the_first_run_is_of_the_first_exercise() {
    let exercises = read_files(&repository().join("exercises"), "/exercise.toml");
    let (first, _) = exercises.keys().next().unwrap().split_once('/').unwrap();
    let page = words_of(&WHOLE.files["getting-started.html"]);
    let (_, after) = page.split_once("cd exercises/").unwrap();
    assert_eq!(after.lines().next(), Some(first));
}
