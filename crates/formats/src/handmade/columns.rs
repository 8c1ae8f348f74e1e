//! Lists of coordinates whose heading names more columns than x and y, as data frames are saved.

use life_domain::Axis;

use super::entry::Entry;
use super::table::Table;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::fields::{DELIMITERS, Separator, is_among};
use crate::syntax::labels::{STATES, axes_among, axis};
use crate::syntax::{number, symbols};

const INDEXES: [&str; 3] = ["index", "idx", "id"];

/// Each may name a state as well, so it is an index only if it holds something else.
const VAGUE_INDEXES: [&str; 5] = ["i", "n", "no", "#", "cell"];

const REMARKS: [&str; 9] =
    ["remark", "remarks", "note", "notes", "comment", "comments", "description", "name", "label"];

/// A table under the labels of its columns.
pub struct Columns<'a> {
    labels: Vec<&'a str>,
    table: Table<'a>,
    /// The column of the first axis. The other is the next.
    pair: usize,
    pub first: Axis,
}

impl<'a> Columns<'a> {
    /// The columns that a line names, if it or the rows have more than two.
    pub fn under(heading: &'a str, rows: &[&'a str]) -> Result<Option<Self>, Fault> {
        let Some(&top) = rows.first() else { return Ok(None) };
        let is_shared = |&it: &char| heading.trim_end_matches(it).contains(it) && top.contains(it);
        let delimiter =
            DELIMITERS.into_iter().find(is_shared).filter(|_| !top.starts_with(['[', '{']));
        let separator = delimiter.map_or(Separator::Punctuation, Separator::Delimiter);
        let mut labels: Vec<&str> = separator.split(heading).collect();
        while labels.pop_if(|label| label.is_empty()).is_some() {}
        let width = separator.split(top).filter(|field| !field.is_empty()).count();
        // R, and pandas when it prints, leave out the label of the index.
        let may_have_index = !heading.trim_start_matches('"').starts_with(char::is_alphanumeric)
            || top.starts_with('"') && !top.ends_with('"');
        if may_have_index && labels.len() > 1 && labels.len() + 1 == width {
            labels.insert(0, "");
        }
        let table = Table { rows: rows.to_vec(), separator };
        let is_numbered = || {
            rows.iter().zip(0..).all(|(row, n)| table.fields(row).next() == Some(&n.to_string()))
        };
        let axes = match labels[..] {
            // What pandas calls two columns that were given no names.
            ["", "0", "1"] if delimiter.is_some() && width == 3 && is_numbered() => {
                Some((1, Axis::X))
            }
            ["", only] if axis(only).is_some() && number::is_pair(top) => {
                let problem = "an index and one column are not x and y";
                return Err(Fault::new(problem, "Save both columns.").at(heading));
            }
            _ => axes_among(&labels),
        };
        let states = labels.iter().find(|label| is_among(&STATES, label));
        let Some((pair, first)) = axes else {
            let is_heading = delimiter.is_some()
                && number::count(table.fields(top)) >= 2
                && (3..=6).contains(&width)
                && labels.len() == width
                && number::count(labels.iter().copied()) == 0;
            let Some(label) = states.filter(|_| is_heading) else { return Ok(None) };
            let problem = "this column holds states, but no two side by side are x and y";
            return Err(Fault::unless_a_grid(problem, "Name them `x,y`.").at(label));
        };
        // A sentence above bare pairs may have commas too.
        let has_gaps = labels.len() > 2 && (table.fields(top).count() > 2 || states.is_some());
        let has_more = match delimiter {
            Some(_) => width > 2 || has_gaps,
            None => width > 2 && labels.len() == width,
        };
        let is_labelled = Entry::of(top).is_some_and(|it| it.first.is_some());
        Ok((has_more && !is_labelled).then_some(Self { labels, table, pair, first }))
    }

    /// Whether the columns have no names, and hold only what a grid would.
    pub fn could_be_a_grid(&self) -> bool {
        let is_bits =
            |row: &&'a str| self.table.fields(row).skip(1).all(|it| ["0", "1"].contains(&it));
        self.labels[self.pair] == "0" && self.table.rows.iter().all(is_bits)
    }

    pub fn entries(&self, findings: &mut Findings) -> Result<Vec<Entry<'a>>, Fault> {
        let mut state = None;
        for at in (0..self.labels.len()).filter(|at| !(self.pair..self.pair + 2).contains(at)) {
            if state.is_none() && is_among(&STATES, self.labels[at]) {
                state = Some(at);
            } else {
                self.ignore(at, findings)?;
            }
        }
        let is_total = |row: &&'a str| {
            self.table.fields(row).next().is_some_and(|it| is_among(&["total", "sum"], it))
        };
        let rows = self.table.rows.iter().filter(|row| !is_total(row));
        rows.map(|row| self.entry(row, state)).collect()
    }

    /// Fails unless a column says nothing about which cells are alive.
    fn ignore(&self, at: usize, findings: &mut Findings) -> Result<(), Fault> {
        let (label, shown) = (self.labels[at], clipped(self.labels[at]));
        let values = self.table.rows.iter().filter_map(|row| self.table.fields(row).nth(at));
        let mut values = values.filter(|value| !value.is_empty());
        let is_count = |value| number::is_integer(value) && !["0", "1"].contains(&value);
        let is_index = is_among(&INDEXES, label)
            || at < self.pair && (label.is_empty() || label.starts_with("Unnamed"))
            || is_among(&VAGUE_INDEXES, label) && values.clone().any(is_count);
        if is_index || is_among(&REMARKS, label) {
            return Ok(());
        }
        if !values.all(|it| it.matches(char::is_alphabetic).count() > 1 && !symbols::is_word(it)) {
            let problem =
                format!("the column `{shown}` is not x, y, an index, a state or a remark");
            let remedy = "Remove it, or name it `note` to have it ignored.";
            return Err(Fault::unless_a_grid(problem, remedy).at(label));
        }
        if !label.is_empty() {
            findings.warn(&format!("the column `{shown}` was ignored"));
        }
        Ok(())
    }

    fn entry(&self, row: &'a str, state: Option<usize>) -> Result<Entry<'a>, Fault> {
        if let Separator::Delimiter(delimiter) = self.table.separator
            && row.matches('"').count() % 2 == 1
            && (row.starts_with('"') || row.contains(&format!("{delimiter}\"")))
        {
            let problem = "this quotation runs over the end of its line";
            return Err(Fault::new(problem, "Keep each row on one line.").at(row));
        }
        let (fields, count) = (self.table.fields(row).collect::<Vec<_>>(), self.labels.len());
        let needed = state.unwrap_or(0).max(self.pair + 1) + 1;
        let field = |at: usize| {
            fields.get(at).copied().filter(|it| !it.is_empty()).ok_or_else(|| {
                let problem = format!("the heading has {count} columns, and this row has not");
                Fault::new(problem, "Give each column a name, and a value in each row.").at(row)
            })
        };
        // Commas in a last remark are often left without quotes.
        let is_overlong = fields.iter().skip(count).any(|it| !it.is_empty())
            && (needed == count || number::count(fields[needed..].iter().copied()) > 0);
        if is_overlong {
            let problem = format!("the heading has {count} columns, and this row has more");
            let remedy = "Name each column, and quote a remark that holds the separator.";
            return Err(Fault::new(problem, remedy).at(row));
        }
        let numbers = [field(self.pair)?, field(self.pair + 1)?];
        Ok(Entry { numbers, first: Some(self.first), state: state.map(field).transpose()? })
    }
}
