//! MAP rules: the whole table, in base64.

use super::neighbourhood::{CENTRE, E, N, NE, NW, Neighbourhood, S, SE, SW, W};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Golly orders the cells of a hexagonal table one way in two-state rules, and another in the rest.
#[derive(Clone, Copy)]
pub enum HexOrder {
    TwoState,
    Reading,
}

/// The cells that make a table's index, from its highest bit.
fn cells(neighbourhood: Neighbourhood, order: HexOrder) -> &'static [usize] {
    match (neighbourhood, order) {
        (Neighbourhood::Hexagonal, HexOrder::TwoState) => &[S, SE, W, CENTRE, E, NW, N],
        (Neighbourhood::Hexagonal, HexOrder::Reading) => &[NW, N, W, CENTRE, E, S, SE],
        (Neighbourhood::VonNeumann, _) => &[N, W, CENTRE, E, S],
        _ => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
    }
}

/// Reads what follows `MAP`.
pub fn parse(data: &str, order: HexOrder) -> Option<(impl Fn(usize) -> bool, Neighbourhood)> {
    let digits = data.trim_end_matches('=').bytes();
    let digits: Vec<usize> = digits
        .map(|symbol| BASE64.iter().position(|&digit| digit == symbol))
        .collect::<Option<_>>()?;
    let neighbourhood = [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]
        .into_iter()
        .find(|&it| length(it) == digits.len())?;
    let lives = move |index: usize| {
        let cells = cells(neighbourhood, order).iter();
        let entry = cells.fold(0, |entry, cell| entry << 1 | usize::from(index & cell != 0));
        digits[entry / 6] >> (5 - entry % 6) & 1 == 1
    };
    Some((lives, neighbourhood))
}

/// What follows `MAP`.
pub fn data(
    lives: &dyn Fn(usize) -> bool,
    neighbourhood: Neighbourhood,
    order: HexOrder,
) -> String {
    let cells = cells(neighbourhood, order);
    let lives = |entry: usize| {
        let live = cells.iter().rev().enumerate().filter(|(bit, _)| entry >> bit & 1 == 1);
        entry < 1 << cells.len() && lives(live.map(|(_, cell)| cell).sum())
    };
    let digit = |place: usize| {
        (0..6).fold(0, |digit, bit| digit << 1 | usize::from(lives(6 * place + bit)))
    };
    (0..length(neighbourhood)).map(|place| char::from(BASE64[digit(place)])).collect()
}

fn length(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.ring().len()).div_ceil(6)
}
