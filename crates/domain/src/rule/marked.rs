//! A two-state rule with further states that record, label or steer what it does.

use std::fmt;

use super::map::HexOrder;
use super::neighbourhood::{Nearest, Neighbourhood};
use super::style::Style;
use super::two_state::TwoStateRule;
use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    /// Trails, marked cells and walls. The odd states are alive.
    History,
    /// History, with labels and with kinds of live cell that pass their kind on.
    Super,
    /// Fixtures that force births and deaths, or stand in for live cells.
    Investigator,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    as_written: TwoStateRule,
    /// Without B0.
    base: TwoStateRule,
    neighbourhood: Neighbourhood,
    marks: Marks,
}

const WALL: u8 = Marks::WALL.0;

impl Marked {
    /// Absent if the background would flash, which marks cannot follow.
    #[must_use]
    pub fn new(rule: TwoStateRule, marks: Marks) -> Option<Self> {
        let [base] = rule.stored_phases().try_into().ok()?;
        Some(Self { neighbourhood: rule.neighbourhood(), as_written: rule, base, marks })
    }

    /// The rule that the live cells follow.
    #[must_use]
    pub fn base(&self) -> &TwoStateRule {
        &self.base
    }

    #[must_use]
    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub(super) fn as_written(&self) -> &TwoStateRule {
        &self.as_written
    }

    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        match self.marks {
            Marks::History | Marks::Super => self.next_in_super(nearest),
            Marks::Investigator => self.next_in_investigator(nearest),
        }
    }

    /// History is the states of Super up to the wall.
    fn next_in_super(&self, nearest: Nearest) -> u8 {
        let (state, neighbours) = (nearest[4], self.neighbourhood.among(nearest));
        let beside = |wanted: u8| neighbours.clone().any(|it| it == wanted);
        let live_kinds =
            neighbours.clone().filter(|&it| is_odd(it)).fold(0u32, |all, it| all | 1 << (it % 32));
        let lives = self.base.lives_among(nearest, is_odd);
        match state {
            WALL => WALL,
            7 | 8 | 13.. if beside(WALL) => 0,
            _ if is_odd(state) && lives && !beside(WALL) => state,
            5 => 4,
            1 | 3 | 7 | 9 | 11 => state + 1,
            _ if is_odd(state) => 0,
            4 | 8 if lives => state - 1,
            _ if lives => inherited(live_kinds),
            14 => 0,
            16 if live_kinds != 0 || beside(14) => 14,
            18 if beside(22) => 22,
            20 if beside(18) => 18,
            22 if beside(20) => 20,
            24 if live_kinds != 0 || beside(14) || beside(18) => 18,
            _ => state,
        }
    }

    fn next_in_investigator(&self, nearest: Nearest) -> u8 {
        let (state, neighbours) = (nearest[4], self.neighbourhood.among(nearest));
        let beside = |wanted: &[u8]| neighbours.clone().any(|it| wanted.contains(&it));
        let counts = |other: u8| match other {
            1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16 => true,
            17 | 19 => state == 0,
            18 | 20 => state == 1,
            _ => false,
        };
        match state {
            6 | 10 | 12 | 19 => state + 1,
            7 | 11 | 13 | 20 => state - 1,
            2.. => state,
            1 if beside(&[2, 3, 6, 7, 14, 16]) => 0,
            0 if beside(&[8, 9, 12, 13, 14]) => 1,
            0 if beside(&[15, 16]) && !beside(&[1]) => 0,
            _ => self.base.lives_among(nearest, counts).into(),
        }
    }
}

fn is_odd(state: u8) -> bool {
    state % 2 == 1
}

/// The state of a cell that is born among these kinds of live cell, a bit each.
fn inherited(kinds: u32) -> u8 {
    let highest = kinds.checked_ilog2().map_or(0, |state| state.to_le_bytes()[0]);
    match (highest, kinds & !(1 << highest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest,
        (7.., _) if (kinds & !(1 << 7)).trailing_zeros() >= 13 => 13,
        _ => 1,
    }
}

impl Marks {
    /// The one state of History and Super that changes what lives: it kills its neighbours.
    pub const WALL: Cell = Cell(6);

    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    #[must_use]
    pub fn states(self) -> usize {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn style(self) -> Style {
        let all = if self == Self::Investigator { &INVESTIGATOR[..] } else { &SUPER[..] };
        Style::listed("dead", all.iter().copied().take(self.states() - 1))
    }
}

const SUPER: [(&str, u32); 25] = [
    ("alive", 0x00_ff00),
    ("trail", 0x00_0080),
    ("marked, alive", 0xd8_ffd8),
    ("marked, dead", 0xff_0000),
    ("start, alive", 0xff_ff00),
    ("wall", 0x60_6060),
    ("second mark, alive", 0xff_80c0),
    ("second mark, dead", 0x80_0040),
    ("orange, alive", 0xff_a030),
    ("orange trail", 0x60_3000),
    ("cyan, alive", 0x30_e0ff),
    ("cyan trail", 0x00_4858),
    ("alive without a trail", 0x70_d070),
    ("vanishing label", 0x80_8040),
    ("violet, alive", 0xb0_70ff),
    ("label that vanishes when touched", 0xb0_b060),
    ("blue, alive", 0x50_80ff),
    ("cycling label 1", 0xa0_5050),
    ("pink, alive", 0xff_90a0),
    ("cycling label 2", 0x50_a050),
    ("teal, alive", 0x20_c0a0),
    ("cycling label 3", 0x50_50a0),
    ("gold, alive", 0xe0_c020),
    ("label that cycles when touched", 0xa0_a0a0),
    ("white, alive", 0xff_ffff),
];

const INVESTIGATOR: [(&str, u32); 20] = [
    ("alive", 0x00_e060),
    ("kills, counts as alive", 0xff_4040),
    ("kills, counts as dead", 0x90_1818),
    ("counts as alive", 0xe0_e0e0),
    ("counts as dead", 0x60_6060),
    ("kills, blinking, on", 0xff_9040),
    ("kills, blinking, off", 0x90_4810),
    ("gives birth, counts as alive", 0x50_a0ff),
    ("gives birth, counts as dead", 0x18_4890),
    ("blinking, on", 0xff_ff80),
    ("blinking, off", 0x80_8020),
    ("gives birth, blinking, on", 0x60_f0f0),
    ("gives birth, blinking, off", 0x10_7878),
    ("flips its neighbours", 0xff_50ff),
    ("counts as alive beside a live cell", 0xc0_ffb0),
    ("kills, counts as alive beside a live cell", 0xff_b0b0),
    ("counts as alive for births", 0xb0_90ff),
    ("counts as alive for survival", 0x60_40b0),
    ("blinking, counts for births", 0xd0_b080),
    ("blinking, counts for survival", 0x80_6030),
];

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.as_written.text(HexOrder::Reading);
        write!(f, "{}{}", if text == "B3/S23" { "Life" } else { &text }, self.marks.suffix())
    }
}
