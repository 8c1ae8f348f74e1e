//! Keeping other people's text from steering a terminal, or from passing for lines of our own.

use std::ffi::OsStr;

/// `text` with its control characters spelled out, apart from line breaks and tabs.
///
/// The spelling is JSON's, so that a line of JSON keeps its meaning.
#[must_use]
pub fn printable(text: &str) -> String {
    spelled_out(text, &['\n', '\t'])
}

/// A name or an argument with all its control characters spelled out, to stand inside a line.
#[must_use]
pub fn inline(name: impl AsRef<OsStr>) -> String {
    spelled_out(&name.as_ref().to_string_lossy(), &[])
}

/// As much of a faulty text as a message repeats.
#[must_use]
pub fn excerpt(text: &str) -> String {
    text.chars().take(120).collect()
}

/// Whether a character can move a terminal's cursor, end a line or reorder what follows it.
#[must_use]
pub fn steers(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spelled_out(text: &str, kept: &[char]) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') || kept.contains(&byte.into())) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if steers(symbol) && !kept.contains(&symbol) {
            safe.extend(format!("\\u{:04x}", u32::from(symbol)).chars());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_and_the_rest_is_kept() {
        assert_eq!(printable("\x1b[2J\r\u{9b}\u{202e}"), r"\u001b[2J\u000d\u009b\u202e");
        assert_eq!(printable("Gödel\t⬜\n"), "Gödel\t⬜\n");
    }

    #[test]
    fn a_name_stays_on_its_line() {
        assert_eq!(inline("Gödel\t⬜\n\u{2028}"), r"Gödel\u0009⬜\u000a\u2028");
    }
}
