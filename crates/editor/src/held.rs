//! A paste, or a selection that is being moved. The world changes only when it is put down.

use std::sync::Arc;

use life_construction::Facts;
use life_domain::{Bounds, Lattice, Orientation, Pattern, Position, Rule, Topology, World};
use serde::{Deserialize, Serialize};

use crate::camera::Direction;
use crate::piece::{Piece, Turn, nearest_move};
use crate::states::{cells_for, only};

/// How held cells meet the cells under them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PasteMode {
    /// Live cells are added.
    #[default]
    Or,
    /// The same, but two cells in one state cancel.
    Xor,
    /// The whole rectangle is replaced.
    Copy,
}

impl PasteMode {
    pub const ALL: [Self; 3] = [Self::Or, Self::Xor, Self::Copy];

    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Copy => "copy",
        }
    }

    pub(crate) fn combine(self, under: &Pattern, Piece { pattern, frame }: &Piece) -> Pattern {
        let both = || under.without(pattern).union(pattern);
        match self {
            Self::Or => both(),
            Self::Xor => pattern.populations().into_keys().fold(both(), |cells, state| {
                cells.without(&only(state, pattern).intersection(&only(state, under)))
            }),
            Self::Copy => under.without(&Pattern::filled(frame)).union(pattern),
        }
    }
}

#[derive(Clone)]
pub struct Held {
    /// In the states of its own rule, so that none is lost if the world takes that rule later.
    pub piece: Piece,
    pub rule: Rule,
    /// The grid that it was made on.
    pub topology: Topology,
    /// The cell of the piece that follows the pointer. Without one the piece lies still.
    pub grip: Option<Position>,
    /// The world's other cells, if the piece was lifted out of it.
    pub rest: Option<Pattern>,
    pub turned: Option<Turned>,
    /// What was selected when a paste was picked up, and where the paste survives that.
    pub reaction: Option<Bounds>,
    pub places: Option<Places>,
}

/// Where held cells survive a reaction, and which of those places they are in.
#[derive(Clone)]
pub struct Places {
    /// The world that this is true of.
    pub world: World,
    pub all: Arc<[Place]>,
    pub index: usize,
}

pub struct Place {
    pub cells: Pattern,
    pub facts: Facts,
    /// Whether the catalyst is still there long after it has recovered.
    pub lasts: bool,
}

/// Every turn starts anew from the unturned piece, so that rounding never adds up to a move.
#[derive(Clone)]
pub struct Turned {
    from: Piece,
    lattice: Lattice,
    to: Orientation,
    /// Of the frame, before the piece was moved.
    corner: Position,
}

impl Held {
    /// Cells of a world, lying still.
    pub fn of(piece: Piece, world: &World) -> Self {
        Self {
            piece,
            rule: world.rule.clone(),
            topology: world.topology,
            grip: None,
            rest: None,
            turned: None,
            reaction: None,
            places: None,
        }
    }

    /// Whether it has its place, so that most commands first put it down there.
    pub fn is_in_place(&self) -> bool {
        self.grip.is_none() || self.rest.is_some()
    }

    /// Its own, unless its rule is Life, which is what text that names none is read as.
    fn lattice_in(&self, rule: &Rule) -> Lattice {
        if self.rest.is_some() || self.rule == Rule::life() { rule } else { &self.rule }.lattice()
    }

    /// Lets go of the pointer, which is at `aim` in a world with this rule.
    pub fn let_go(&mut self, aim: &Position, rule: &Rule) {
        if let Some(grip) = self.grip.take() {
            self.piece = self.piece.moved(&nearest_move(self.lattice_in(rule), aim - &grip));
        }
    }

    /// Triangles go two cells along a row, and zigzag from row to row. Blocks go two either way.
    pub fn shift(&mut self, direction: Direction, rule: &Rule) {
        let (x, y) = direction.unit();
        let aside = if self.piece.frame.corner.y.bit(0) { -1 } else { 1 };
        let (x, y) = match (self.lattice_in(rule), x) {
            (Lattice::Square | Lattice::Hexagonal, _) => (x, y),
            (Lattice::Triangular, 0) => (aside, y),
            (Lattice::Triangular | Lattice::Blocks, _) => (2 * x, 2 * y),
        };
        self.piece = self.piece.moved(&Position::new(x, y));
    }

    pub fn turn(&mut self, turn: Turn, rule: &Rule) -> Result<(), String> {
        let (lattice, now) = (self.lattice_in(rule), self.piece.frame.corner.clone());
        let (from, to, moved) = match self.turned.take().filter(|it| it.lattice == lattice) {
            Some(Turned { from, to, corner, .. }) => (from, to, &now - &corner),
            None => (self.piece.clone(), Orientation::AS_IT_IS, Position::default()),
        };
        let to = to.then(turn.on(lattice));
        let piece = from.oriented(to, lattice)?;
        self.piece = piece.moved(&moved);
        self.turned = Some(Turned { from, lattice, to, corner: piece.frame.corner });
        Ok(())
    }

    /// As it would be put down in a world with this rule.
    pub fn placed(&self, aim: &Position, rule: &Rule) -> Piece {
        let mut held = self.clone();
        held.let_go(aim, rule);
        Piece { pattern: cells_for(rule, &held.piece.pattern, &self.rule), ..held.piece }
    }
}
