//! Predictions and quizzes. Their words stay Markdown, between blank lines inside the HTML.

use crate::page::Page;
use anyhow::{Context, Result, ensure};
use regex::Regex;

/// A titled box around some Markdown.
pub fn boxed(class: &str, title: &str, markdown: &str) -> String {
    format!("<div class='box {class}'><p class='box-title'>{title}</p>\n\n{markdown}\n\n</div>\n")
}

/// A question with its answer folded away.
pub fn folded(title: &str, body: &str, page: &mut Page) -> Result<String> {
    let rule = Regex::new(r"(?m)^-{3,} *$")?.find(body);
    let rule = rule.context("put a line of --- between question and answer")?;
    let (question, answer) = (&body[..rule.start()], &body[rule.end()..]);
    let (question, answer) = (page.expand_markup(question), page.expand_markup(answer));
    let folded = format!("<details><summary>Show the answer</summary>\n\n{answer}\n\n</details>");
    Ok(boxed("predict", title, &format!("{question}\n\n{folded}")))
}

struct Choice<'a> {
    is_right: bool,
    text: &'a str,
    explanation: String,
}

pub fn quiz(body: &str, page: &mut Page) -> Result<String> {
    let (question, choices) = read_quiz(body)?;
    let id = page.new_id();
    let question = page.expand_markup(&question);
    let mut form = format!(
        "<div class='question'>\n\n{question}\n\n</div>\n\
         <div role='radiogroup' aria-label='Answers'>\n"
    );
    for choice in choices {
        let (class, verdict) =
            if choice.is_right { ("correct", "Right.") } else { ("mistaken", "Not so.") };
        let text = page.expand_markup(choice.text.trim());
        let explanation = page.expand_markup(choice.explanation.trim());
        form += &format!(
            "<div class='choice {class}'>\n\n\
             <label><input type='radio' name='{id}'><span>{text}</span></label>\n\n\
             <div class='why'>\n\n**{verdict}** {explanation}\n\n</div>\n</div>\n"
        );
    }
    form += "</div>\n<p class='check'><button type='button'>Check</button> \
             <span role='status'></span></p>";
    Ok(boxed("quiz", "Question", &form))
}

fn read_quiz(body: &str) -> Result<(String, Vec<Choice<'_>>)> {
    let mut question = String::new();
    let mut choices: Vec<Choice> = Vec::new();
    for line in body.lines() {
        if let Some((mark @ ("- [ ] " | "- [x] " | "- [X] "), text)) = line.split_at_checked(6) {
            choices.push(Choice { is_right: mark != "- [ ] ", text, explanation: String::new() });
        } else if let Some(choice) = choices.last_mut() {
            choice.explanation += line.strip_prefix("  ").unwrap_or(line);
            choice.explanation.push('\n');
        } else {
            question += line;
            question.push('\n');
        }
    }
    ensure!(!question.trim().is_empty(), "write the question above the options");
    ensure!(choices.len() >= 2, "give at least two options, each starting with `- [ ]` or `- [x]`");
    let right = choices.iter().filter(|choice| choice.is_right).count();
    ensure!(right == 1, "mark exactly one option with [x], not {right}");
    for choice in &choices {
        let is_explained = !choice.explanation.trim().is_empty();
        ensure!(is_explained, "explain the option \"{}\" on the line below it", choice.text);
    }
    Ok((question, choices))
}
