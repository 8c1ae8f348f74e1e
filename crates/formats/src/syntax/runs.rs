//! Telling the runs of an RLE, such as `bo$2bo$3o!`, from the text around them.

use super::fields::has_digit;
use super::markup;

/// Whether text with no header is RLE, or was meant to be.
pub fn has_body(text: &str) -> bool {
    let has_runs =
        |line: &str| line.contains(['b', 'o']) && (has_digit(line) || line.contains('$'));
    text.lines().map(cells_of).any(|line| is_body(line) && (ends_body(line) || has_runs(line)))
}

/// Whether a line is the last of a body.
pub fn ends_body(line: &str) -> bool {
    let line = cells_of(line);
    let is_word = !line.contains('$') && !has_digit(line) && line.contains(' ');
    line.ends_with('!') && line.contains(['o', '$']) && is_body(line) && !is_word
}

/// Whether text has nothing but counts, `b`, `o` and `$`, up to a last `!`.
pub fn is_body(text: &str) -> bool {
    let cells = text.strip_suffix('!').unwrap_or(text);
    !text.is_empty()
        && cells.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b' '))
}

/// Whether a line has a word that is mostly runs of cells, or has a `$` and is no price.
pub fn resembles_body(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_suspect = |word: &str| {
        let is_price = word.strip_prefix('$').is_some_and(|it| it.starts_with(is_digit));
        let cells = word.matches(|c| is_digit(c) || "bo$".contains(c)).count();
        let has_runs = word.contains(['b', 'o']) && has_digit(word);
        word.contains('$') && (has_runs || !is_price) || has_runs && 4 * cells > 3 * word.len()
    };
    line.split_whitespace().any(is_suspect) || line.ends_with(is_digit) && is_body(line)
}

/// Whether a line under a header is a row of a grid, which would make the header a size line.
pub fn is_drawn_row(line: &str) -> bool {
    let row = markup::bare(line);
    let is_made_of = |symbols: &str| row.chars().all(|c| symbols.contains(c));
    // Dots alone are RLE too, and `#` first is a comment.
    let is_picture = is_made_of(". O*X#") && !is_made_of(".") && !row.starts_with('#');
    row.len() > 2 && (is_picture || is_made_of("01 \t,;"))
}

/// The part of a line that may be a body: all of it, or one word that is a whole pattern.
fn cells_of(line: &str) -> &str {
    let line = markup::bare(line);
    if line.starts_with(['#', '!']) || !line.contains('!') || is_body(line) {
        return line;
    }
    let mut words =
        line.split([' ', '`', '"', '\'', '(', ')']).map(|word| word.trim_end_matches(['.', ',']));
    words.find(|word| word.contains('$') && word.ends_with('!') && is_body(word)).unwrap_or(line)
}

pub fn start_of_body(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(cells_of);
    lines.find(|cells| is_body(cells) && cells.contains(['b', 'o', '$', '!']))
}
