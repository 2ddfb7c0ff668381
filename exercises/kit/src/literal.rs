//! Reads back the text that `{:?}` writes, in which answers are recorded.

/// Moves past `word`, if the text starts with it, and past the comma and spaces that follow.
pub fn eat(text: &mut &str, word: &str) -> Option<()> {
    *text = text.strip_prefix(word)?.trim_start_matches([',', ' ']);
    Some(())
}

/// A number or a name.
pub fn word<'a>(text: &mut &'a str) -> &'a str {
    let end = text.find([',', ' ', ':', '(', ')', ']']).unwrap_or(text.len());
    let word = &text[..end];
    eat(text, word);
    word
}

/// What stands between `open` and `close`.
pub fn within<T>(
    text: &mut &str,
    [open, close]: [&str; 2],
    read: impl FnOnce(&mut &str) -> Option<T>,
) -> Option<T> {
    eat(text, open)?;
    let value = read(text)?;
    eat(text, close).map(|()| value)
}

/// A string or a character, between two of `quote`.
pub fn quoted(text: &mut &str, quote: char) -> Option<String> {
    let mut rest = text.strip_prefix(quote)?.chars();
    let mut value = String::new();
    loop {
        value.push(match rest.next()? {
            end if end == quote => break,
            '\\' => match rest.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    let digits: String = rest.by_ref().skip(1).take_while(|&c| c != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            other => other,
        });
    }
    *text = rest.as_str();
    eat(text, "").map(|()| value)
}

/// The items of the outermost list in `text`, which holds no string.
pub fn items(text: &str) -> Vec<String> {
    let inside = text.split_once('[').and_then(|(_, rest)| rest.rsplit_once(']'));
    let mut depth = 0;
    let items = inside.unwrap_or_default().0.split(|character| {
        depth += i32::from("[({".contains(character)) - i32::from("])}".contains(character));
        character == ',' && depth == 0
    });
    items.map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
}
