//! Lists of live cells: `3 4`, `3,4`, `(3, 4)` or `x=3 y=4`.

use life_domain::topology::Axis;
use life_domain::{Coordinates, Pattern};

use super::brackets::OPENERS;
use super::columns::DELIMITERS;
use super::table::Table;
use super::{is_blank, is_separator};
use crate::draft::Draft;
use crate::error::{Fault, clipped};
use crate::{Advice, number};

/// What a label may add to the name of an axis, as in `posY` or `row_index`. The longer first.
const AFFIXES: [&str; 7] = ["coordinate", "coord", "position", "pos", "cell", "index", "idx"];

/// Two numbers, and the axis of the first where labels give it.
struct Pair<'a> {
    numbers: [&'a str; 2],
    first: Option<Axis>,
}

impl<'a> Pair<'a> {
    fn find(row: &'a str) -> Option<Self> {
        // Brackets around one number are an accountant's minus sign.
        if row
            .split('(')
            .skip(1)
            .any(|rest| rest.split_once(')').is_some_and(|(it, _)| number::is_integer(it)))
        {
            return None;
        }
        let words: Vec<&str> = words(row).take(5).collect();
        let (numbers, first) = match words[..] {
            [one, other] => ([one, other], None),
            [label, one, other_label, other] => ([one, other], Some(order([label, other_label])?)),
            _ => return None,
        };
        numbers.iter().all(|it| number::is_integer(it)).then_some(Self { numbers, first })
    }
}

/// Divides an only row such as `3,4 5,6 7,8` into its pairs.
pub fn split_only_row(table: &mut Table) {
    let [row] = table.rows[..] else { return };
    // With only 0 and 1 it may be a grid, and two pairs may be two numbers with decimal commas.
    let are_pairs =
        |parts: &Vec<&str>| parts.len() > 2 && parts.iter().all(|it| Pair::find(it).is_some());
    let parts = |separator| row.split(separator).filter(|part| !is_blank(part)).collect();
    let mut divisions = [';', ',', ' '].into_iter().map(parts);
    if let Some(pairs) =
        divisions.find(are_pairs).filter(|_| row.contains(|c| "23456789".contains(c)))
    {
        table.rows = pairs;
    }
}

/// Whether the rows are pairs, and not a grid that happens to be two cells wide.
pub fn is_list(table: &Table) -> Result<bool, Fault> {
    let rows = entries(table);
    let is_numbers = |row: &str| words(row).count() == 2 && words(row).all(number::is_integer);
    let pairs = rows.iter().filter(|row| is_numbers(row) || Pair::find(row).is_some());
    if 2 * pairs.count() <= rows.len() {
        return Ok(rows.is_empty() && heading(table).is_some());
    }
    // The first row may give the size of a grid.
    let is_binary = |row: &&str| words(row).all(|word| ["0", "1", "0.0", "1.0"].contains(&word));
    let is_size = Pair::find(rows[0]).is_some_and(|Pair { numbers, .. }| {
        numbers.contains(&"2") && numbers.contains(&(rows.len() - 1).to_string().as_str())
    });
    let cells = &rows[usize::from(is_size)..];
    if heading(table).is_some() || cells.is_empty() || !cells.iter().all(is_binary) {
        let is_packed = |word: &str| word.len() > 2 && word.starts_with('0') && !word.contains('.');
        let is_bits = |row: &&str| words(row).all(|word| word.chars().all(|c| "01".contains(c)));
        return Ok(
            !(rows.iter().all(is_bits) && rows.iter().flat_map(|row| words(row)).any(is_packed))
        );
    }
    let repeats = |at: usize| cells[..at].iter().any(|row| words(row).eq(words(cells[at])));
    if (0..cells.len()).any(repeats) {
        return Ok(false);
    }
    if cells[0].trim_start().starts_with('(') {
        return Ok(true);
    }
    Err(pairs_or_grid(rows[0]))
}

pub fn pairs_or_grid(row: &str) -> Fault {
    let advice = "A first line `x,y` makes it a list.";
    Fault::new("this could be a grid two cells wide, or a list of x and y", advice)
        .advising(Advice::ReadAsGridOrCoordinates)
        .at(row)
}

pub fn read(table: &Table, draft: &mut Draft) -> Result<Pattern, Fault> {
    let (rows, named) = (entries(table), heading(table).or_else(|| caption(table)));
    let first = named.unwrap_or(Axis::X);
    if first == Axis::Y && heading(table).is_none() {
        draft.warn(
            "y was read first, as the text around the list seems to say; a heading settles it",
        );
    } else if let Some(line) = unclear_heading(table).filter(|_| named.is_none()) {
        let line = clipped(line);
        draft.warn(&format!(
            "the columns `{line}` were read as x and y; name them `y,x` if y is first"
        ));
    }
    draft.how = format!("coordinates, {} first", if first == Axis::X { "x" } else { "y" });
    table.check_touching(|line| {
        let is_count = |word: &str| word == rows.len().to_string();
        let second = line.split_once([',', ';', '\t']).filter(|(first, _)| !first.contains(' '));
        let opener = line.trim_start().chars().next().filter(|it| OPENERS.contains(it));
        has_digit(line)
            && opener.zip(rows.first()).is_some_and(|(it, row)| row.trim_start().starts_with(it))
            || words(line).next().is_some_and(|it| number::is_integer(it) && !is_count(it))
            || second.is_some_and(|(_, second)| number::is_integer(second))
    })?;
    if rows.is_empty() {
        draft.warn("the list has no live cells");
    } else if might_start_with_size(&rows) {
        draft.warn("the first pair was read as a cell; remove it if it is the size of the grid");
    }
    let mut builder = draft.builder();
    for row in rows {
        let pair = Pair::find(row).ok_or_else(|| number::not_a_pair(row.trim()))?;
        let [one, other] = pair.numbers.map(number::coordinate);
        let (x, y) =
            if pair.first.unwrap_or(first) == Axis::X { (one, other) } else { (other, one) };
        builder.add_word(Coordinates::new(x?, y?), 1);
    }
    Ok(builder.finish()?)
}

/// Whether every other pair lies inside a grid that the first would measure.
fn might_start_with_size(rows: &[&str]) -> bool {
    let mut pairs = rows
        .iter()
        .map(|row| Pair::find(row).map(|pair| pair.numbers.map(|it| it.parse::<u64>().ok())));
    let Some(Some([Some(width), Some(height)])) = pairs.next() else { return false };
    rows.len() > 2
        && pairs.all(|pair| matches!(pair, Some([Some(x), Some(y)]) if x < width && y < height))
}

/// The rows, less the names of the columns and a count of the cells.
fn entries<'a>(table: &Table<'a>) -> Vec<&'a str> {
    let rows =
        table.rows.iter().copied().filter(|row| !is_blank(row) && words(row).next().is_some());
    let mut rows: Vec<&str> = rows.collect();
    if rows.first().is_some_and(|row| !has_digit(row)) {
        rows.remove(0);
    }
    if rows.len() > 1 && words(rows[0]).eq([(rows.len() - 1).to_string().as_str()]) {
        rows.remove(0);
    }
    rows
}

/// The axis of the first column, if a line above names the columns.
fn heading(table: &Table) -> Option<Axis> {
    let first_row = table.rows.first().filter(|row| !has_digit(row));
    table.above.iter().chain(first_row).rev().find_map(|line| named_order(line))
}

/// The same, from the text around a block of code.
fn caption(table: &Table) -> Option<Axis> {
    table.aside.iter().rev().find_map(|line| adjacent_order(line))
}

fn named_order(line: &str) -> Option<Axis> {
    if has_digit(line) {
        return adjacent_order(line);
    }
    let labels = line.split(|c: char| !c.is_alphabetic()).filter(|word| axis(word).is_some());
    let mut labels: Vec<&str> = labels.take(4).collect();
    // As in `one cell a line: y x`.
    if labels.len() > 2 {
        labels.retain(|label| !label.eq_ignore_ascii_case("line"));
    }
    order(labels.try_into().ok()?)
}

/// The order of two labels that stand together, as they do not in `8 rows, 9 columns`.
fn adjacent_order(line: &str) -> Option<Axis> {
    let is_singular = |word: &str| !word.ends_with(['s', 'S']);
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).take(200).collect();
    words
        .array_windows()
        .rev()
        .filter(|two| two.iter().all(|it| is_singular(it)))
        .find_map(|&two| order(two))
}

/// A heading of two columns that does not say which is x.
fn unclear_heading<'a>(table: &Table<'a>) -> Option<&'a str> {
    let first_row = table.rows.first().filter(|row| !has_digit(row));
    let line = first_row.or(table.touching.first().filter(|it| table.above.contains(it)))?;
    let row = table.rows.last()?;
    let mut delimiters = DELIMITERS.iter().filter(|&&it| row.contains(it));
    let is_split =
        delimiters.any(|&it| line.split(it).filter(|label| !is_blank(label)).count() == 2);
    (is_split || first_row.is_some() && words(line).count() == 2).then_some(line.trim())
}

fn has_digit(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

pub fn order(labels: [&str; 2]) -> Option<Axis> {
    let (first, second) = (axis(labels[0])?, axis(labels[1])?);
    (first != second).then_some(first)
}

pub fn axis(label: &str) -> Option<Axis> {
    let label = label.to_ascii_lowercase();
    let core = AFFIXES.iter().find_map(|it| label.strip_prefix(it).or(label.strip_suffix(it)));
    match core.unwrap_or(&label).trim_matches('_') {
        "x" | "c" | "col" | "column" | "cols" | "columns" | "spalte" | "colonne" | "columna" => {
            Some(Axis::X)
        }
        "y" | "r" | "row" | "rows" | "line" | "zeile" | "ligne" | "fila" => Some(Axis::Y),
        _ => None,
    }
}

pub fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c| is_separator(c) || c == '=' || c == ':').filter(|word| !word.is_empty())
}
