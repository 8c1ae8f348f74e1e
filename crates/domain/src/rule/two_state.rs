//! Two-state rules of the nearest neighbours.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::birth_survival::{self, Halves};
use super::map::{self, HexOrder};
use super::neighbourhood::{CENTRE, N, NE, NEIGHBOURHOODS, NW, Nearest, Neighbourhood};
use super::phase::Phase;
use crate::Orientation;

/// The next state of a cell for each 3x3 neighbourhood.
///
/// A neighbourhood's index holds its cells in reading order, from the highest bit down:
/// NW N NE W C E SW S SE. Two rules are equal when their tables are, however they were written.
#[derive(Clone, Debug)]
pub struct TwoStateRule {
    table: [u64; NEIGHBOURHOODS / 64],
    notation: Notation,
}

/// How a rule was written, and so how it is written again.
#[derive(Clone, Copy, Debug)]
enum Notation {
    BirthSurvival(Neighbourhood),
    Map(Neighbourhood),
    Wolfram(u8),
}

/// The neighbour counts of a B/S rule: bit n stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    /// Conway's B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

/// A word of a table is all that can lie under one top row. These are its bits for each count of
/// neighbours in the two lower rows, around a dead cell and around a live one.
const LOWER_ROWS: [[u64; 2]; 6] = {
    let (mut words, mut index) = ([[0; 2]; 6], 0);
    while index < 64 {
        words[(index & !CENTRE).count_ones() as usize][index / CENTRE % 2] |= 1 << index;
        index += 1;
    }
    words
};

impl TwoStateRule {
    /// Conway's B3/S23.
    #[must_use]
    pub fn life() -> Self {
        Self::totalistic(Counts::LIFE)
    }

    /// The rule that only counts a cell's eight neighbours.
    #[must_use]
    pub fn totalistic(counts: Counts) -> Self {
        let mut table = [0; NEIGHBOURHOODS / 64];
        for (above, word) in (0u32..).zip(&mut table) {
            let [birth, survival] =
                [counts.birth, counts.survival].map(|it| it >> above.count_ones());
            for (count, [dead, alive]) in LOWER_ROWS.into_iter().enumerate() {
                *word |= (dead * u64::from(birth >> count & 1))
                    | (alive * u64::from(survival >> count & 1));
            }
        }
        Self { table, notation: Notation::BirthSurvival(Neighbourhood::Moore) }
    }

    /// The rule under which the neighbourhood with each index gives a live cell if `lives` says so.
    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut table = [0; NEIGHBOURHOODS / 64];
        for index in (0..NEIGHBOURHOODS).filter(|&index| lives(index)) {
            table[index / 64] |= 1 << (index % 64);
        }
        Self { table, notation: Notation::BirthSurvival(Neighbourhood::Moore) }
    }

    /// Whether the neighbourhood with this index gives a live cell.
    #[must_use]
    pub fn lives(&self, index: usize) -> bool {
        self.table[index / 64] >> (index % 64) & 1 == 1
    }

    /// Whether the middle one of nine cells lives, where `is_alive` says which states count.
    pub(super) fn lives_among(&self, nearest: Nearest, is_alive: impl Fn(u8) -> bool) -> bool {
        self.lives(nearest.iter().fold(0, |index, &it| index << 1 | usize::from(is_alive(it))))
    }

    /// The neighbourhood that the rule was written for.
    #[must_use]
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.notation {
            Notation::BirthSurvival(neighbourhood) | Notation::Map(neighbourhood) => neighbourhood,
            Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// The orientations of its lattice in which a pattern behaves the same.
    #[must_use]
    pub fn orientations(&self) -> Vec<Orientation> {
        let (neighbourhood, only_counts) = (self.neighbourhood(), self.counts().is_some());
        let seen = neighbourhood.mask() | CENTRE;
        let keeps = |to: &Orientation| {
            let mut indices = (0..NEIGHBOURHOODS).filter(|index| index & !seen == 0);
            only_counts || indices.all(|it| self.lives(to.apply_to_index(it)) == self.lives(it))
        };
        neighbourhood.lattice().orientations().filter(keeps).collect()
    }

    /// The same rule, to be written by birth and survival in a neighbourhood that holds its own.
    pub(super) fn counted_in(self, neighbourhood: Neighbourhood) -> Self {
        Self { notation: Notation::BirthSurvival(neighbourhood), ..self }
    }

    /// Reads birth and survival from lower-case text without spaces, or says what is wrong.
    pub(super) fn from_halves(text: &str) -> Result<Self, String> {
        let (lives, neighbourhood) = birth_survival::parse(text)?;
        Ok(Self::from_fn(lives).counted_in(neighbourhood))
    }

    /// Reads what follows `MAP`.
    pub(super) fn from_map(data: &str, order: HexOrder) -> Option<Self> {
        let (lives, neighbourhood) = map::parse(data, order)?;
        Some(Self { notation: Notation::Map(neighbourhood), ..Self::from_fn(lives) })
    }

    /// Wolfram's rule of a row of cells. Live cells stay, so each new row appears under the last.
    pub(super) fn wolfram(number: u8) -> Self {
        let lives =
            |index| index & CENTRE != 0 || number >> ((index & (NW | N | NE)) / NE) & 1 == 1;
        Self { notation: Notation::Wolfram(number), ..Self::from_fn(lives) }
    }

    /// Birth and survival, unless the rule is written as a MAP.
    pub(super) fn halves(&self) -> Option<Halves> {
        let Notation::BirthSurvival(neighbourhood) = self.notation else { return None };
        // Most rules only count, and sorting their neighbourhoods by letter takes far longer.
        if let (Some(counts), Neighbourhood::Moore) = (self.counts(), neighbourhood) {
            let digits = |set: u16| ('0'..='8').zip(0..).filter(move |(_, n)| set >> n & 1 == 1);
            let half = |set| digits(set).map(|(digit, _)| digit).collect();
            return Some(Halves { birth: half(counts.birth), survival: half(counts.survival) });
        }
        birth_survival::halves_of(&|index| self.lives(index), neighbourhood)
    }

    /// The canonical form.
    pub(super) fn text(&self, order: HexOrder) -> String {
        let neighbourhood = self.neighbourhood();
        match (self.halves(), self.notation) {
            (_, Notation::Wolfram(number)) => format!("W{number}"),
            (Some(Halves { birth, survival }), _) => {
                format!("B{birth}/S{survival}{}", neighbourhood.suffix())
            }
            _ => format!("MAP{}", map::data(&|index| self.lives(index), neighbourhood, order)),
        }
    }

    /// The birth and survival counts, if the count of the eight neighbours is all that matters.
    #[must_use]
    pub fn counts(&self) -> Option<Counts> {
        let counts_for = |centre: usize| {
            (0..=8).fold(0, |counts, n| {
                let ring = (1 << n) - 1;
                counts | u16::from(self.lives((ring & 0xf0) << 1 | centre | ring & 0x0f)) << n
            })
        };
        let counts = Counts { birth: counts_for(0), survival: counts_for(CENTRE) };
        (Self::totalistic(counts).table == self.table).then_some(counts)
    }

    /// Whether the empty background flashes: on in odd generations, off in even ones.
    #[must_use]
    pub fn strobes(&self) -> bool {
        self.lives(0) && !self.lives(NEIGHBOURHOODS - 1)
    }

    /// The phase of generation zero.
    #[must_use]
    pub fn first_phase(&self) -> Phase {
        Phase::first(1 + usize::from(self.strobes()))
    }

    /// The rule that the stored cells follow from each [`Phase`].
    ///
    /// Under a B0 rule the infinite background comes alive, so what is stored, shown and counted
    /// is the cells that differ from it. No rule returned gives birth out of nothing, and
    /// without B0 there is only this one.
    #[must_use]
    pub fn stored_phases(&self) -> Vec<Self> {
        let flipped = |index: usize| index ^ (NEIGHBOURHOODS - 1);
        if self.strobes() {
            vec![
                Self::from_fn(|index| !self.lives(index)),
                Self::from_fn(|index| self.lives(flipped(index))),
            ]
        } else if self.lives(0) {
            let reversed = Self::from_fn(|index| !self.lives(flipped(index)));
            vec![Self { notation: self.notation, ..reversed }]
        } else {
            vec![self.clone()]
        }
    }
}

impl Default for TwoStateRule {
    fn default() -> Self {
        Self::life()
    }
}

impl fmt::Display for TwoStateRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(HexOrder::TwoState))
    }
}

impl PartialEq for TwoStateRule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
    }
}

impl Eq for TwoStateRule {}

impl Hash for TwoStateRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.table.hash(state);
    }
}
