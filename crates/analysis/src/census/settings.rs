//! All that decides a seed's soup and the names of what it leaves.

use life_domain::{Bounds, Columns, Coordinates, Lattice, Pattern, Position, Rows, Rule, Size};
use sha2::{Digest, Sha256};

use super::symmetry::Symmetry;
use crate::soup::Soup;

/// A larger soup would not fit the memory that a searcher has.
const MAX_AREA: u64 = 1 << 18;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub rule: Rule,
    pub symmetry: Symmetry,
    pub fill: Fill,
    /// That of the rule, except in a hexagonal census that release 1.0.0 stored.
    pub lattice: Lattice,
}

/// The random rectangle that a soup is made from. The default is Catagolue's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    size: Size,
    density: f64,
}

/// The density is never NaN.
impl Eq for Fill {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FillError {
    #[error("the soups of a census have at most {MAX_AREA} cells, as 512x512 does")]
    TooLarge,
    #[error("a density is from 0 to 1")]
    Density,
    #[error("the symmetry {0} is a size of its own, and takes no other size or density")]
    Shape(Symmetry),
}

impl Default for Fill {
    fn default() -> Self {
        Self { size: Size::new(Rows(16), Columns(16)).expect("16 is a valid side"), density: 0.5 }
    }
}

impl Fill {
    /// What is not given is as in Catagolue.
    ///
    /// # Errors
    /// When the size or the density is out of range.
    pub fn new(size: Option<Size>, density: Option<f64>) -> Result<Self, FillError> {
        let usual = Self::default();
        let (size, density) = (size.unwrap_or(usual.size), density.unwrap_or(usual.density));
        if size.area() > MAX_AREA {
            return Err(FillError::TooLarge);
        }
        let fill = Self { size, density: density.abs() };
        (0.0..=1.0).contains(&density).then_some(fill).ok_or(FillError::Density)
    }

    #[must_use]
    pub fn size(self) -> Size {
        self.size
    }

    #[must_use]
    pub fn density(self) -> f64 {
        self.density
    }
}

impl Settings {
    /// # Errors
    /// When the symmetry does not go with the fill.
    pub fn new(rule: Rule, symmetry: Symmetry, fill: Fill) -> Result<Self, FillError> {
        if symmetry.is_shape() && fill != Fill::default() {
            return Err(FillError::Shape(symmetry));
        }
        if fill.size.area() * symmetry.enlargement() > MAX_AREA {
            return Err(FillError::TooLarge);
        }
        Ok(Self { lattice: rule.lattice(), rule, symmetry, fill })
    }

    #[must_use]
    pub fn is_of_a_stream(&self) -> bool {
        self.symmetry == Symmetry::STREAM
    }

    /// Whether soups would be searched and named as those in the census were.
    #[must_use]
    pub fn can_go_on(&self) -> bool {
        self.lattice == self.rule.lattice()
    }

    /// The cells of a seed's soup. Some may be listed twice.
    ///
    /// Catagolue's soup is the bits of the seed's SHA-256 digest. For any other fill, the digest's
    /// first eight bytes, highest first, are the seed of a [`Soup`].
    #[must_use]
    pub fn soup(&self, seed: &str) -> Vec<Coordinates> {
        let digest = Sha256::digest(seed);
        if self.fill == Fill::default() {
            return self.laid_out(self.symmetry.cells_of(&digest), seed);
        }
        let number = digest[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let soup = Soup { size: self.fill.size, density: self.fill.density, seed: number };
        let cells = soup.pattern(u64::MAX).and_then(|it| it.cells(&Position::default()));
        self.laid_out(cells.into_iter().flatten().collect(), seed)
    }

    /// The rectangle that a seed's soup would fill if all its cells were alive.
    #[must_use]
    pub fn extent(&self, seed: &str) -> Bounds {
        let full = if self.fill == Fill::default() {
            self.symmetry.cells_of(&[u8::MAX; 32])
        } else {
            self.fill.size.coordinates().collect()
        };
        let full: Pattern = self.laid_out(full, seed).into_iter().collect();
        full.bounds().unwrap_or_else(|| unreachable!("a full soup has cells"))
    }

    fn laid_out(&self, cells: Vec<Coordinates>, seed: &str) -> Vec<Coordinates> {
        let mut cells = self.symmetry.spread(cells, seed);
        // Catagolue's soups are the mirror image of these, which matters on hexagons and in
        // tables that lack the mirror.
        let is_one_sided =
            matches!(self.rule, Rule::Named(_)) && self.rule.orientations().len() == 1;
        if self.lattice == Lattice::Hexagonal || is_one_sided {
            for cell in &mut cells {
                cell.x = 15 - cell.x;
            }
        }
        cells
    }

    /// Why censuses of the two cannot be added up, if they cannot.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Option<String> {
        let fill = |it: &Self| format!("{} at density {}", it.fill.size, it.fill.density);
        Some(if self.rule != other.rule && self.rule.to_string() == other.rule.to_string() {
            format!("their rules are both called {}, but are defined differently", self.rule)
        } else if self.rule != other.rule {
            format!("their rules are {} and {}", self.rule, other.rule)
        } else if self.symmetry != other.symmetry {
            format!("their symmetries are {} and {}", self.symmetry, other.symmetry)
        } else if self.fill != other.fill {
            format!("their soups are {} and {}", fill(self), fill(other))
        } else if self.lattice != other.lattice {
            "one is from release 1.0.0, whose hexagonal soups and apgcodes are not Catagolue's"
                .into()
        } else {
            return None;
        })
    }
}
