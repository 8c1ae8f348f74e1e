//! Moving, turning, cutting and joining patterns. All of it works on the quadtree, so the number
//! of cells hardly matters.

use life_application::combine::combine;
use life_domain::transform::{Combination, Transform, TransformError};
use life_domain::{Position, Topology};

use crate::{Bounds, Error, Integer, Pattern};

/// A part with more cells than this would take too long to find.
const MAX_PART: u32 = 1 << 20;

/// The direction of a [flip](Pattern::flipped).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left becomes right.
    X,
    /// Top becomes bottom.
    Y,
}

/// Every cell keeps its state. Flips and turns are those of the rule's squares, hexagons or
/// triangles, and keep the top-left corner of the bounds. On a plain torus the cells wrap round.
///
/// ```
/// use game_of_life::{Axis, Pattern};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let pair = glider.union(&glider.flipped(Axis::X).moved(20, 1)?)?;
/// assert_eq!(pair.find(&glider)?, [(0.into(), 0.into())]);
/// assert_eq!(pair.difference(&glider)?.population(), 5);
/// # Ok::<(), game_of_life::Error>(())
/// ```
impl Pattern {
    /// The pattern moved rightwards and downwards.
    ///
    /// # Errors
    /// When cells would lie off the grid, or triangles would point the other way.
    pub fn moved(&self, dx: impl Into<Integer>, dy: impl Into<Integer>) -> Result<Self, Error> {
        self.transformed(Transform::Move(Position::new(dx.into().0, dy.into().0)))
    }

    /// The pattern turned clockwise.
    ///
    /// # Errors
    /// When the angle is no multiple of 90, or of 60 for hexagons and triangles, or cells would lie
    /// off the grid.
    pub fn rotated(&self, degrees: i64) -> Result<Self, Error> {
        self.transformed(Transform::Rotate(degrees))
    }

    /// The pattern's mirror image. That of hexagons or triangles may not fit their grid, and then
    /// lies on the plane, with a [warning](Self::warnings).
    ///
    /// # Panics
    /// Never: a mirror moves whole rows, however many cells they have.
    #[must_use]
    pub fn flipped(&self, axis: Axis) -> Self {
        self.try_flipped(axis).unwrap_or_else(|error| {
            let mut on_plane = Self::of(self.document.clone());
            on_plane.document.world.topology = Topology::Plane;
            let image = on_plane.try_flipped(axis).expect("every mirror image fits the plane");
            Self {
                warnings: vec![format!("{error}, so the mirror image lies on the plane")],
                ..image
            }
        })
    }

    /// The mirror image on the same grid.
    ///
    /// # Errors
    /// When hexagons or triangles would lie off the grid.
    pub fn try_flipped(&self, axis: Axis) -> Result<Self, Error> {
        self.transformed(Transform::Flip(match axis {
            Axis::X => life_domain::Axis::X,
            Axis::Y => life_domain::Axis::Y,
        }))
    }

    /// Each different turn and mirror image, with this pattern first.
    ///
    /// # Errors
    /// When cells would lie off the grid.
    pub fn orientations(&self) -> Result<Vec<Self>, Error> {
        let least = self.world().rule.lattice().least_turn();
        let mut all = Vec::new();
        for side in [self.clone(), self.try_flipped(Axis::X)?] {
            for turns in 0..360 / least {
                let image = side.rotated(turns * least)?;
                if !all.contains(&image) {
                    all.push(image);
                }
            }
        }
        Ok(all)
    }

    /// The cells inside a rectangle.
    ///
    /// # Errors
    /// When a side is negative.
    pub fn cropped(&self, bounds: &Bounds) -> Result<Self, Error> {
        self.transformed(Transform::Crop(bounds.checked()?))
    }

    /// The cells of either. Where both have one, its state is this pattern's, as is the generation.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn union(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combination::Or)
    }

    /// The cells that both have.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn intersection(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combination::And)
    }

    /// The cells that just one of the two has.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn symmetric_difference(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combination::Xor)
    }

    /// The cells that the other does not have.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combination::Minus)
    }

    /// Each move after which `part` lies in this pattern, with all the cells that touch it dead.
    /// They come from the top, and then the left. The part is not turned, and no edge wraps.
    ///
    /// # Errors
    /// When the part has over a million cells, or is found over 2^26 times.
    pub fn find(&self, part: &Self) -> Result<Vec<(Integer, Integer)>, Error> {
        if part.world().pattern.population() > MAX_PART.into() {
            return Err(Error::too_large(format!("a part may have {MAX_PART} cells at most")));
        }
        let places =
            self.world().pattern.places_of(&part.world().pattern).map_err(Error::too_large)?;
        if places.population().bits() > 26 {
            return Err(Error::too_large(format!(
                "{} places are too many to list",
                places.population()
            )));
        }
        let corner = places.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let cells = places.cells(&corner).map_err(Error::too_large)?;
        Ok(cells.map(|at| (Integer(&corner.x + at.x), Integer(&corner.y + at.y))).collect())
    }

    fn transformed(&self, transform: Transform) -> Result<Self, Error> {
        let world = self.world().transformed(&[transform]).map_err(|error| match error {
            TransformError::TooLarge(cause) => Error::too_large(cause),
            error => Error::invalid(error),
        })?;
        Ok(Self::of(self.document.with_world(world)))
    }

    fn combined(&self, other: &Self, combination: Combination) -> Result<Self, Error> {
        let fault = |cause| Error::invalid(format!("the patterns cannot be combined: {cause}"));
        combine(&self.document, &other.document, combination).map(Self::of).map_err(fault)
    }
}
