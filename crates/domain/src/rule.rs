//! What a cell becomes, given its neighbours. There is a module for each family of rules.

mod alternating;
mod birth_survival;
mod built_in;
mod generations;
mod hensel;
mod icons;
mod map;
mod margolus;
mod marked;
mod mcell;
mod named;
mod names;
mod neighbourhood;
mod phase;
mod range;
mod spec;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;
mod two_state;
mod von_neumann;

use std::fmt;
use std::sync::Arc;

pub use alternating::Alternating;
pub use built_in::built_in;
pub use generations::Generations;
pub use icons::{IconSet, Icons};
pub use margolus::Margolus;
pub use marked::{Marked, Marks};
pub use mcell::{Literal, from_mcell};
pub use named::{NamedRule, RuleSource, Transitions};
pub use neighbourhood::{CENTRE, NEIGHBOURHOODS, Nearest, Neighbourhood};
pub use phase::Phase;
pub use range::{RangeRule, Sums};
pub use spec::{RuleError, RuleSpec};
pub use style::{Colour, Style};
pub use table::{StateSet, Symmetry, Table, TableTooLarge};
pub use transitions::IsotropicRule;
pub use tree::Tree;
pub use two_state::{Counts, TwoStateRule};

use crate::{Cell, Coordinates, Lattice, Orientation, Position, Topology};

/// A rule of any family. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Life and its kin, isotropic and MAP rules, and Wolfram's.
    TwoState(TwoStateRule),
    Generations(Generations),
    /// History, Super and Investigator.
    Marked(Marked),
    /// Larger than Life and HROT.
    Range(Arc<RangeRule>),
    /// Tables, trees, and the rules that are built in by name.
    Named(Arc<NamedRule>),
    Margolus(Margolus),
    Alternating(Arc<Alternating>),
    /// Those of `MCell`'s that need a finite board.
    Literal(Literal),
}

impl Rule {
    /// Conway's B3/S23.
    #[must_use]
    pub fn life() -> Self {
        TwoStateRule::life().into()
    }

    /// What becomes of the cell at `at`, given the cell that stands at any place. A rule with
    /// several phases answers for its first.
    pub fn next_cell(&self, at: Coordinates, seen_at: impl Fn(Coordinates) -> Cell) -> Cell {
        match self.first_half() {
            Self::Range(rule) => return rule.next_cell(at, seen_at),
            Self::Margolus(rule) => return rule.next_cell(at, seen_at),
            _ => {}
        }
        let mut nearest = at.neighbourhood().map(seen_at);
        Cell(self.next_state(std::array::from_fn(|_| nearest.next().unwrap_or_default().0)))
    }

    /// What becomes of the middle one of nine cells, with nothing alive beyond them.
    #[must_use]
    pub fn next_state(&self, nearest: Nearest) -> u8 {
        match self {
            Self::TwoState(rule) => rule.lives_among(nearest, |state| state != 0).into(),
            Self::Generations(rule) => rule.next_state(nearest),
            Self::Marked(rule) => rule.next_state(nearest),
            Self::Named(rule) => rule.next_state(nearest),
            Self::Alternating(_) => self.first_half().next_state(nearest),
            Self::Literal(rule) => rule.next_state(nearest),
            Self::Range(_) | Self::Margolus(_) => {
                let middle = Coordinates::default();
                let seen_at = |at| middle.neighbourhood().position(|place| place == at);
                self.next_cell(middle, |at| Cell(seen_at(at).map_or(0, |place| nearest[place]))).0
            }
        }
    }

    /// Two rules that take turns have the same kind of cells and neighbours, so either can tell.
    fn first_half(&self) -> &Self {
        if let Self::Alternating(rule) = self { &rule.halves()[0] } else { self }
    }

    /// How many states a cell can be in, from 2 to 256.
    #[must_use]
    pub fn states(&self) -> usize {
        match self {
            Self::TwoState(_) | Self::Margolus(_) => 2,
            Self::Alternating(_) => self.first_half().states(),
            Self::Literal(rule) => rule.states(),
            Self::Generations(rule) => rule.states(),
            Self::Marked(rule) => rule.marks().states(),
            Self::Range(rule) => rule.states(),
            Self::Named(rule) => rule.states(),
        }
    }

    /// How many cells away the furthest neighbour is, and so how far a change can go in a
    /// generation.
    #[must_use]
    pub fn reach(&self) -> usize {
        match self.first_half() {
            Self::Range(rule) => rule.reach(),
            Self::Literal(rule) => rule.reach(),
            _ => 1,
        }
    }

    /// Which of the eight nearest cells can matter.
    #[must_use]
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::TwoState(rule) => rule.neighbourhood(),
            Self::Generations(rule) => rule.base().neighbourhood(),
            Self::Marked(rule) => rule.base().neighbourhood(),
            Self::Range(_) | Self::Margolus(_) | Self::Literal(_) => Neighbourhood::Moore,
            Self::Alternating(_) => self.first_half().neighbourhood(),
            Self::Named(rule) => rule.neighbourhood(),
        }
    }

    /// The shape of its cells.
    #[must_use]
    pub fn lattice(&self) -> Lattice {
        match self.first_half() {
            Self::Range(rule) => rule.lattice(),
            Self::Margolus(_) => Lattice::Blocks,
            Self::Literal(rule) if rule.always_wraps() => Lattice::Blocks,
            rule => rule.neighbourhood().lattice(),
        }
    }

    /// Whether it is one of `LifeViewer`'s, whose lattice lies on a grid as it does on the plane.
    /// Golly and `MCell` count a lattice from a grid's top-left cell.
    #[must_use]
    pub fn is_counted_from_the_plane(&self) -> bool {
        match self.first_half() {
            Self::Range(rule) => rule.is_counted_from_the_plane(),
            rule => matches!(rule, Self::Margolus(_)),
        }
    }

    /// The cell that its lattice is counted from.
    #[must_use]
    pub fn lattice_origin(&self, topology: Topology) -> Position {
        let grid = topology.size().filter(|_| !self.is_counted_from_the_plane());
        grid.map(|size| size.centred().corner).unwrap_or_default()
    }

    /// Whether it runs only on a finite grid, where empty space need not stay empty.
    #[must_use]
    pub fn needs_a_grid(&self) -> bool {
        matches!(self, Self::Literal(_))
    }

    /// The turns and mirrors of its cells that leave it as it is. Triangles get only the one that
    /// changes nothing. So does a table or a tree, unless it has them all.
    #[must_use]
    pub fn orientations(&self) -> Vec<Orientation> {
        let all = self.lattice().orientations();
        match self {
            Self::TwoState(rule) => rule.orientations(),
            Self::Generations(rule) => rule.base().orientations(),
            Self::Marked(rule) => rule.as_written().orientations(),
            Self::Range(rule) if !rule.is_triangular() => {
                all.filter(|&to| rule.keeps(to)).collect()
            }
            Self::Named(rule) if rule.is_isotropic() => all.collect(),
            Self::Alternating(rule) => {
                let [even, odd] = rule.halves().each_ref().map(Self::orientations);
                even.into_iter().filter(|it| odd.contains(it)).collect()
            }
            _ => vec![Orientation::AS_IT_IS],
        }
    }

    #[must_use]
    pub fn is_triangular(&self) -> bool {
        self.lattice() == Lattice::Triangular
    }

    #[must_use]
    pub fn as_two_state(&self) -> Option<&TwoStateRule> {
        if let Self::TwoState(rule) = self { Some(rule) } else { None }
    }

    #[must_use]
    pub fn is_history(&self) -> bool {
        matches!(self, Self::Marked(rule) if rule.marks() == Marks::History)
    }

    /// Whether it is History or Super, whose odd states are the live cells of a two-state rule.
    #[must_use]
    pub fn has_marks(&self) -> bool {
        matches!(self, Self::Marked(rule) if rule.marks() != Marks::Investigator)
    }

    /// That two-state rule. Any other stays as it is.
    #[must_use]
    pub fn without_marks(&self) -> Self {
        match self {
            Self::Marked(rule) if self.has_marks() => rule.as_written().clone().into(),
            _ => self.clone(),
        }
    }

    /// The memory that its definition takes, where that is worth counting.
    #[must_use]
    pub fn bytes(&self) -> u64 {
        if let Self::Named(rule) = self { rule.bytes() } else { 0 }
    }

    /// Whether the empty background flashes: on in odd generations, off in even ones.
    #[must_use]
    pub fn strobes(&self) -> bool {
        match self {
            Self::TwoState(rule) => rule.strobes(),
            Self::Range(rule) => rule.strobes(),
            Self::Margolus(rule) => rule.strobes(),
            _ => false,
        }
    }

    /// The generations after which the stored cells follow the same rule again.
    #[must_use]
    pub fn period(&self) -> usize {
        let takes_turns = matches!(self, Self::Alternating(_)) || self.lattice() == Lattice::Blocks;
        1 + usize::from(takes_turns || self.strobes())
    }

    /// The rule that has this one's phases the other way round, if the notation has one. On blocks, the
    /// cells must also move one place diagonally.
    #[must_use]
    pub fn a_step_later(&self) -> Option<Self> {
        match self {
            Self::Margolus(rule) => Some(Self::Margolus(rule.a_step_later())),
            Self::Alternating(rule) => {
                let [even, odd] = rule.halves().clone();
                Some(Self::Alternating(Alternating::of([odd, even]).into()))
            }
            _ => None,
        }
    }

    /// The rule that undoes each of this one's phases, if it is a reversible Margolus rule.
    #[must_use]
    pub fn inverse(&self) -> Option<Self> {
        let inverse = |phase| match phase {
            Self::Margolus(phase) => phase.inverse().map(Self::Margolus),
            _ => None,
        };
        let halves = self.stored_phases().into_iter().map(inverse).collect::<Option<Vec<_>>>()?;
        Some(Self::Alternating(Alternating::of(halves.try_into().ok()?).into()))
    }

    /// The phase of generation zero.
    #[must_use]
    pub fn first_phase(&self) -> Phase {
        Phase::first(self.period())
    }

    /// The rules that the stored cells follow: see [`TwoStateRule::stored_phases`].
    #[must_use]
    pub fn stored_phases(&self) -> Vec<Self> {
        match self {
            Self::TwoState(rule) => rule.stored_phases().into_iter().map(Self::TwoState).collect(),
            Self::Range(rule) => {
                rule.stored_phases().into_iter().map(Arc::new).map(Self::Range).collect()
            }
            Self::Margolus(rule) => rule.stored_phases().map(Self::Margolus).into(),
            Self::Alternating(rule) => {
                let [even, odd] = rule.halves().each_ref().map(Self::stored_phases);
                even.into_iter().take(1).chain(odd.last().cloned()).collect()
            }
            Self::Literal(rule) => rule.stored_phases().into_iter().map(Self::Literal).collect(),
            _ => vec![self.clone()],
        }
    }

    /// The colours and the names of the states. A rule of two states may have neither.
    #[must_use]
    pub fn style(&self) -> Style {
        match self {
            Self::TwoState(_) | Self::Margolus(_) => Style::default(),
            Self::Alternating(_) => self.first_half().style(),
            Self::Literal(rule) => rule.style(),
            Self::Generations(rule) => Style::decaying(rule.states(), style::RED, style::YELLOW),
            Self::Marked(rule) => rule.marks().style(),
            Self::Range(rule) if rule.states() == 2 => Style::default(),
            Self::Range(rule) => Style::decaying(rule.states(), style::YELLOW, style::RED),
            Self::Named(rule) => rule.style(),
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl From<TwoStateRule> for Rule {
    fn from(rule: TwoStateRule) -> Self {
        Self::TwoState(rule)
    }
}

impl From<Literal> for Rule {
    fn from(rule: Literal) -> Self {
        Self::Literal(rule)
    }
}

impl From<NamedRule> for Rule {
    fn from(rule: NamedRule) -> Self {
        Self::Named(Arc::new(rule))
    }
}

/// The canonical form, which is also Golly's.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoState(rule) => rule.fmt(f),
            Self::Generations(rule) => rule.fmt(f),
            Self::Marked(rule) => rule.fmt(f),
            Self::Range(rule) => rule.fmt(f),
            Self::Named(rule) => f.write_str(rule.name()),
            Self::Margolus(rule) => rule.fmt(f),
            Self::Alternating(rule) => rule.fmt(f),
            Self::Literal(rule) => rule.fmt(f),
        }
    }
}
