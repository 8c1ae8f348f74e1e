//! Finding the rows of a pattern among titles, comments and prose.

use super::coordinates::words;
use super::{is_blank, is_separator, no_pattern, symbols};
use crate::draft::Draft;
use crate::error::Fault;
use crate::{comments, number};

/// Words that label coordinates, and so are no sign of prose.
const LABELS: [&str; 6] = ["row", "col", "column", "rows", "cols", "columns"];

/// A row that starts with one of these is damaged, and not a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

#[derive(Default)]
pub struct Table<'a> {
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

impl<'a> Table<'a> {
    pub fn find(lines: &[&'a str], draft: &mut Draft) -> Result<Self, Fault> {
        let mut table = Self::default();
        let mut lines = lines.iter().copied();
        let (mut previous, mut is_after_comment) = ("", false);
        while let Some(line) = lines.next() {
            if table.rows.is_empty() && draft.read_rule_line(line)? {
                table.above.push(line);
            } else if let Some(comment) = comment_in(line) {
                let is_marks =
                    |row: &&str| row.trim().chars().all(|c| line.trim_start().starts_with(c));
                if !table.rows.is_empty()
                    && table.rows.iter().all(is_marks)
                    && lines.clone().any(|below| !is_blank(below) && comment_in(below).is_none())
                {
                    if table.rows.iter().any(|row| row.trim().len() > 1) {
                        draft.warn(
                            "marks above a comment were taken for a banner, and not for rows",
                        );
                    }
                    table.rows.clear();
                }
                // It may be a row of `#` with a remark after it.
                let may_be_row =
                    line.trim_start().starts_with("##") && !line.trim_end().ends_with('#');
                table.touching.extend(may_be_row.then_some(line));
                comments::read_labelled(&mut draft.metadata, comment);
                is_after_comment = !table.rows.is_empty();
                table.above.extend(table.rows.is_empty().then_some(line));
            } else if !is_prose(line) {
                if table.rows.is_empty() && !is_blank(line) && is_prose(previous) {
                    table.touching.push(previous);
                }
                table.is_divided |= is_after_comment && !is_blank(line);
                if !table.rows.is_empty() || !line.trim().is_empty() {
                    table.rows.push(line);
                }
                previous = line;
            } else if table.has_only_an_underline() {
                draft.notice_rule_in(line);
                (table.rows, table.touching, previous) = (Vec::new(), Vec::new(), line);
                table.above.push(line);
                table.prose += 1;
            } else {
                table.end_at(line, !is_blank(previous), lines, draft)?;
                break;
            }
        }
        table.rows.truncate(
            table.rows.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |at| at + 1),
        );
        if table.rows.is_empty() {
            return Err(table.lack_of_rows());
        }
        if let ([title], 1, None) = (&table.above[..], table.prose, &draft.metadata.name) {
            let title = title.trim_matches(is_separator);
            draft.metadata.name = is_name(title).then(|| title.to_owned());
        }
        Ok(table)
    }

    fn lack_of_rows(&self) -> Fault {
        let starts_with_pair = |line: &&&str| {
            let pair: Vec<&str> = words(line).take(2).filter(|it| number::is_integer(it)).collect();
            pair.len() == 2 && pair.iter().any(|it| it.contains(|c| "23456789".contains(c)))
        };
        match self.above.iter().find(starts_with_pair) {
            Some(line) => Fault::new(
                "this has x and y, and then text",
                "Remove the text, or separate the columns with commas under a line such as `x,y,note`.",
            )
            .at(line),
            None => no_pattern(self.above.first().copied().unwrap_or_default()),
        }
    }

    fn has_only_an_underline(&self) -> bool {
        let mut rows = self.rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty());
        rows.next().is_none_or(|row| row.chars().all(|c| "=-_~".contains(c)))
            && rows.next().is_none()
    }

    /// Ends the rows at a line of prose, and looks at what is below.
    fn end_at(
        &mut self,
        prose: &'a str,
        touches: bool,
        below: impl Iterator<Item = &'a str>,
        draft: &mut Draft,
    ) -> Result<(), Fault> {
        self.touching.extend(touches.then_some(prose));
        let mut is_interrupted = touches;
        for line in [prose].into_iter().chain(below) {
            if is_text(line) {
                draft.notice_rule_in(line);
                self.prose += 1;
            } else if is_blank(line) {
                is_interrupted = false;
            } else if is_interrupted {
                let advice = "Remove it, or put each pattern in a file of its own.";
                return Err(Fault::new("this text interrupts the rows", advice).at(prose));
            } else if line.contains(|c: char| c.is_ascii_digit() || symbols::is_live_mark(c)) {
                draft.warn_of_second_pattern();
            }
        }
        Ok(())
    }

    /// Fails on touching prose that `resembles_row`.
    pub fn check_touching(&self, resembles_row: impl Fn(&str) -> bool) -> Result<(), Fault> {
        self.touching.iter().find(|line| resembles_row(line)).map_or(Ok(()), |line| {
            let advice = "If it is a row, leave only its cells. If it is text, start it with `!`.";
            Err(Fault::new("this could be a row or a line of text", advice).at(line))
        })
    }
}

/// Whether a line is prose or a comment, and so no row.
pub fn is_text(line: &str) -> bool {
    is_prose(line) || comment_in(line).is_some()
}

/// What follows the mark of a comment. Some of the marks can also be cells.
fn comment_in(line: &str) -> Option<&str> {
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
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        let first = word.chars().next().unwrap_or_default();
        word.chars().any(|letter| !letter.eq_ignore_ascii_case(&first))
            && !symbols::is_word(word)
            && !LABELS.iter().any(|label| word.eq_ignore_ascii_case(label))
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word) && is_varied(line)
}

fn is_varied(line: &str) -> bool {
    let mut symbols = line.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_lowercase());
    let first = symbols.next();
    let second = symbols.find(|&symbol| Some(symbol) != first);
    symbols.any(|symbol| Some(symbol) != first && Some(symbol) != second)
}

fn is_name(title: &str) -> bool {
    title.split_whitespace().count() <= 4 && !title.contains([':', '=', ',', ';', '\t', '?', '!'])
}
