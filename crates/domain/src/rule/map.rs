//! MAP rules: the whole table, in base64.

use base64::Engine;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use super::neighbourhood::{CENTRE, E, N, NE, NW, Neighbourhood, S, SE, SW, W};

/// Golly ignores the spare bits of the last digit.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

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
    let bytes = BASE64.decode(data.trim_end_matches('=')).ok()?;
    let neighbourhood = [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]
        .into_iter()
        .find(|&it| length(it) == bytes.len())?;
    let lives = move |index: usize| {
        let cells = cells(neighbourhood, order).iter();
        let entry = cells.fold(0, |entry, cell| entry << 1 | usize::from(index & cell != 0));
        bytes[entry / 8] >> (7 - entry % 8) & 1 == 1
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
        lives(live.map(|(_, cell)| cell).sum())
    };
    let byte = |place| (0..8).fold(0, |byte, bit| byte << 1 | u8::from(lives(8 * place + bit)));
    BASE64.encode((0..length(neighbourhood)).map(byte).collect::<Vec<_>>())
}

/// The table's bytes.
fn length(neighbourhood: Neighbourhood) -> usize {
    (2 << neighbourhood.ring().len()) / 8
}
