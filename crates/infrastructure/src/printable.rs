//! Keeping other people's text from steering a terminal.

/// `text` with its control characters spelled out, apart from line breaks and tabs.
///
/// The spelling is JSON's, so that a line of JSON keeps its meaning.
#[must_use]
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text.chars() {
        if steers(symbol) {
            safe.extend(format!("\\u{:04x}", u32::from(symbol)).chars());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

fn steers(symbol: char) -> bool {
    let reorders_text = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders_text || symbol.is_control() && !matches!(symbol, '\n' | '\t')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_and_the_rest_is_kept() {
        assert_eq!(printable("\x1b[2J\r\u{9b}\u{202e}"), r"\u001b[2J\u000d\u009b\u202e");
        assert_eq!(printable("Gödel\t⬜\n"), "Gödel\t⬜\n");
    }
}
