//! Telling comments and prose from rows of cells.

use itertools::Itertools;

use super::fields::{is_among, is_punctuation};
use super::symbols;

/// Words that label coordinates, and so are no sign of prose.
const LABELS: [&str; 6] = ["row", "col", "column", "rows", "cols", "columns"];

/// A row that starts with one of these is damaged, and not a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// Whether a line is prose or a comment, and so no row.
pub fn is_text(line: &str) -> bool {
    is_prose(line) || comment_in(line).is_some()
}

/// What follows the mark of a comment. Some of the marks can also be cells.
pub fn comment_in(line: &str) -> Option<&str> {
    let line = line.trim_start();
    if SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error)) {
        return None;
    }
    let plain = line.strip_prefix('!').or(line.strip_prefix("//"));
    plain.or_else(|| {
        let comment = line.strip_prefix(['#', '%', ';'])?;
        let words = comment.trim_start_matches(['#', '%', ';', ' ', '(']);
        let has_letters = words.starts_with(char::is_alphabetic) && is_varied(line);
        has_letters.then_some(comment).filter(|_| is_prose(line) || line.starts_with('#'))
    })
}

/// A row has two symbols. Prose has more, and words.
pub fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        !word.chars().map(|letter| letter.to_ascii_lowercase()).all_equal()
            && !symbols::is_word(word)
            && !is_among(&LABELS, word)
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word) && is_varied(line)
}

fn is_varied(line: &str) -> bool {
    let mut symbols = line.chars().filter(|&c| !is_punctuation(c)).map(|c| c.to_ascii_lowercase());
    let first = symbols.next();
    let second = symbols.find(|&symbol| Some(symbol) != first);
    symbols.any(|symbol| Some(symbol) != first && Some(symbol) != second)
}
