//! The header line of an RLE file, and the `#` lines above it.

use std::sync::LazyLock;

use life_domain::Position;
use life_domain::rule::RuleSpec;
use num_bigint::BigUint;
use regex_lite::Regex;

use super::is_body;
use crate::draft::Draft;
use crate::error::Fault;
use crate::text::{markup, offset_in};
use crate::{comments, number, rule_text};

/// A header is looked for this far into a line.
pub const SEARCHED_BYTES: usize = 10_000;

static FIELDS: LazyLock<Regex> = LazyLock::new(|| {
    let fields = r"(?i)x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)[\s,;]*(rules?\s*[=:]\s*)?";
    Regex::new(fields).expect("the expression is valid")
});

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

pub fn is_header(line: &str) -> bool {
    Header::find(line).is_some()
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

/// What the `#` lines say besides comments.
#[derive(Default)]
pub struct Preamble<'a> {
    corner: Option<Position>,
    rule: Option<&'a str>,
}

impl<'a> Preamble<'a> {
    /// Notes the comments, generation and rule, and returns the top-left corner if one is given.
    /// The header's rule wins.
    pub fn read(
        above: &'a str,
        header_rule: Option<&str>,
        draft: &mut Draft,
    ) -> Result<Option<Position>, Fault> {
        let mut preamble = Self::default();
        for line in above.lines().map(markup::unquoted) {
            if let Some(comment) = line.strip_prefix('#') {
                preamble.read_line(comment, draft)?;
            } else if super::ends_body(line) {
                draft.warn("cells above the header were skipped; the file may hold two patterns");
            } else if let Some(rule) = rule_text::statement(line) {
                preamble.rule.get_or_insert(rule);
            } else {
                draft.notice_rule_in(line);
            }
        }
        if let Some(rule) = header_rule.or(preamble.rule) {
            draft.set_rule(rule)?;
        }
        Ok(preamble.corner)
    }

    fn read_line(&mut self, line: &'a str, draft: &mut Draft) -> Result<(), Fault> {
        let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match (key, number::pair(value)) {
            ("CXRLE", _) => self.read_extension(value, draft)?,
            ("R" | "P", Ok(corner)) => _ = self.corner.get_or_insert(corner.into()),
            ("r", _) => self.rule = Some(value),
            ("R", _) if value.parse::<RuleSpec>().is_ok() => self.rule = Some(value),
            _ => match rule_text::statement(line).filter(|_| key.starts_with(['R', 'r'])) {
                Some(rule) => self.rule = Some(rule),
                None => comments::read_lettered(&mut draft.metadata, line),
            },
        }
        Ok(())
    }

    /// Reads Golly's `Pos=-5,7 Gen=12`.
    fn read_extension(&mut self, fields: &str, draft: &mut Draft) -> Result<(), Fault> {
        let mut words = fields.split([' ', '\t', '=', ',']).filter(|word| !word.is_empty());
        let end = &fields[fields.len()..];
        while let Some(key) = words.next() {
            let mut value = || words.next().unwrap_or(end);
            if key.eq_ignore_ascii_case("Pos") {
                self.corner = Some(Position { x: number::big(value())?, y: number::big(value())? });
            } else if key.eq_ignore_ascii_case("Gen") {
                draft.generation = number::big(value())?;
            } else {
                let advice = "Write the line as `#CXRLE Pos=-5,7 Gen=12`.";
                return Err(Fault::new("expected Pos or Gen", advice).at(key));
            }
        }
        Ok(())
    }
}
