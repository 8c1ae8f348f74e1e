//! Whole numbers in files, held to their limits.

use std::borrow::Cow;
use std::str::FromStr;

use itertools::Itertools;
use life_domain::Coordinates;
use life_domain::limits::MAX_DIGITS;

use super::fields;
use crate::error::{Fault, clipped};
use crate::limits::MAX_DISTANCE;

/// A number of any size up to the limit on digits.
pub fn big<T: FromStr>(text: &str) -> Result<T, Fault> {
    // A position as deep as the deepest tree has a few more digits than a count.
    if text.len() > 2 * MAX_DIGITS {
        let problem = format!("a number has more than {} digits", 2 * MAX_DIGITS);
        return Err(Fault::past_limit(problem, "Check the file for damage.").at(text));
    }
    text.parse().map_err(|_| not_a_number(text))
}

/// Whether the text is a whole number, as a person or a spreadsheet writes one.
pub fn is_integer(text: &str) -> bool {
    let digits = sign_and_digits(text).1;
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// How many of the fields are whole numbers.
pub fn count<'a>(fields: impl Iterator<Item = &'a str>) -> usize {
    fields.filter(|field| is_integer(field)).count()
}

/// Whether a row is two whole numbers, however they are set off.
pub fn is_pair(row: &str) -> bool {
    fields::words(row).take(3).count() == 2 && fields::words(row).all(is_integer)
}

/// One coordinate of a cell.
pub fn coordinate(text: &str) -> Result<i64, Fault> {
    let (sign, digits) = sign_and_digits(text);
    if !is_integer(text) {
        return Err(not_a_number(text));
    }
    let signed = digits.parse::<i128>().ok().and_then(|it| i64::try_from(sign * it).ok());
    signed.ok_or_else(|| too_far("2^63").at(text))
}

/// The top-left cell of a block, which leaves room for the block.
pub fn corner(text: &str) -> Result<Coordinates, Fault> {
    let at = pair(text)?;
    let distance = at.x.unsigned_abs().max(at.y.unsigned_abs());
    within_reach(Some(distance)).map(|_| at).map_err(|fault| fault.at(text))
}

/// An `x y` pair.
pub fn pair(text: &str) -> Result<Coordinates, Fault> {
    let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (x, y) = words.collect_tuple().ok_or_else(|| not_a_pair(text))?;
    Ok(Coordinates::new(coordinate(x)?, coordinate(y)?))
}

/// The length of a run or the place that it reaches, unless that is past the limit.
pub fn within_reach(distance: Option<u64>) -> Result<u64, Fault> {
    distance.filter(|&distance| distance <= MAX_DISTANCE).ok_or_else(|| too_far("2^60"))
}

pub fn not_a_pair(text: &str) -> Fault {
    Fault::new("expected two numbers, x and y", "Give one pair a line, as in `3 -1`.").at(text)
}

/// The digits may be any text, if it is no whole number.
fn sign_and_digits(text: &str) -> (i128, Cow<'_, str>) {
    let (sign, number) = match text.strip_prefix(['-', '−', '–']) {
        Some(number) => (-1, number),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    (sign, whole_part(number).unwrap_or(number.into()))
}

/// The digits of a whole number that is written as `12.`, `12.00` or `1.200e+01`.
fn whole_part(number: &str) -> Option<Cow<'_, str>> {
    let (units, fraction) = number.split_once('.').filter(|(units, _)| !units.is_empty())?;
    let is_zero = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    let Some((fraction, exponent)) = fraction.split_once(['e', 'E']) else {
        // Three zeros could be a thousand, written the German way.
        return (is_zero(fraction) && fraction.len() != 3).then_some(units.into());
    };
    // An exponent beyond the digits given means that the number was rounded.
    let (moved, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    is_zero(rest).then(|| format!("{units}{moved}").into())
}

fn not_a_number(text: &str) -> Fault {
    let problem = format!("expected a whole number, not `{}`", clipped(text));
    Fault::new(problem, "Write it in plain digits.").at(text)
}

fn too_far(limit: &str) -> Fault {
    Fault::past_limit(
        format!("this reaches more than {limit} cells from the origin"),
        "Check the number. Only a macrocell (.mc) file holds a pattern that large.",
    )
}
