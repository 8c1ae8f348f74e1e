//! The line that announces a format. An RLE's gives a size and a rule too.

use lazy_regex::{Regex, regex, regex_captures, regex_find, regex_is_match};
use life_domain::Position;
use num_bigint::BigUint;

use super::fields::offset_in;
use super::runs::is_body;
use super::{markup, number, rule_text};
use crate::InputFormat;
use crate::error::Fault;

/// A header is looked for this far into a line.
pub const SEARCHED_BYTES: usize = 10_000;

const MAX_KEY_BYTES: usize = 200;

fn rule_key() -> &'static Regex {
    regex!(r"(?i)^(rulestring|rules?|r)\s*[=:]\s*")
}

/// Any other key and its value, such as `h = -4` or `color = 0, 0, 255`.
fn other_key() -> &'static Regex {
    regex!(r#"(?i)[\s,;]*\b[a-z_]\w*\s*=\s*("[^"]*"|[^\s,;]+(?:,\s*-?\d+\b\)?)*)[\s,;]*"#)
}

/// The format whose header this line is.
pub fn announced_by(line: &str) -> Option<InputFormat> {
    let line = markup::unquoted(line);
    let version = || markup::after(line, "#Life").map(str::trim_start).unwrap_or_default();
    match line.as_bytes().first()? {
        b'[' if line.starts_with("[M2]") => Some(InputFormat::Macrocell),
        b'#' if version().starts_with("1.05") => Some(InputFormat::Life105),
        b'#' if version().starts_with("1.06") => Some(InputFormat::Life106),
        b'#' => markup::after(line, "#MCell").map(|_| InputFormat::MCell),
        _ => Header::find(line).map(|_| InputFormat::Rle),
    }
}

/// The header of an RLE.
pub struct Header<'a> {
    width: &'a str,
    height: &'a str,
    /// `GtkLife` gives x and y as the top-left cell, and the size after them.
    corner: Option<[&'a str; 2]>,
    pub rule: Option<&'a str>,
    /// Cells on the same line, where a chat has joined the lines.
    pub body: &'a str,
    /// The quotation or comment mark before it, if any.
    pub margin: &'a str,
}

impl<'a> Header<'a> {
    /// Without a rule, a header must start its line: prose, too, may say `x = 3, y = 4`.
    pub fn find(line: &'a str) -> Option<Self> {
        let line = markup::bare(line);
        let searched = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
        if !searched.contains('=') || !searched.contains(['y', 'Y']) || line.starts_with(['#', '!'])
        {
            return None;
        }
        let (size, x, y, width, height) = regex_captures!(
            r"(?i)x\s*=\s*(-?\d+)[\s,;]*y\s*=\s*(-?\d+)[\s,;]*(?:width\s*=\s*(\d+)[\s,;]*height\s*=\s*(\d+)[\s,;]*)?",
            searched
        )?;
        let (corner, width, height) = match width {
            "" if x.starts_with('-') || y.starts_with('-') => return None,
            "" => (None, x, y),
            _ => (Some([x, y]), width, height),
        };
        let (before, rest) = line.split_at(offset_in(line, size));
        let (before, rest) = (before.trim_end(), after_other_keys(&rest[size.len()..]));
        let starts_line = before.is_empty() || markup::opened_block(before) == Some("");
        let key = rule_key().captures(rest).filter(|key| starts_line || key[1].len() > 1);
        let (rest, has_rule) = (&rest[key.as_ref().map_or(0, |key| key[0].len())..], key.is_some());

        let is_cells =
            |word: &&str| word.contains('$') || is_body(word) && word.contains(['b', 'o', '!']);
        let first_cells = rest.split(' ').skip(has_rule.into()).find(is_cells);
        let (rule, body) = rest.split_at(first_cells.map_or(rest.len(), |it| offset_in(rest, it)));
        let margin = if before.ends_with(['>', '|', ':', '/', ';', '%']) { before } else { "" };
        let is_header = has_rule || starts_line && rule.is_empty();
        let rule = has_rule.then(|| without_remark(rule));
        is_header.then_some(Self { width, height, corner, rule, body, margin })
    }

    pub fn corner(&self) -> Result<Option<Position>, Fault> {
        self.corner
            .map(|[x, y]| Ok(Position { x: number::big(x)?, y: number::big(y)? }))
            .transpose()
    }

    pub fn size(&self) -> Result<(BigUint, BigUint), Fault> {
        Ok((number::big(self.width)?, number::big(self.height)?))
    }
}

/// Skips keys that mean nothing here, as Golly does. One whose value is a rule is a misspelt `rule`.
fn after_other_keys(mut rest: &str) -> &str {
    while !rule_key().is_match(rest)
        && let Some(key) = other_key().captures(&rest[..rest.floor_char_boundary(MAX_KEY_BYTES)])
        && rest.starts_with(&key[0])
        && !rule_text::is_spelled_rule(&key[1])
    {
        rest = &rest[key[0].len()..];
    }
    rest
}

/// A rule without the keys after it, and the punctuation of the sentence or string that it is in.
fn without_remark(rule: &str) -> &str {
    // A key stands apart, unlike the end of a MAP rule with its padding.
    let key = regex!(r"(?i)[\s,;]+[a-z_]\w*\s*=").find(rule).map(|key| key.start());
    let rule = &rule[..key.unwrap_or(rule.len())];
    // `N#` is a neighbourhood of the range rules.
    let rule = regex_find!(r"^(,[Nn][#(]|[^#(])*", rule).unwrap_or(rule).trim_end();
    rule.trim_end_matches("**").trim_end_matches([' ', ',', ';', '.', '"']).trim_start_matches('"')
}

/// Whether a line is a header that gives nothing but the size.
pub fn is_bare_header(line: &str) -> bool {
    Header::find(line).is_some_and(|header| header.rule.is_none() && header.body.is_empty())
}

/// Whether a line that is no header was meant as one.
pub fn is_attempt(line: &str) -> bool {
    let mut keys = line.rsplit(['=', ':']).skip(1).map(str::trim_end);
    keys.any(|key| regex_is_match!("(?i)(^|[ ,])(x|y|rule)$", key))
}

pub fn damaged(line: &str) -> Fault {
    Fault::new("this is not a whole RLE header", "Write it as `x = 3, y = 3, rule = B3/S23`.")
        .at(line)
}
