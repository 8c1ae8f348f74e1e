//! What posts and mail put around a pattern: quotation marks, fences and code tags.

const OPENERS: [&str; 5] = ["[code]", "[quote]", "<pre>", "<code>", "`"];
const CLOSERS: [&str; 8] =
    ["[/code]", "[/quote]", "</pre>", "</code>", "`", "<br>", "<br/>", "<br />"];

/// A line without its indentation, quotation marks and opening tags.
pub fn unquoted(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
        match after_opener(line) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// A line without any of the markup around it.
pub fn bare(line: &str) -> &str {
    let mut line = unquoted(line).trim_end();
    while let Some(rest) = before_closer(line) {
        line = rest.trim_end();
    }
    line
}

/// Whether a line is a fence, or ends with a tag that closes a block of code.
pub fn closes_block(line: &str) -> bool {
    let line = line.trim_end();
    is_fence(line)
        || !line.ends_with("r>") && !line.ends_with("/>") && before_closer(line).is_some()
}

/// Whether a line is one of Markdown's fences.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ', '\t']);
    line.starts_with("```") || line.trim_end() == "~~~"
}

/// What follows an opening tag at the start of the text.
pub fn after_opener(text: &str) -> Option<&str> {
    OPENERS.iter().find_map(|tag| after(text, tag))
}

/// What comes before a closing tag at the end of the text.
pub fn before_closer(text: &str) -> Option<&str> {
    CLOSERS.iter().find_map(|tag| {
        let (rest, end) = text.split_at_checked(text.len().checked_sub(tag.len())?)?;
        end.eq_ignore_ascii_case(tag).then_some(rest)
    })
}

/// What follows a prefix, which may be in any case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
