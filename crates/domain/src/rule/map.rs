//! MAP rules: the whole table, in base64.

use super::Rule;
use super::neighbourhood::Neighbourhood;
use super::notation::Notation;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Reads what follows `MAP`.
pub fn parse(data: &str) -> Option<Rule> {
    let digits = data.trim_end_matches('=').bytes();
    let digits: Vec<usize> = digits
        .map(|symbol| BASE64.iter().position(|&digit| digit == symbol))
        .collect::<Option<_>>()?;
    let neighbourhood = Neighbourhood::ALL.into_iter().find(|&it| length(it) == digits.len())?;
    let rule = Rule::from_fn(|index| {
        let cells = neighbourhood.cells().iter();
        let entry = cells.fold(0, |entry, cell| entry << 1 | usize::from(index & cell != 0));
        digits[entry / 6] >> (5 - entry % 6) & 1 == 1
    });
    Some(Rule { notation: Notation::Map(neighbourhood), ..rule })
}

/// What follows `MAP`.
pub fn data(rule: &Rule, neighbourhood: Neighbourhood) -> String {
    let cells = neighbourhood.cells();
    let lives = |entry: usize| {
        let live = cells.iter().rev().enumerate().filter(|(bit, _)| entry >> bit & 1 == 1);
        entry < 1 << cells.len() && rule.lives(live.map(|(_, cell)| cell).sum())
    };
    let digit = |place: usize| {
        (0..6).fold(0, |digit, bit| digit << 1 | usize::from(lives(6 * place + bit)))
    };
    (0..length(neighbourhood)).map(|place| char::from(BASE64[digit(place)])).collect()
}

fn length(neighbourhood: Neighbourhood) -> usize {
    (1usize << neighbourhood.cells().len()).div_ceil(6)
}
