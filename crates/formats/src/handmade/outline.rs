//! Parting the rows of a pattern from its title, comments and prose.

use super::sizes;
use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::fields::{
    DELIMITERS, Separator, has_digit, has_digit_above_one, is_blank, is_punctuation, words,
};
use crate::syntax::prose::{comment_in, is_prose, is_text};
use crate::syntax::{labels, number, symbols};
use crate::wrapping::Excerpt;
use crate::{InputFormat, comments};

#[derive(Default)]
pub struct Outline<'a> {
    /// The first and last are not blank.
    pub rows: Vec<&'a str>,
    /// The comments and prose above the rows.
    pub above: Vec<&'a str>,
    /// Prose that touches the rows, and so might be a damaged one.
    pub touching: Vec<&'a str>,
    /// How many lines of prose there are in all.
    pub prose: usize,
    /// Text outside the block of code or the array that the rows are in.
    pub aside: Vec<&'a str>,
    /// Whether a comment stands between two rows.
    pub is_divided: bool,
}

impl<'a> Outline<'a> {
    pub fn of(excerpt: Excerpt<'a>, findings: &mut Findings) -> Result<Self, Fault> {
        let Excerpt { mut lines, aside, headings } = excerpt;
        if let Some(above) = headings {
            return Ok(Self { rows: lines, above, aside, ..Self::default() });
        }
        if findings.options.format != Some(InputFormat::Grid) {
            lines = lines.into_iter().map(without_remark).collect();
        }
        let mut outline = Self { aside, ..Self::default() };
        outline.sort(&lines, findings)?;
        while outline.rows.pop_if(|row| row.trim().is_empty()).is_some() {}
        if outline.rows.is_empty() {
            return Err(outline.lack_of_rows());
        }
        if let ([title], 1, None) = (&outline.above[..], outline.prose, &findings.metadata.name) {
            let title = title.trim_matches(is_punctuation);
            findings.metadata.name = is_name(title).then(|| title.to_owned());
        }
        Ok(outline)
    }

    /// Fails on touching prose that `resembles_row`.
    pub fn check_touching(&self, resembles_row: impl Fn(&'a str) -> bool) -> Result<(), Fault> {
        self.touching.iter().find(|line| resembles_row(line)).map_or(Ok(()), |line| {
            let remedy = "If it is a row, leave only its cells. If it is text, start it with `!`.";
            Err(Fault::new("this could be a row or a line of text", remedy).at(line))
        })
    }

    fn sort(&mut self, lines: &[&'a str], findings: &mut Findings) -> Result<(), Fault> {
        let (mut previous, mut is_after_comment) = ("", false);
        // Under the names of its columns, a row may hold words.
        let heading = lines.iter().position(|line| names_extra_columns(line));
        for (at, &line) in lines.iter().enumerate() {
            let is_entry = || heading.is_some_and(|it| it < at) && has_delimited_numbers(line);
            if self.rows.is_empty() && findings.read_rule_line(line)? {
                self.above.push(line);
            } else if let Some(comment) = comment_in(line) {
                comments::read_labelled(&mut findings.metadata, comment);
                self.add_comment(line, &lines[at..], findings);
                is_after_comment = !self.rows.is_empty();
            } else if !is_prose(line) || is_entry() {
                if self.rows.is_empty() && !is_blank(line) && is_prose(previous) {
                    self.touching.push(previous);
                }
                self.is_divided |= is_after_comment && !is_blank(line);
                if !self.rows.is_empty() || !line.trim().is_empty() {
                    self.rows.push(line);
                }
                previous = line;
            } else if self.has_only_sizes(&lines[at..]) {
                findings.notice_rule_in(line);
                self.above.push(line);
                self.prose += 1;
            } else if self.has_only_an_underline() {
                findings.notice_rule_in(line);
                (self.rows, self.touching, previous) = (Vec::new(), Vec::new(), line);
                self.above.push(line);
                self.prose += 1;
            } else {
                return self.end_at(&lines[at..], !is_blank(previous), findings);
            }
        }
        Ok(())
    }

    fn add_comment(&mut self, line: &'a str, below: &[&str], findings: &mut Findings) {
        let text = line.trim_start();
        let is_banner = !self.rows.is_empty()
            && self.rows.iter().all(|row| row.trim().chars().all(|c| text.starts_with(c)))
            && below.iter().any(|line| !is_blank(line) && comment_in(line).is_none());
        if is_banner && self.rows.drain(..).any(|row| row.trim().len() > 1) {
            findings.warn("marks above a comment were taken for a banner, and not for rows");
        }
        // It may be a row of `#` with a remark after it.
        let may_be_row = text.starts_with("##") && !text.trim_end().ends_with('#');
        self.touching.extend(may_be_row.then_some(line));
        self.above.extend(self.rows.is_empty().then_some(line));
    }

    /// Whether the rows so far are a few numbers, and the prose stands between them and a grid.
    fn has_only_sizes(&self, below: &[&str]) -> bool {
        let is_size = |row: &&str| is_blank(row) || sizes::numbers(row).is_some();
        let mut rows_below = below.iter().take(6).filter(|line| !is_blank(line) && !is_text(line));
        (1..=4).contains(&self.rows.len())
            && self.rows.iter().all(is_size)
            && self.rows.iter().any(|row| has_digit_above_one(row) || row.contains("10 10"))
            && rows_below
                .next()
                .is_some_and(|row| !has_digit_above_one(row) && !number::is_pair(row))
    }

    fn has_only_an_underline(&self) -> bool {
        let mut rows = self.rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty());
        rows.next().is_none_or(|row| row.chars().all(|c| "=-_~".contains(c)))
            && rows.next().is_none()
    }

    /// Ends the rows at the first of the `rest`, which is prose, and looks at what is below.
    fn end_at(
        &mut self,
        rest: &[&'a str],
        mut touches: bool,
        findings: &mut Findings,
    ) -> Result<(), Fault> {
        self.touching.extend(touches.then_some(rest[0]));
        for line in rest {
            if is_text(line) {
                findings.notice_rule_in(line);
                self.prose += 1;
            } else if is_blank(line) {
                touches = false;
            } else if touches {
                let remedy = "Remove it, or put each pattern in a file of its own.";
                return Err(Fault::new("this text interrupts the rows", remedy).at(rest[0]));
            } else if has_digit(line) || line.contains(symbols::is_live_mark) {
                findings.warn_of_second_pattern();
            }
        }
        Ok(())
    }

    fn lack_of_rows(&self) -> Fault {
        let starts_with_pair = |line: &&&str| {
            number::count(words(line).take(2)) == 2 && words(line).take(2).any(has_digit_above_one)
        };
        let Some(line) = self.above.iter().find(starts_with_pair) else {
            return Fault::no_pattern().at(self.above.first().unwrap_or(&""));
        };
        let remedy =
            "Remove the text, or separate the columns with commas under a line such as `x,y,note`.";
        Fault::new("this has x and y, and then text", remedy).at(line)
    }
}

/// A pair or a size without the comment after it. In any other row the mark could be a cell.
fn without_remark(line: &str) -> &str {
    let is_size = |it| has_digit_above_one(it) && sizes::numbers(it).is_some();
    let before = line.split_once(" #").or_else(|| line.split_once(" //")).map(|(pair, _)| pair);
    before
        .filter(|it| (number::is_pair(it) || is_size(it)) && line.contains(char::is_alphabetic))
        .unwrap_or(line)
}

fn names_extra_columns(line: &str) -> bool {
    let names = |it| labels::axes_among(&Separator::Delimiter(it).split(line).collect::<Vec<_>>());
    line.contains(char::is_alphabetic)
        && line.matches(DELIMITERS).nth(1).is_some()
        && DELIMITERS.into_iter().find_map(names).is_some()
}

fn has_delimited_numbers(line: &str) -> bool {
    DELIMITERS.iter().any(|&it| number::count(Separator::Delimiter(it).split(line)) >= 2)
}

fn is_name(title: &str) -> bool {
    title.split_whitespace().count() <= 4 && !title.contains([':', '=', ',', ';', '\t', '?', '!'])
}
