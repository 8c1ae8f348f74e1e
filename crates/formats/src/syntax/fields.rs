//! The one place where a row is divided into fields.

use std::iter::repeat_n;

pub const OPENERS: [char; 3] = ['[', '(', '{'];
pub const CLOSERS: [char; 3] = [']', ')', '}'];
pub const DELIMITERS: [char; 5] = [',', ';', '|', '│', '\t'];

const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// What stands between the fields of a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// As a spreadsheet saves it: a field may be empty, padded or quoted.
    Delimiter(char),
    Spaces,
    /// Any mixture of spaces, delimiters and brackets, as in `(3, 4)` or `x=3 y=4`.
    Punctuation,
    /// Each character is a field, and a space an empty one.
    Nothing,
}

impl Separator {
    pub fn split<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let plain = |field: &'a str| {
            field.trim().trim_matches(['"', '\'']).trim().trim_end_matches(VARIATION_SELECTORS)
        };
        match self {
            Self::Delimiter(delimiter) => {
                let (mut is_quoted, mut previous) = (false, delimiter);
                let ends_field = move |c| {
                    is_quoted ^=
                        c == '"' && (is_quoted || previous == delimiter || previous == '"');
                    previous = c;
                    c == delimiter && !is_quoted
                };
                Box::new(row.split(ends_field).map(plain))
            }
            Self::Spaces => Box::new(row.split_whitespace().map(plain)),
            Self::Punctuation => Box::new(words(row)),
            Self::Nothing => {
                let symbols = row.trim_end().matches(|c| !VARIATION_SELECTORS.contains(&c));
                let fields = symbols.map(str::trim_start);
                // Word processors and phones make one character of three dots.
                let spelled = |it| if it == "…" { repeat_n(".", 3) } else { repeat_n(it, 1) };
                if row.contains('…') {
                    Box::new(fields.flat_map(spelled))
                } else {
                    Box::new(fields)
                }
            }
        }
    }

    pub fn description(self) -> String {
        match self {
            Self::Delimiter('\t') => "separated by tabs".into(),
            Self::Delimiter(delimiter) => format!("separated by `{delimiter}`"),
            Self::Spaces | Self::Punctuation => "separated by spaces".into(),
            Self::Nothing => "packed".into(),
        }
    }
}

/// The fields under [`Separator::Punctuation`].
pub fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c| is_punctuation(c) || c == '=' || c == ':').filter(|word| !word.is_empty())
}

/// Whether a character stands between or around cells, and is not one.
pub fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || ",;|│[](){}\"'\u{fe0e}\u{fe0f}".contains(c)
}

/// A line of tabs is not blank: it is a row of empty fields.
pub fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| byte == b' ')
}

/// The rows that are not blank.
pub fn filled<'a>(rows: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().copied().filter(|row| !is_blank(row))
}

/// Whether a word is one of those known, in any case.
pub fn is_among(known: &[&str], word: &str) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(word))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether text has a digit that no grid of 0 and 1 has.
pub fn has_digit_above_one(text: &str) -> bool {
    text.contains(|c| matches!(c, '2'..='9'))
}

/// Where a slice of `text` starts in it.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}
