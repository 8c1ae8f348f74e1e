//! The numbers that stand above a grid.

use crate::error::Fault;
use crate::syntax::fields::{is_blank, is_punctuation};

/// What a size line may call a side, besides `x`.
const SIDES: [&str; 6] = ["y", "w", "h", "rows", "cols", "columns"];

/// Fails unless the size lines fit the grid, whichever way round they are. A grid that leaves
/// out dead cells may be smaller.
pub fn check(sizes: &[&str], [width, height]: [usize; 2], is_full: bool) -> Result<(), Fault> {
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

pub fn is_size(line: &str, below: &[&str]) -> bool {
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
    let words = line.split(|c| is_punctuation(c) || "xX×=:".contains(c));
    let words = words.filter(|word| !word.is_empty() && !is_label(word));
    let numbers: Vec<usize> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}
