//! Lists of coordinates that have more columns than x and y, as data frames are saved.

use life_domain::topology::Axis;

use super::coordinates::{axis, order, pairs_or_grid, words};
use super::symbols::is_word_for;
use super::table::Table;
use crate::error::{Fault, clipped};
use crate::text::offset_in;
use crate::{Advice, InputFormat, number};

/// A longer heading labels the columns of a grid, even if two of its letters name axes.
const MAX_LABELS: usize = 6;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

const INDEX: &str = "index";
const INDEX_LABELS: [&str; 3] = [INDEX, "idx", "id"];
/// Each may name a state as well, so it is an index only if it holds something else.
const VAGUE_LABELS: [&str; 5] = ["i", "n", "no", "#", "cell"];
const STATE_LABELS: [&str; 6] = ["alive", "live", "is_alive", "state", "status", "value"];

/// What pandas calls two columns that were given no names.
const NUMBERED: [&str; 2] = ["0", "1"];

struct Columns<'a> {
    heading: &'a str,
    labels: Vec<&'a str>,
    /// The first of the two axes.
    pair: usize,
    /// The heading of the pair alone.
    axes: &'static str,
}

/// Cuts each row down to its pair, and drops the cells that are listed as dead.
pub fn keep_pairs(table: &mut Table, insisted: bool) -> Result<(), Fault> {
    let top = table.rows.iter().position(|row| words(row).next().is_some()).unwrap_or(0);
    let below_first =
        Columns::find(table.rows[top], &table.rows[top + 1..]).map(|it| (it, top + 1));
    let found = below_first.or_else(|| Some((Columns::find(table.above.last()?, &table.rows)?, 0)));
    let Some((columns, start)) = found else {
        let mut headings = table.above.last().into_iter().chain([&table.rows[top]]);
        return headings.try_for_each(|heading| refuse_a_lone_state(heading, &table.rows));
    };
    let rows = table.rows[start..].iter().filter(|row| words(row).next().is_some());
    let is_numbered = columns.labels[columns.pair..] == NUMBERED;
    let is_bits = |row: &&str| words(row).skip(1).all(|word| NUMBERED.contains(&word));
    if is_numbered && !insisted && rows.clone().all(is_bits) {
        return Err(pairs_or_grid(columns.heading));
    }
    if columns.labels.len() < columns.pair + 2 {
        return Err(Fault::new("an index and one column are not x and y", "Save both columns.")
            .at(columns.heading));
    }
    let state = columns.state(&table.rows[start..])?;
    let pairs = rows.filter_map(|row| columns.live_pair(row, state).transpose());
    table.rows = [Ok(columns.axes)].into_iter().chain(pairs).collect::<Result<_, _>>()?;
    table.touching.retain(|line| *line != columns.heading);
    Ok(())
}

/// A table with a column of states is no grid, even if its axes are not to be found.
fn refuse_a_lone_state(heading: &str, rows: &[&str]) -> Result<(), Fault> {
    let row = rows.last().copied().unwrap_or_default();
    let (width, numbers) =
        (words(row).count(), |line| words(line).filter(|word| number::is_integer(word)).count());
    let is_heading = (3..=MAX_LABELS).contains(&width)
        && words(heading).count() == width
        && [heading, row].iter().all(|line| line.contains(DELIMITERS))
        && numbers(heading) == 0
        && numbers(row) >= 2;
    match words(heading).find(|label| is_heading && is_state(label)) {
        Some(label) => Err(Fault::new(
            "this column holds states, but no two side by side are x and y",
            "Name them `x,y`, unless the rows are a plain grid of cells.",
        )
        .advising(Advice::ReadAs(InputFormat::Grid))
        .at(label)),
        None => Ok(()),
    }
}

/// Whether a column's name says that it holds an index or a state.
pub fn is_known(label: &str) -> bool {
    [&INDEX_LABELS[..], &VAGUE_LABELS, &STATE_LABELS].iter().any(|known| is_among(known, label))
}

pub fn is_among(known: &[&str], label: &str) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(label))
}

impl<'a> Columns<'a> {
    /// The columns that a line names, if it or the rows have more than two.
    fn find(heading: &'a str, rows: &[&str]) -> Option<Self> {
        let first_row = rows.iter().find(|row| words(row).next().is_some())?;
        let labels = labels(heading, first_row);
        let width = words(first_row).count();
        if labels.len().max(width) > MAX_LABELS {
            return None;
        }
        if labels[..] == [INDEX, "0", "1"] && width == 3 && heading.starts_with(DELIMITERS) {
            let mut numbered = rows.iter().zip(0..);
            let counts_up = numbered.all(|(row, n)| words(row).next() == Some(&n.to_string()));
            return counts_up.then_some(Self { heading, labels, pair: 1, axes: "x y" });
        }
        let (pair, first) = match labels[..] {
            [INDEX, only] if words(first_row).all(number::is_integer) => (1, axis(only)?),
            _ => {
                (0..).zip(labels.array_windows()).find_map(|(at, &two)| Some((at, order(two)?)))?
            }
        };
        let is_delimited = heading.contains(DELIMITERS) && first_row.contains(DELIMITERS);
        let names_more = labels[0] == INDEX || labels.iter().any(|it| is_state(it));
        let has_more = names_more && is_delimited && width <= labels.len()
            || width > 2 && (labels.len() == width || labels.len() == 2 && is_delimited);
        let axes = if first == Axis::X { "x y" } else { "y x" };
        has_more.then_some(Self { heading, labels, pair, axes })
    }

    /// The column that says whether a cell is alive. Fails on one that is not understood.
    fn state(&self, rows: &[&str]) -> Result<Option<usize>, Fault> {
        let is_index = |at: usize, label: &str| {
            let mut values = rows.iter().filter_map(|row| words(row).nth(at));
            is_among(&INDEX_LABELS, label)
                || is_among(&VAGUE_LABELS, label)
                    && values.any(|value| number::is_integer(value) && !NUMBERED.contains(&value))
        };
        let mut state = None;
        for (at, label) in self.labels.iter().enumerate() {
            if state.is_none() && is_state(label) {
                state = Some(at);
            } else if !(self.pair..self.pair + 2).contains(&at) && !is_index(at, label) {
                let problem = format!(
                    "the column `{}` is not x, y, an index, a state or a remark",
                    clipped(label)
                );
                return Err(Fault::new(
                    problem,
                    "Remove it or name it `note`, unless the rows are a plain grid of cells.",
                )
                .advising(Advice::ReadAs(InputFormat::Grid))
                .at(label));
            }
        }
        Ok(state)
    }

    fn live_pair(&self, row: &'a str, state: Option<usize>) -> Result<Option<&'a str>, Fault> {
        let fields: Vec<&str> = words(row).take(MAX_LABELS + 1).collect();
        if fields.len() != self.labels.len() {
            let problem =
                format!("the heading has {} columns, and this row has not", self.labels.len());
            return Err(
                Fault::new(problem, "Give each column a name, and a value in each row.").at(row)
            );
        }
        let offset = |field| offset_in(row, field);
        let (first, second) = (fields[self.pair], fields[self.pair + 1]);
        // Brackets may be an accountant's minus sign.
        if row.contains('(') {
            return Err(number::not_a_pair(row));
        }
        let pair = &row[offset(first)..offset(second) + second.len()];
        Ok(is_alive(state.map_or("1", |at| fields[at]))?.then_some(pair))
    }
}

pub fn is_state(label: &str) -> bool {
    is_among(&STATE_LABELS, label)
}

pub fn is_alive(state: &str) -> Result<bool, Fault> {
    let side = (0..2).find(|&side| state == NUMBERED[side] || is_word_for(state, side));
    let fault = || Fault::new("this is neither dead nor alive", "Write 0 or 1.").at(state);
    side.map(|side| side == 1).ok_or_else(fault)
}

/// The words of a heading, and one for each index that has no name.
fn labels<'a>(heading: &'a str, first_row: &str) -> Vec<&'a str> {
    let mut rest = words(heading).take(2 * MAX_LABELS + 2);
    // pandas saves an index that it has read back as `Unnamed: 0`.
    let named = || {
        rest.next()
            .map(|word| if word == "Unnamed" { rest.next().map_or(word, |_| INDEX) } else { word })
    };
    let mut labels: Vec<&str> = std::iter::from_fn(named).collect();
    let corner = heading.trim_start_matches('"');
    let has_empty_corner = corner.starts_with([',', ';']) && !first_row.starts_with([',', ';']);
    // R quotes the names of its rows.
    let may_have_index = !corner.starts_with(char::is_alphanumeric)
        || first_row.starts_with('"') && !first_row.ends_with('"');
    let is_one_short = labels.len() > 1 && labels.len() + 1 == words(first_row).count();
    if has_empty_corner || may_have_index && is_one_short {
        labels.insert(0, INDEX);
    }
    labels
}
