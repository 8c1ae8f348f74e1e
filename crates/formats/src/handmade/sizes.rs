//! The numbers above a grid or a list, as courses write them: sizes, counts and generations.

use itertools::Itertools;

use super::entry::Entry;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::fields::{filled, has_digit_above_one, is_among, is_punctuation, words};
use crate::syntax::number;
use crate::{Advice, InputFormat};

/// There are at most this many numbers, and so at most this many lines.
const MAX_NUMBERS: usize = 5;

/// What such a line may call a number, besides `x`.
const LABELS: [&str; 10] = ["y", "w", "h", "n", "m", "g", "rows", "cols", "columns", "by"];

/// The numbers of a line such as `6`, `6 8 100`, `8x6` or `rows: 6, cols: 8`.
pub fn numbers(line: &str) -> Option<Vec<usize>> {
    let words = line.split(|c| is_punctuation(c) || "xX×=:".contains(c));
    let words = words.filter(|word| !word.is_empty() && !is_among(&LABELS, word));
    let numbers: Vec<usize> =
        words.take(MAX_NUMBERS).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (1..MAX_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// How many rows at the top of a grid are such numbers.
pub fn count_above_grid(rows: &[&str]) -> usize {
    let candidates = rows.iter().take(MAX_NUMBERS).take_while(|row| numbers(row).is_some());
    let last = candidates.count().min(rows.len().saturating_sub(1));
    (0..last).rfind(|&at| is_no_row(rows, at)).map_or(0, |at| at + 1)
}

/// Whether a grid that starts with its size ends with a number of generations, or a mark such as
/// `0 0`, that cannot be a row.
pub fn ends_with_number(rows: &[&str]) -> bool {
    let [first, .., row, last] = rows[..] else { return false };
    let is_lone = last.trim().parse::<u32>().is_ok() && last.trim().len() < row.trim().len();
    let is_foreign = || !rows.iter().skip(1).rev().skip(1).any(|row| row.contains(['0', '1']));
    let is_number = is_lone
        && (has_digit_above_one(last) || row.contains(' ') && last.trim().len() > 1)
        || is_foreign();
    has_digit_above_one(first) && numbers(first).and(numbers(last)).is_some() && is_number
}

fn is_no_row(rows: &[&str], at: usize) -> bool {
    let line = rows[at];
    let below: Vec<&str> = filled(&rows[at + 1..]).collect();
    let Some(next) = below.first() else { return false };
    let numbers = numbers(line).unwrap_or_default();
    let (fields, height) = (words(next).count(), below.len());
    if numbers.len() > 2 && numbers.len() == fields {
        return height > 2 && numbers.contains(&fields) && numbers.contains(&height);
    }
    // `10 10` may be a row of bits, unless the rows below look different.
    let differs = numbers.contains(&height) && next.trim().len() > line.trim().len()
        || fields > numbers.len() && words(next).all(|it| it.len() == 1)
        || !below.iter().any(|row| row.contains(['0', '1'])) && !line.contains('x');
    let may_be_setting = numbers.iter().any(|&number| number >= 10) && !line.starts_with('0')
        || at > 0 && numbers.len() == 1 && has_digit_above_one(rows[0]) && line.trim().len() == 1;
    has_digit_above_one(line)
        || line.contains(|c: char| c == '=' || c.is_alphabetic() && !"xX".contains(c))
        || may_be_setting && differs
}

/// Fails unless two of the numbers are the grid's sides, whichever way round, or they can mean
/// something else. A grid that leaves out dead cells may be smaller than they say.
pub fn check(
    lines: &[&str],
    [width, height]: [usize; 2],
    is_full: bool,
    findings: &mut Findings,
) -> Result<(), Fault> {
    let Some(line) = lines.first().map(|line| line.trim()) else { return Ok(()) };
    let stated: Vec<usize> = lines.iter().filter_map(|line| numbers(line)).flatten().collect();
    let fits = |&side: &usize, found| side == found || !is_full && side > found;
    let has_both =
        stated.iter().permutations(2).any(|it| fits(it[0], width) && fits(it[1], height));
    let has_one = stated.iter().any(|side| fits(side, width) || fits(side, height));
    if has_both || has_one && stated.len() == 1 {
        return Ok(());
    }
    // A lone number as wide as the grid may be a damaged row.
    let is_lone = stated.len() == 1 && line.len() != width && !line.starts_with('0');
    let is_square = !line.contains(char::is_alphabetic)
        && width == height
        && stated.len() == 2
        && (stated[0] == width || lines.len() == 2 && has_one);
    if is_lone || is_square {
        let other = stated.iter().find(|&&number| number != width).unwrap_or(&width);
        findings
            .warn(&format!("the number {other} above the grid is not its size, and was skipped"));
        return Ok(());
    }
    let problem =
        format!("this looks like a size, but the grid has {width} columns and {height} rows");
    Err(Fault::new(problem, "Check that the grid is whole, or remove this line.").at(line))
}

/// Takes off the numbers above a list of pairs, and a `-1` that ends it. A pair goes with them only
/// where the lines around it show that it is no cell.
/// Returns the numbers, unless a count or a label confirms them.
pub fn remove_from_list(rows: &mut Vec<&str>) -> Option<String> {
    let is_entry = |row: &str| Entry::of(row).is_some() || number::is_pair(row);
    if rows.len() > 1 && rows.last().is_some_and(|last| last.trim() == "-1") {
        rows.pop();
    }
    let candidates = rows.iter().take(MAX_NUMBERS).take_while(|row| numbers(row).is_some()).count();
    let is_setting = |row: &str| !is_entry(row) || row.contains("rows");
    let settings = 1 + (0..candidates).rfind(|&at| is_setting(rows[at]))?;
    let (above, list) = rows.split_at(settings);
    if list.is_empty() || !list.iter().all(|row| is_entry(row)) {
        return None;
    }
    let stated: Vec<usize> = above.iter().filter_map(|row| numbers(row)).flatten().collect();
    let has_end_mark = list.last().is_some_and(|row| words(row).all(|it| it == "-1"));
    let counts = [list.len(), list.len() - usize::from(has_end_mark)];
    let count = counts.into_iter().find(|count| stated.contains(count));
    let reach = list.iter().flat_map(|row| words(row)).filter_map(|it| it.parse().ok()).max();
    let holds_list = |row: &&str| numbers(row).into_iter().flatten().max() >= reach;
    // Among rows of 0 and 1, they would be those of a grid two cells wide.
    let are_sizes = reach > Some(1) && above.iter().all(|row| is_setting(row) || holds_list(row));
    if count.is_none() && !are_sizes || stated[0] == 0 || stated.len() > MAX_NUMBERS + 1 {
        return None;
    }
    let is_confirmed = count.is_some() || above[0].contains(char::is_alphabetic);
    let doubt = (!is_confirmed).then(|| clipped(&above.join(", ")));
    *rows = list[..count.unwrap_or(list.len())].into();
    doubt
}

/// Fails on a first pair that may be a size or a count, unless a heading stands right above it, and
/// on a last that may only end the list.
pub fn refuse_doubtful_pairs(
    rows: &[&str],
    entries: &[Entry],
    has_heading: bool,
) -> Result<(), Fault> {
    let doubt = |problem: &str, row: &str| {
        let remedy =
            "Remove it if it is no cell. If it is one, put a line `#Life 1.06` above the list.";
        Err(Fault::new(problem, remedy)
            .advising(Advice::ReadAs(InputFormat::Coordinates))
            .at(row.trim()))
    };
    let parsed = |[x, y]: [&str; 2]| Some([x.parse().ok()?, y.parse().ok()?]);
    let pairs: Vec<[i64; 2]> = entries.iter().filter_map(|it| parsed(it.numbers)).collect();
    let is_apart = |[x, y]: [i64; 2], others: &[[i64; 2]]| {
        others.iter().all(|it| it[0].abs_diff(x).max(it[1].abs_diff(y)) > 2)
    };
    let cells = &pairs[..];
    if let [rest @ .., [x, y]] = cells
        && x == y
        && let Some(&least) = rest.as_flattened().iter().min()
        && (*x < 0 && least >= 0
            || *x == 0 && least > 0 && rest.len() > 2 && is_apart([0, 0], rest))
    {
        return doubt(
            "this last pair could be a cell, or only mark the end of the list",
            rows[rows.len() - 1],
        );
    }
    let [first @ [one, other], rest @ ..] = cells else { return Ok(()) };
    // A second pair that stands alone may give a count and a number of generations.
    let is_alone = |at: usize| is_apart(cells[at], &cells[at + 1..]);
    let rest = &rest[usize::from(rest.len() > 3 && is_alone(0) && is_alone(1))..];
    let holds = |width: i64, height: i64| {
        rest.iter().all(|[x, y]| (0..width).contains(x) && (0..height).contains(y))
    };
    // A size may count from 1, or give the rows first.
    let (wider, higher) = (one.saturating_add(1), other.saturating_add(1));
    let is_count = first.iter().any(|&it| usize::try_from(it) == Ok(rest.len()));
    let may_be_size = holds(*one, *other)
        || is_apart(*first, rest) && (holds(wider, higher) || holds(higher, wider) || is_count);
    if rest.len() > 1 && may_be_size && !has_heading {
        return doubt("this first pair could be a cell, or the size of the grid", rows[0]);
    }
    Ok(())
}
