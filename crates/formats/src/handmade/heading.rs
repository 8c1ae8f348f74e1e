//! The lines around a grid that are too short to be prose: sizes, titles and underlines.

use super::symbols::is_live_mark;
use super::{is_blank, is_separator};
use crate::error::Fault;

/// A heading has at most this many lines.
const MAX_LINES: usize = 4;

/// What a size line may call a side, besides `x`.
const SIDES: [&str; 6] = ["y", "w", "h", "rows", "cols", "columns"];

/// Takes them off the rows, and returns the lines that give the size.
pub fn remove<'a>(rows: &mut Vec<&'a str>) -> Vec<&'a str> {
    if let [first, middle @ .., last] = &rows[..]
        && first == last
        && !first.contains(char::is_alphanumeric)
        && is_foreign(first, middle)
        && middle.iter().any(|row| row.contains(['.', '0']))
    {
        *rows = middle.to_vec();
    }
    let mut sizes = Vec::new();
    for _ in 0..MAX_LINES {
        let [first, rest @ ..] = &rows[..] else { break };
        if rest.is_empty() {
            break;
        } else if is_size(first, rest) {
            sizes.push(*first);
        } else if !is_blank(first) && !is_foreign(first, rest) {
            break;
        }
        rows.remove(0);
    }
    if let [rest @ .., last] = &rows[..]
        && !last.contains(char::is_alphanumeric)
        && is_foreign(last, rest)
    {
        rows.pop();
    }
    rows.truncate(rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1));
    sizes
}

/// Whether the first row is one symbol repeated, and of another length than the rest, which spell
/// out their dead cells and so are all of one length.
pub fn is_underline(rows: &[&str]) -> bool {
    let [first, second, rest @ ..] = rows else { return false };
    let length = |row: &str| row.trim().chars().count();
    let last = |row: &str| row.trim().chars().next_back();
    first.trim().chars().all(|c| Some(c) == last(first) && c.is_ascii_punctuation())
        && length(first) != length(second)
        && rest.iter().all(|row| length(row) == length(second))
        && rest.iter().any(|row| last(row) != last(second))
}

/// Fails unless the size lines fit the grid, whichever way round they are. A grid that leaves
/// out dead cells may be smaller.
pub fn check_size(sizes: &[&str], [width, height]: [usize; 2], is_full: bool) -> Result<(), Fault> {
    let fits = |stated: usize, found: usize| stated == found || !is_full && stated > found;
    let agrees = match sizes.iter().filter_map(|line| numbers(line)).flatten().collect::<Vec<_>>()[..]
    {
        [] => true,
        [side] => fits(side, width) || fits(side, height),
        [one, other, ..] => {
            fits(one, width) && fits(other, height) || fits(other, width) && fits(one, height)
        }
    };
    if agrees {
        return Ok(());
    }
    let problem =
        format!("this looks like a size, but the grid has {width} columns and {height} rows");
    Err(Fault::new(problem, "Check that the grid is whole, or remove this line.")
        .at(sizes[0].trim()))
}

fn is_size(line: &str, below: &[&str]) -> bool {
    let Some(numbers) = numbers(line) else { return false };
    let height = below.iter().filter(|row| !is_blank(row)).count();
    // `10 10` is a size above ten rows or above dots, and otherwise may be a row of bits.
    line.contains(|c: char| "23456789=".contains(c) || c.is_alphabetic() && !"xX".contains(c))
        || numbers.iter().all(|&number| number >= 10)
            && (numbers.contains(&height) && below[0].trim().len() > line.trim().len()
                || !below.iter().any(|row| row.contains(['0', '1'])) && !line.contains('x'))
}

/// One or two numbers, as in `6`, `6 8`, `8x6` or `rows: 6, cols: 8`.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let is_label = |word: &str| SIDES.iter().any(|label| label.eq_ignore_ascii_case(word));
    let words = line.split(|c| is_separator(c) || "xX×=:".contains(c));
    let words = words.filter(|word| !word.is_empty() && !is_label(word));
    let numbers: Vec<usize> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}

/// Whether a line has labels or an underline, and no symbol of the other rows.
fn is_foreign(line: &str, others: &[&str]) -> bool {
    let mut symbols: Vec<char> = line.chars().filter(|&c| !is_separator(c)).take(256).collect();
    symbols.dedup();
    let is_labels = symbols.first().is_some_and(|first| first.is_alphabetic())
        && !symbols.iter().all(|&c| is_live_mark(c))
        && !line.split(is_separator).any(|word| word.parse::<f64>().is_ok());
    let is_underline = matches!(symbols[..], ['=' | '-' | '_' | '~']);
    let is_shared = |symbol: char| others.iter().any(|row| row.contains(symbol));
    // Digits may be part of a label, such as `c1`.
    (is_labels || is_underline)
        && !symbols.iter().any(|&symbol| !symbol.is_ascii_digit() && is_shared(symbol))
        && others.iter().any(|row| row.contains(is_live_mark))
}
