//! The line that announces a format. An RLE's gives a size and a rule too.

use std::sync::LazyLock;

use num_bigint::BigUint;
use regex_lite::Regex;

use super::fields::offset_in;
use super::runs::is_body;
use super::{markup, number};
use crate::InputFormat;
use crate::error::Fault;

/// A header is looked for this far into a line.
pub const SEARCHED_BYTES: usize = 10_000;

static FIELDS: LazyLock<Regex> = LazyLock::new(|| {
    let fields = r"(?i)x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)[\s,;]*(rules?\s*[=:]\s*)?";
    Regex::new(fields).expect("the expression is valid")
});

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
        if !line.contains('=') || line.starts_with(['#', '!']) {
            return None;
        }
        let searched = &line[..line.floor_char_boundary(SEARCHED_BYTES)];
        let fields = FIELDS.captures(Some(searched).filter(|it| it.contains(['y', 'Y']))?)?;
        let (all, has_rule) = (fields.get(0)?, fields.get(3).is_some());
        let rest = &line[all.end()..];
        let is_cells =
            |word: &&str| word.contains('$') || is_body(word) && word.contains(['b', 'o', '!']);
        let first_cells = rest.split(' ').skip(has_rule.into()).find(is_cells);
        let end = first_cells.map_or(rest.len(), |it| offset_in(rest, it));
        let (rule, body) = rest.split_at(end);
        let before = line[..all.start()].trim_end();
        let starts_line = before.is_empty() || markup::opened_block(before) == Some("");
        (has_rule || starts_line && rule.is_empty()).then_some(Self {
            width: fields.get(1)?.as_str(),
            height: fields.get(2)?.as_str(),
            rule: has_rule.then(|| without_remark(rule)),
            body,
            margin: if before.ends_with(['>', '|', ':', '/', ';', '%']) { before } else { "" },
        })
    }

    pub fn size(&self) -> Result<(BigUint, BigUint), Fault> {
        Ok((number::big(self.width)?, number::big(self.height)?))
    }
}

/// A rule without the punctuation of the sentence, cell or string that it stands in.
fn without_remark(rule: &str) -> &str {
    let rule = rule.split(['#', '(']).next().unwrap_or(rule).trim_end();
    rule.trim_end_matches("**").trim_end_matches([' ', ',', ';', '.', '"']).trim_start_matches('"')
}

/// Whether a line is a header that gives nothing but the size.
pub fn is_bare_header(line: &str) -> bool {
    Header::find(line).is_some_and(|header| header.rule.is_none() && header.body.is_empty())
}

/// Whether a line that is no header was meant as one.
pub fn is_attempt(line: &str) -> bool {
    let keys = line.rsplit(['=', ':']).skip(1);
    let mut keys = keys.filter_map(|text| text.trim_end().rsplit([' ', ',']).next());
    keys.any(|key| ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known)))
}

pub fn damaged(line: &str) -> Fault {
    Fault::new("this is not a whole RLE header", "Write it as `x = 3, y = 3, rule = B3/S23`.")
        .at(line)
}
