//! Larger than Life and HROT: a weighted sum over a wide neighbourhood decides birth and survival.

mod catagolue;
mod notation;
mod shapes;
mod triangular;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

pub(super) use catagolue::respelled;
pub(super) use notation::{looks_like_one, parse};
use shapes::Shape;
pub(super) use triangular::parse as parse_triangular;

use super::generations::decayed;
use super::neighbourhood::{CENTRE, Neighbourhood};
use super::two_state::TwoStateRule;
use crate::{Cell, Coordinates, Lattice, Orientation};

/// Some values of the sum, as ranges in rising order that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sums(Vec<RangeInclusive<i64>>);

impl Sums {
    fn new(mut ranges: Vec<RangeInclusive<i64>>) -> Self {
        ranges.retain(|range| !range.is_empty());
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }

    #[must_use]
    pub fn ranges(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    fn contains(&self, sum: i64) -> bool {
        self.0.iter().any(|range| range.contains(&sum))
    }

    fn complement(&self) -> Self {
        let starts = [-FAR].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([FAR]);
        Self::new(starts.zip(ends).map(|(start, end)| start..=end).collect())
    }
}

/// Further from zero than any sum.
const FAR: i64 = 1 << 40;

/// Two are equal when they are the same sum with the same outcomes, however they were written.
#[derive(Clone)]
pub struct RangeRule {
    text: String,
    shape: Shape,
    /// What a cell in each state counts for.
    state_weights: Vec<i64>,
    birth: Sums,
    survival: Sums,
}

impl RangeRule {
    #[must_use]
    pub fn states(&self) -> usize {
        self.state_weights.len()
    }

    #[must_use]
    pub fn reach(&self) -> usize {
        self.shape.reach()
    }

    /// Whether a cell whose coordinates have an odd sum sees its neighbourhood upside down.
    #[must_use]
    pub fn is_triangular(&self) -> bool {
        self.lattice() == Lattice::Triangular
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.shape.lattice
    }

    pub(super) fn is_counted_from_the_plane(&self) -> bool {
        self.shape.is_counted_from_the_plane
    }

    /// Whether its weights look the same in another orientation.
    pub(super) fn keeps(&self, to: Orientation) -> bool {
        let side = 2 * self.reach() + 1;
        let index = |along: i64| {
            self.reach().checked_add_signed(along.try_into().ok()?).filter(|&index| index < side)
        };
        let weight_at = |at: Coordinates| Some(self.weights()[index(at.y)? * side + index(at.x)?]);
        let mut places = self.shape.places();
        places.all(|(at, weight)| {
            weight == 0 || weight_at(to.apply(at)).map(i64::from) == Some(weight)
        })
    }

    /// The weight of each place within reach, in reading order, with the cell itself in the middle.
    #[must_use]
    pub fn weights(&self) -> &[i32] {
        self.shape.weights()
    }

    /// What a cell in each state counts for, before its place's weight.
    #[must_use]
    pub fn state_weights(&self) -> &[i64] {
        &self.state_weights
    }

    /// The sums that bring a dead cell to life.
    #[must_use]
    pub fn birth(&self) -> &Sums {
        &self.birth
    }

    /// The sums that keep a cell in state 1.
    #[must_use]
    pub fn survival(&self) -> &Sums {
        &self.survival
    }

    /// Every sum lies in this range.
    #[must_use]
    pub fn possible_sums(&self) -> RangeInclusive<i64> {
        let heaviest = self.state_weights.iter().copied().max().unwrap_or(0);
        let total = |part: fn(i32) -> i32| {
            heaviest * self.weights().iter().map(|&weight| i64::from(part(weight))).sum::<i64>()
        };
        total(|weight| weight.min(0))..=total(|weight| weight.max(0))
    }

    /// The two-state rule of the nearest neighbours that decides birth and survival, if one does.
    #[must_use]
    pub fn nearest_rule(&self) -> Option<TwoStateRule> {
        let only_live_cells_count =
            self.state_weights[2..].iter().all(|&it| it == self.state_weights[0]);
        if self.reach() > 1 || self.is_triangular() || !only_live_cells_count {
            return None;
        }
        let bit = |at: Coordinates| 1 << (4 - 3 * at.y - at.x);
        let rule = TwoStateRule::from_fn(|index: usize| {
            self.next_cell(Coordinates::default(), |at| Cell::from(index & bit(at) != 0))
                == Cell::ALIVE
        });
        let is_counted_in = |neighbourhood: &Neighbourhood| {
            self.shape.places().all(|(at, weight)| {
                bit(at) == CENTRE || weight == i64::from(neighbourhood.mask() & bit(at) != 0)
            })
        };
        let narrower = [Neighbourhood::VonNeumann, Neighbourhood::Hexagonal];
        let keeps_to_hexagons = self.lattice() == Lattice::Hexagonal
            && [2, 6].iter().all(|&corner| self.weights()[corner] == 0);
        let drawn = keeps_to_hexagons.then_some(Neighbourhood::Hexagonal);
        Some(
            rule.counted_in(drawn.or(narrower.into_iter().find(is_counted_in)).unwrap_or_default()),
        )
    }

    pub(super) fn next_cell(&self, at: Coordinates, seen_at: impl Fn(Coordinates) -> Cell) -> Cell {
        let up = if self.is_triangular() && (at.x + at.y) % 2 != 0 { -1 } else { 1 };
        let neighbours = self.shape.places().filter(|&(_, weight)| weight != 0);
        let sum = neighbours.map(|(Coordinates { x, y }, weight)| {
            let Cell(state) = seen_at(at + Coordinates::new(x, up * y));
            weight * self.state_weights.get(usize::from(state)).unwrap_or(&0)
        });
        let Cell(state) = seen_at(at);
        let lives = if state == 0 { &self.birth } else { &self.survival }.contains(sum.sum());
        Cell(decayed(state, lives, (self.states() - 1).to_le_bytes()[0]))
    }

    /// Whether a cell lives when all that it sees is in its own state, 0 or 1.
    fn lives_among_its_own(&self, state: usize) -> bool {
        let total: i64 = self.weights().iter().copied().map(i64::from).sum();
        [&self.birth, &self.survival][state].contains(total * self.state_weights[state])
    }

    pub(super) fn strobes(&self) -> bool {
        self.lives_among_its_own(0) && !self.lives_among_its_own(1)
    }

    /// As [`TwoStateRule::stored_phases`].
    #[must_use]
    pub fn stored_phases(&self) -> Vec<Self> {
        let negated = |rule: Self| Self {
            birth: rule.birth.complement(),
            survival: rule.survival.complement(),
            ..rule
        };
        let flipped = || Self {
            state_weights: self.state_weights.iter().rev().copied().collect(),
            birth: self.survival.clone(),
            survival: self.birth.clone(),
            ..self.clone()
        };
        if self.strobes() {
            vec![negated(self.clone()), flipped()]
        } else if self.lives_among_its_own(0) {
            vec![negated(flipped())]
        } else {
            vec![self.clone()]
        }
    }
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        (&self.birth, &self.survival, &self.state_weights, &self.shape)
            == (&other.birth, &other.survival, &other.state_weights, &other.shape)
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.birth, &self.survival, self.reach()).hash(state);
    }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
