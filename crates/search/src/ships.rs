//! Spaceships of a given speed and width, and of any length.
//!
//! The rows of all generations form one sequence (`strip`), in which the last two periods of rows
//! decide what may come next. So a ship is a path from dead rows to dead rows through a finite
//! graph, and a search that runs out of paths is a proof. A `walk` follows paths for a short way with
//! a lookahead, which is `sets` in a narrow strip and `columns` in a wide one. The `frontier` keeps
//! the places where walks stopped, the `crew` shares them among threads, and the `hunt` goes from
//! one `lane` to the next.

mod columns;
mod crew;
mod front;
mod frontier;
mod hunt;
mod lane;
mod obstacle;
mod path;
mod saved;
mod schedule;
mod sets;
mod share;
mod speed;
mod stencil;
mod strip;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use std::num::NonZeroUsize;

use life_domain::{Coordinates, Pattern, Rule, TwoStateRule};

use crate::limits::{SearchError, searchable};
pub use hunt::{Hunt, Status, Step};
pub use saved::UnusableState;
pub use share::Share;
pub use speed::{Speed, SpeedError};
use strip::{MAX_COLUMNS, Strip};

/// A symmetry about the line along which a ship flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipSymmetry {
    None,
    /// A mirror through the middle of a line of cells.
    Odd,
    /// A mirror between two lines.
    Even,
    /// Odd, with a middle line that stays empty.
    Gutter,
    /// The ship is its own mirror image half a period later.
    Glide,
}

impl ShipSymmetry {
    pub const NAMED: [(&str, Self); 5] = [
        ("none", Self::None),
        ("odd", Self::Odd),
        ("even", Self::Even),
        ("gutter", Self::Gutter),
        ("glide", Self::Glide),
    ];

    #[must_use]
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipSearch {
    pub rule: Rule,
    pub speed: Speed,
    /// The free columns. Without it, one width is tried after another.
    pub width: Option<NonZeroUsize>,
    /// Without it there is none, unless the width is left open too. Then all are tried.
    pub symmetry: Option<ShipSymmetry>,
    /// The first rows of the ship in one generation. If it is empty, they are free.
    pub front: Pattern,
    pub share: Share,
}

/// A strip, and the request that it answers.
#[derive(Clone, Copy)]
struct Stage {
    width: usize,
    symmetry: ShipSymmetry,
    strip: Strip,
}

impl ShipSearch {
    /// For any ship of this speed in Life.
    #[must_use]
    pub fn new(speed: Speed) -> Self {
        let (rule, front, share) = Default::default();
        Self { rule, speed, width: None, symmetry: None, front, share }
    }

    /// Why the rule can have no ship of this speed at any width, if that is plain at once.
    #[must_use]
    pub fn obstacle(&self) -> Option<String> {
        obstacle::obstacle(searchable(&self.rule).ok()?, self.speed)
    }

    /// In the order in which they are searched.
    fn stages(&self) -> Result<Vec<Stage>, SearchError> {
        let rule = searchable(&self.rule)?;
        let symmetries = match (self.symmetry, self.width) {
            (None, None) => ShipSymmetry::NAMED.map(|(_, it)| it).to_vec(),
            (symmetry, _) => vec![symmetry.unwrap_or(ShipSymmetry::None)],
        };
        let is_possible = |&symmetry: &ShipSymmetry| self.check(rule, symmetry).is_ok();
        self.check(rule, symmetries[0])?;
        let of_width = |width: usize, symmetry| {
            let strips = Strip::all(self.speed, width.min(MAX_COLUMNS + 2), symmetry);
            let fit = strips.iter().all(|strip| strip.columns <= MAX_COLUMNS);
            strips.into_iter().filter(move |_| fit).map(move |strip| Stage {
                width,
                symmetry,
                strip,
            })
        };
        if let Some(width) = self.width {
            let stages = |width| of_width(width, symmetries[0]).collect::<Vec<_>>();
            let most = (1..=MAX_COLUMNS).rfind(|&it| !stages(it).is_empty()).unwrap_or(0);
            return (width.get() <= most)
                .then(|| stages(width.get()))
                .ok_or(SearchError::TooWide(most));
        }
        let widening = |width: usize| {
            symmetries.iter().copied().filter(is_possible).flat_map(move |symmetry| {
                // With half the period to fill in, a glide is as quick at twice the width.
                of_width(width << u8::from(symmetry == ShipSymmetry::Glide), symmetry)
            })
        };
        Ok((1..=MAX_COLUMNS).flat_map(widening).collect())
    }

    fn check(&self, rule: &TwoStateRule, symmetry: ShipSymmetry) -> Result<(), SearchError> {
        let speed = self.speed;
        Err(SearchError::NoSuchSymmetry(match symmetry {
            ShipSymmetry::None => return Ok(()),
            _ if !speed.is_orthogonal() && !speed.is_diagonal() => {
                "an oblique ship can have no symmetry"
            }
            _ if !has_mirror(rule, speed) => {
                "the rule is not the same in a mirror along the ship's way, so the symmetry must be none"
            }
            _ if !Strip::all(speed, 1, symmetry).is_empty() => return Ok(()),
            ShipSymmetry::Glide if speed.is_orthogonal() => {
                "an orthogonal glide needs an even period and an even distance, as in 2c/4"
            }
            ShipSymmetry::Glide => "a glide needs an even period",
            _ => "a diagonal mirror runs through cells, so it is odd and cannot be even",
        }))
    }
}

/// Whether the rule is the same in a mirror along the way of a ship.
fn has_mirror(rule: &TwoStateRule, speed: Speed) -> bool {
    let way: Coordinates = speed.movement();
    rule.orientations().into_iter().any(|it| it.mirrors() && it.apply(way) == way)
}
