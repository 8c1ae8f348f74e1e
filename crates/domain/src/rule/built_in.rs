//! The named rules that need no file. Their states have the numbers that Golly's have.

use super::icons::{Icons, facing};
use super::named::{NamedRule, Transitions};
use super::names::plain;
use super::neighbourhood::Neighbourhood;
use super::style::Style;
use super::table::{StateSet, Symmetry, Table, TableTooLarge};
use super::von_neumann::Variant;

pub const NAMES: [&str; 6] =
    ["WireWorld", "Langtons-Ant", "Langtons-Loops", "JvN29", "Nobili32", "Hutton32"];

const UNTURNED: Symmetry = Symmetry::Turns { count: 1, mirrored: false };

/// The built-in rule of this name, in any case and with any spacing.
#[must_use]
pub fn built_in(name: &str) -> Option<NamedRule> {
    let von_neumann = |variant: Variant| Ok((Transitions::VonNeumann(variant), variant.style()));
    let (index, definition) = match plain(name).as_str() {
        "wireworld" => (0, wire_world()),
        "langtonsant" => (1, langtons_ant()),
        "langtonsloops" | "langtonsloop" => (2, langtons_loops()),
        "jvn29" => (3, von_neumann(Variant::JvN29)),
        "nobili32" | "jvn32" => (4, von_neumann(Variant::Nobili32)),
        "hutton32" | "modjvn32" => (5, von_neumann(Variant::Hutton32)),
        _ => return None,
    };
    let (transitions, style) = definition.ok()?;
    Some(NamedRule::new(NAMES[index], transitions)?.restyled(style))
}

type Definition = Result<(Transitions, Style), TableTooLarge>;

fn any_of<const N: usize>(states: [u8; N]) -> StateSet {
    states.into_iter().collect()
}

/// Brian Silverman's rule: an electron's head becomes its tail and then wire, and wire becomes a
/// head beside one or two heads.
fn wire_world() -> Definition {
    let [head, tail, wire] = [1, 2, 3];
    let mut table = Table::new(4, Neighbourhood::Moore);
    for (centre, heads, result) in
        [(head, 0, tail), (tail, 0, wire), (wire, 1, head), (wire, 2, head)]
    {
        let others = if heads == 0 { (0..4).collect() } else { any_of([0, tail, wire]) };
        let mut cells = [others; 9];
        cells[0] = any_of([centre]);
        cells[1..=heads].fill(any_of([head]));
        table.add(&cells, result, Symmetry::Permute)?;
    }
    let live = [("electron head", 0x40_a0ff), ("electron tail", 0xff_ffff), ("wire", 0xe0_8020)];
    Ok((Transitions::Table(table), Style::listed("empty", live)))
}

/// Christopher Langton's ant turns right on an empty cell and left on a painted one, flips the
/// cell, and steps forward. States 2 to 5 are an ant on an empty cell that faces north, east,
/// south or west, and 6 to 9 the same on a painted one.
fn langtons_ant() -> Definition {
    // By the paint that a cell will have once any ant on it has left.
    let left_behind = [any_of([0, 6, 7, 8, 9]), any_of([1, 2, 3, 4, 5])];
    let mut table = Table::new(10, Neighbourhood::VonNeumann);
    for (paint, centre) in (0..).zip(left_behind) {
        let mut around = [(0..10).collect(); 5];
        around[0] = centre;
        // Ants that meet on a cell vanish.
        let arriving = |side: u8| [2 + (side + 1) % 4, 6 + (side + 3) % 4];
        for side in 0..4 {
            let mut cells = around;
            for (other, cell) in (0..).zip(&mut cells[1..]) {
                *cell =
                    (0..10).filter(|it| arriving(other).contains(it) == (other == side)).collect();
            }
            table.add(&cells, 2 + 4 * paint + (side + 2) % 4, UNTURNED)?;
        }
        table.add(&around, paint, UNTURNED)?;
    }
    let ants =
        [("ant", 0xff_4040), ("ant on paint", 0xff_a040)].into_iter().flat_map(|(ant, colour)| {
            ["north", "east", "south", "west"].map(|to| (format!("{ant}, facing {to}"), colour))
        });
    let live = [("painted".to_owned(), 0xb0_b8c0)].into_iter().chain(ants);
    let icons = Icons::drawn(9, |state, x, y| {
        // An ant's states turn clockwise from north.
        let (ahead, aside) = facing(11 - state, x, y);
        state == 1 || aside < (1.0 - ahead) / 2.0
    });
    Ok((Transitions::Table(table), Style { icons, ..Style::listed("empty", live) }))
}

/// The transitions of Christopher Langton's self-reproducing loop (1984) that change a cell. The
/// digits are the centre, the north, east, south and west neighbours, and the result.
const LOOP_TRANSITIONS: &str = "
    000012 000063 000071 000112 000122 000132 000212 000262 000272 000525 000622 000722 001022
    002125 002322 005222 012321 012421 012525 012621 012721 012751 014221 014321 014421 014721
    016251 017221 017255 017521 017621 017721 025271 100077 100244 100277 101244 101277 102026
    102244 102263 102277 102327 102424 102626 102644 102677 102710 102727 105427 111244 111277
    111522 112244 112277 112424 112727 122244 122277 122434 122547 123244 123277 124255 124267
    125275 200071 200250 200326 200423 200517 200575 202073 202321 202520 203216 203226 205521
    205725 211261 300022 300041 300076 300421 300622 301021 301220 302511 401120 401220 401250
    402120 402221 402326 402520 403221 500022 500232 500272 500520 502022 502122 502152 502220
    502244 502722 512122 512220 512422 512722 600011 600021 602120 612125 612131 612225 701120
    701220 701250 702120 702221 702251 702321 702525 702720";

fn langtons_loops() -> Definition {
    let mut table = Table::new(8, Neighbourhood::VonNeumann);
    for digits in LOOP_TRANSITIONS.split_whitespace().map(str::as_bytes) {
        let cells: Vec<_> = digits[..5].iter().map(|digit| any_of([digit - b'0'])).collect();
        table.add(&cells, digits[5] - b'0', Symmetry::Turns { count: 4, mirrored: false })?;
    }
    let live = [
        ("core", 0x40_60ff),
        ("sheath", 0xe0_4040),
        ("turning", 0x40_e040),
        ("signal to turn", 0xff_e040),
        ("signal to part", 0xe0_40e0),
        ("signal to sprout", 0xff_ffff),
        ("signal to grow", 0x40_e0e0),
    ];
    Ok((Transitions::Table(table), Style::listed("empty", live)))
}
