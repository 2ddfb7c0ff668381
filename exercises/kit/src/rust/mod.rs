//! Reads Rust source as tokens.
//!
//! Nothing here parses, or fails: a file with a syntax error must still find its exercise, so that
//! the student gets the compiler's message.

mod functions;
mod loops;

pub use functions::Function;

use rustc_lexer::{LiteralKind, TokenKind, tokenize};
use std::hash::{DefaultHasher, Hash, Hasher};

pub struct Code<'a> {
    text: &'a str,
    /// All but the spaces and the comments.
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    kind: TokenKind,
    pub text: &'a str,
    /// Where it starts, in bytes.
    pub offset: usize,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Code<'a> {
        let code = Code::in_parts(text, [text]);
        // One stray quote turns all that follows inside out. Line by line, it spoils one line only.
        if code.tokens.iter().chain(&code.comments).any(Token::is_left_open) {
            return Code::in_parts(text, text.split_inclusive('\n'));
        }
        code
    }

    fn in_parts(text: &'a str, parts: impl IntoIterator<Item = &'a str>) -> Code<'a> {
        let mut code = Code { text, tokens: Vec::new(), comments: Vec::new() };
        let mut offset = 0;
        for rustc_lexer::Token { kind, len } in parts.into_iter().flat_map(tokenize) {
            let token = Token { kind, text: &text[offset..offset + len], offset };
            match kind {
                TokenKind::Whitespace => {}
                TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                    code.comments.push(token)
                }
                _ => code.tokens.push(token),
            }
            offset += len;
        }
        code
    }

    /// The line that a token starts on, counted from 1.
    pub fn line_of(&self, token: &Token) -> usize {
        self.text[..token.offset].matches('\n').count() + 1
    }

    /// Keywords and names.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.iter().filter_map(Token::word)
    }

    /// Whether the texts of some tokens in a row are these.
    pub fn has(&self, texts: &[&str]) -> bool {
        self.tokens.windows(texts.len()).any(|tokens| starts_with(tokens, texts))
    }

    /// Equal for two texts that differ in nothing but spacing and comments.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.tokens.iter().for_each(|token| token.text.hash(&mut hasher));
        hasher.finish()
    }
}

impl<'a> Token<'a> {
    /// The keyword or name that this is, without any `r#`.
    pub fn word(&self) -> Option<&'a str> {
        let is_word = matches!(self.kind, TokenKind::Ident | TokenKind::RawIdent);
        is_word.then(|| self.text.trim_start_matches("r#"))
    }

    /// The value of the string literal that this is.
    pub fn string(&self) -> Option<String> {
        let TokenKind::Literal { kind, .. } = self.kind else { return None };
        let (inside, _) = self.text.split_once('"')?.1.rsplit_once('"')?;
        match kind {
            LiteralKind::RawStr { .. } => Some(inside.to_owned()),
            LiteralKind::Str { .. } => {
                let mut value = String::new();
                rustc_lexer::unescape::unescape_str(inside, &mut |_, c| value.extend(c.ok()));
                Some(value)
            }
            _ => None,
        }
    }

    /// How it changes the number of brackets that are open.
    pub fn nesting(&self) -> isize {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }

    fn is_left_open(&self) -> bool {
        use LiteralKind::{ByteStr, RawByteStr, RawStr, Str};
        match self.kind {
            TokenKind::BlockComment { terminated }
            | TokenKind::Literal { kind: Str { terminated } | ByteStr { terminated }, .. } => {
                !terminated
            }
            TokenKind::Literal {
                kind: RawStr { started, terminated, .. } | RawByteStr { started, terminated, .. },
                ..
            } => started && !terminated,
            _ => false,
        }
    }
}

fn starts_with(tokens: &[Token], texts: &[&str]) -> bool {
    tokens.iter().take(texts.len()).map(|token| token.text).eq(texts.iter().copied())
}
