//! Trails, and colours by age. Both are kept for the tiles in view, so they cost the same in any
//! world.

use life_domain::Position;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::snapshots::Revision;
use crate::{Editor, Picture};

/// A trail fades by this much with each step that is shown, but never out.
const FADING: u8 = 6;
const FAINTEST_TRAIL: u8 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colouring {
    #[default]
    Plain,
    /// A dead tile's tint is 0 if it was never alive, and higher the later it was.
    Trails,
    /// A live tile's tint counts the steps that it has been seen alive.
    Age,
}

impl Colouring {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Trails, Self::Age];

    fn tint(self, before: u8, is_alive: bool, has_stepped: bool) -> u8 {
        match (self, is_alive) {
            (Self::Trails, true) => u8::MAX,
            (Self::Trails, false) if before > 0 && has_stepped => {
                before.saturating_sub(FADING).max(FAINTEST_TRAIL)
            }
            // A cell that is erased leaves no trail.
            (Self::Trails, false) if before < u8::MAX => before,
            (Self::Age, true) => before.saturating_add(has_stepped.into()).max(1),
            _ => 0,
        }
    }
}

/// The tints of the last picture.
pub struct Tints {
    /// The pattern, the scale and the colouring. They start afresh when one of these changes.
    kind: (Revision, u32, Colouring),
    generation: BigUint,
    /// Counted in tiles.
    corner: Position,
    width: usize,
    values: Vec<u8>,
}

impl Tints {
    /// The tints of a picture with another corner and size.
    fn seen_from(&self, corner: &Position, width: usize, height: usize) -> Option<Vec<u8>> {
        let Position { x, y } = corner - &self.corner;
        let (dx, dy) = (isize::try_from(x).ok()?, isize::try_from(y).ok()?);
        let tint = |x: usize, y: usize| {
            let x = x.checked_add_signed(dx).filter(|&x| x < self.width)?;
            self.values
                .get(y.checked_add_signed(dy)?.checked_mul(self.width)?.checked_add(x)?)
                .copied()
        };
        Some((0..height).flat_map(|y| (0..width).map(move |x| tint(x, y).unwrap_or(0))).collect())
    }
}

impl Editor {
    /// The cells in view, without any that are lifted.
    pub(crate) fn picture(&mut self) -> Picture {
        let mut picture = self.camera.picture(self.unheld_cells());
        let (colouring, scale, last) =
            (self.settings.colouring, self.camera.scale(), self.tints.take());
        if colouring == Colouring::Plain {
            return picture;
        }
        let (kind, generation) =
            ((self.present.opened_as, scale, colouring), self.world().generation.clone());
        let (first, tiles) = (self.camera.viewport().corner, &picture.tiles);
        let corner = Position::new(first.x >> scale, first.y >> scale);
        let last = last.filter(|last| last.kind == kind && last.generation <= generation);
        let has_stepped = last.as_ref().is_some_and(|last| last.generation < generation);
        let kept = last.and_then(|last| last.seen_from(&corner, tiles.width, tiles.height));
        let mut values = kept.unwrap_or_else(|| vec![0; tiles.shades.len()]);
        for (tint, &shade) in values.iter_mut().zip(&tiles.shades) {
            *tint = colouring.tint(*tint, shade > 0, has_stepped);
        }
        picture.tints.clone_from(&values);
        self.tints = Some(Tints { kind, generation, corner, width: tiles.width, values });
        picture
    }
}
