//! Finds code in comments, and in files of prose.

use super::pieces::File;
use super::reasons::Stub;
use kit::rust::{Code, Function, Token};

/// The most lines that one statement or item is followed for.
const LONGEST: usize = 300;

struct Line<'a> {
    number: usize,
    text: &'a str,
    /// It is written for readers, so it may show how the library is used.
    is_doc: bool,
}

/// The first line of code that is switched off, with a message.
pub fn code_in(file: &File, stub: &Stub) -> Option<(usize, String)> {
    let code = Code::new(&file.text);
    let lines: Vec<_> = if file.path.ends_with(".rs") || file.is_parsed {
        code.comments.iter().flat_map(|comment| lines_of(comment, &code)).collect()
    } else if file.path.starts_with("src/") && !stub.solution.iter().any(|f| f.text == file.text) {
        let line = |(number, text)| Line { number, text, is_doc: true };
        (1..).zip(file.text.lines()).map(line).collect()
    } else {
        return None;
    };

    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let Some((text, length)) = statement(&lines[next..]) else {
            next += 1;
            continue;
        };
        let code = Code::new(&text);
        let is_closed = code.tokens.last().is_some_and(|last| [";", "}"].contains(&last.text));
        let is_leak = if !line.is_doc && file.path.starts_with("src/") {
            is_closed || stub.is_an_answer(&code)
        } else {
            is_closed && has_logic(&code) && !is_example(&code, stub)
        };
        if is_leak {
            return Some((line.number, "this looks like code that is commented out".into()));
        }
        next += length;
    }
    None
}

fn lines_of<'a>(comment: &Token<'a>, code: &Code) -> impl Iterator<Item = Line<'a>> {
    let is_doc = ["///", "//!", "/**", "/*!"].iter().any(|start| comment.text.starts_with(start));
    let lines = (code.line_of(comment)..).zip(comment.text.trim_end_matches("*/").lines());
    lines.map(move |(number, text)| {
        let text = text.trim_start().trim_start_matches(['/', '*', '!']).trim_start();
        // A line of an example that rustdoc hides.
        Line { number, text: text.strip_prefix("# ").unwrap_or(text), is_doc }
    })
}

/// The fewest of the first `lines` that close their brackets, and how many they are, if they parse.
fn statement(lines: &[Line]) -> Option<(String, usize)> {
    let (mut text, mut depth) = (String::new(), 0);
    for (count, line) in (1..=LONGEST).zip(lines) {
        text = text + line.text + "\n";
        depth += Code::new(line.text).tokens.iter().map(Token::nesting).sum::<isize>();
        let goes_on = lines.get(count).is_some_and(|next| next.text.starts_with(['.', '{']));
        if depth <= 0 && !goes_on {
            let block = syn::parse_str::<syn::Block>(&format!("{{ {text} }}")).ok()?;
            return (!block.stmts.is_empty()).then_some((text, count));
        }
    }
    None
}

fn has_logic(code: &Code) -> bool {
    let is_control = |word| ["for", "while", "loop", "if", "match", "macro_rules"].contains(&word);
    let is_written = |f: Function| !f.body().is_empty() && !f.is_todo();
    code.words().any(is_control) || code.functions().any(is_written) || code.has(&["=", "|"])
}

/// Whether it uses the library, or one of its traits, and defines no graded function.
fn is_example(code: &Code, stub: &Stub) -> bool {
    let is_offered = |word: &str| {
        let declares = |file: &File| Code::new(&file.text).has(&["trait", word]);
        stub.solved().any(|piece| piece.is_public && piece.owner.is_none() && piece.name == word)
            || stub.solution.iter().any(declares)
    };
    let is_helper = |f: Function| f.is_top_level && f.name != "main";
    code.words().any(is_offered)
        && !code.functions().any(|function| stub.is_graded(function.name) || is_helper(function))
}
