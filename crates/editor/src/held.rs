//! A paste, or a selection that is being moved. The world changes only when it is put down.

use life_domain::{Pattern, Position, Rule, Topology, World};
use serde::{Deserialize, Serialize};

use crate::piece::Piece;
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
}

impl Held {
    /// Cells of a world, lying still.
    pub fn of(piece: Piece, world: &World) -> Self {
        Self { piece, rule: world.rule.clone(), topology: world.topology, grip: None, rest: None }
    }

    /// Whether it has its place, so that most commands first put it down there.
    pub fn is_in_place(&self) -> bool {
        self.grip.is_none() || self.rest.is_some()
    }

    /// Lets go of the pointer, which is at `aim`.
    pub fn let_go(&mut self, aim: &Position) {
        if let Some(grip) = self.grip.take() {
            self.piece = self.piece.moved(&(aim - &grip));
        }
    }

    /// As it would be put down in a world with this rule.
    pub fn placed(&self, aim: &Position, rule: &Rule) -> Piece {
        let mut held = self.clone();
        held.let_go(aim);
        Piece { pattern: cells_for(rule, &held.piece.pattern, &self.rule), ..held.piece }
    }
}
