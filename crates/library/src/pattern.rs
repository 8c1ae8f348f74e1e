//! A pattern, and what can be read off it.

use std::fmt;
use std::hash::{Hash, Hasher};

use life_application::open::OpenRequest;
use life_domain::{Coordinates, Document, Position, World};

use crate::kept::KeptUniverse;
use crate::run::parse_rule;
use crate::{Error, Integer};

/// Cells, with their rule, their grid and their generation. A clone shares the cells.
///
/// Get one from a file with [`load`](Self::load), from text or an apgcode with [`str::parse`], or
/// in other ways from a [`Builder`](crate::Builder). The default is empty.
///
/// Two patterns are equal when their cells, places, rules and grids are. The generation and the
/// comments do not count.
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) document: Document,
    pub(crate) warnings: Vec<String>,
    pub(crate) universe: KeptUniverse,
}

/// A rectangle, such as the smallest around the live cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bounds {
    /// The leftmost column.
    pub x: Integer,
    /// The top row.
    pub y: Integer,
    /// The number of columns.
    pub width: Integer,
    /// The number of rows.
    pub height: Integer,
}

/// A cell that is not dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// Its column.
    pub x: i64,
    /// Its row.
    pub y: i64,
    /// 1, unless the rule has more than two states.
    pub state: u8,
}

impl Bounds {
    /// The rectangle whose top-left cell is at `x` and `y`.
    pub fn new(
        x: impl Into<Integer>,
        y: impl Into<Integer>,
        width: impl Into<Integer>,
        height: impl Into<Integer>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    pub(crate) fn of(bounds: life_domain::Bounds) -> Self {
        let life_domain::Bounds { corner, width, height } = bounds;
        Self::new(Integer(corner.x), Integer(corner.y), Integer::of(width), Integer::of(height))
    }

    pub(crate) fn checked(&self) -> Result<life_domain::Bounds, Error> {
        let sides = self.width.0.to_biguint().zip(self.height.0.to_biguint());
        let (width, height) = sides.ok_or_else(|| Error::invalid("a side cannot be negative"))?;
        Ok(life_domain::Bounds::new(
            Position::new(self.x.0.clone(), self.y.0.clone()),
            width,
            height,
        ))
    }
}

impl Cell {
    /// A cell in any state.
    #[must_use]
    pub fn new(x: i64, y: i64, state: u8) -> Self {
        Self { x, y, state }
    }
}

/// A live cell at x and y.
impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y, 1)
    }
}

impl Pattern {
    pub(crate) fn of(document: Document) -> Self {
        Self { document, warnings: Vec::new(), universe: KeptUniverse::default() }
    }

    pub(crate) fn world(&self) -> &World {
        &self.document.world
    }

    /// How many cells are in any state but 0.
    #[must_use]
    pub fn population(&self) -> Integer {
        Integer::of(self.document.world.pattern.population())
    }

    /// Each state but 0 that occurs, lowest first, with the number of its cells.
    #[must_use]
    pub fn populations(&self) -> Vec<(u8, Integer)> {
        let populations = self.world().pattern.populations().into_iter();
        populations.map(|(cell, count)| (cell.0, Integer::of(count))).collect()
    }

    /// The generation that its file recorded, plus those run since.
    #[must_use]
    pub fn generation(&self) -> Integer {
        Integer::of(self.document.world.generation.clone())
    }

    /// `None` when nothing lives.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.world().pattern.bounds().map(Bounds::of)
    }

    /// The whole of its grid, if that is finite.
    #[must_use]
    pub fn grid(&self) -> Option<Bounds> {
        Some(Bounds::of(self.world().topology.size()?.centred()))
    }

    /// The live cells, row by row from the top.
    ///
    /// ```
    /// let blinker: game_of_life::Pattern = "3o!".parse()?;
    /// let cells: Vec<_> = blinker.cells()?.map(|cell| (cell.x, cell.y)).collect();
    /// assert_eq!(cells, [(0, 0), (1, 0), (2, 0)]);
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When a cell lies about 2^60 or more from the origin.
    pub fn cells(&self) -> Result<impl Iterator<Item = Cell>, Error> {
        let cells = self.world().pattern.cell_states(&Position::default());
        let too_far = |_| Error::too_large("cells that lie 2^60 from the origin cannot be listed");
        Ok(cells.map_err(too_far)?.map(|(Coordinates { x, y }, it)| Cell::new(x, y, it.0)))
    }

    /// The state of every cell in a rectangle, row by row from the top.
    ///
    /// # Errors
    /// When a side is negative, or the rectangle has more than 2^32 cells.
    pub fn states(&self, bounds: &Bounds) -> Result<Vec<u8>, Error> {
        let bounds = bounds.checked()?;
        let too_large = || {
            Error::too_large(format!(
                "{}x{} cells are too many for an array",
                bounds.width, bounds.height
            ))
        };
        let area = u32::try_from(&bounds.width * &bounds.height).map_err(|_| too_large())? as usize;
        let width = u32::try_from(&bounds.width).map_err(|_| too_large())?;
        let mut states = Vec::new();
        states.try_reserve_exact(area).map_err(|_| too_large())?;
        states.resize(area, 0);
        let runs = self.world().pattern.cropped(&bounds).runs(&bounds.corner);
        for run in runs.map_err(Error::too_large)? {
            let start = (run.start.y * i64::from(width) + run.start.x).unsigned_abs();
            let index = |at: u64| usize::try_from(at).map_err(|_| too_large());
            states[index(start)?..index(start + run.length)?].fill(run.cell.0);
        }
        Ok(states)
    }

    /// The canonical rule, with Golly's suffix for a grid: `B3/S23`, or `B3/S23:T10,8`.
    #[must_use]
    pub fn rule(&self) -> String {
        self.document.world.rule_text()
    }

    /// Changes the rule. With a suffix it changes the grid too, and centres the cells on it. It
    /// may be the name or the path of a `.rule` file. A two-state rule takes the live cells from
    /// under any marks.
    ///
    /// ```
    /// let mut glider: game_of_life::Pattern = "xq4_153".parse()?;
    /// glider.set_rule("B3/S23:T10,8")?;
    /// assert_eq!(glider.identify(1000)?.period(), Some(160));
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When it is no rule that can run, or the cells do not fit its grid or its states. The
    /// pattern is then as it was.
    pub fn set_rule(&mut self, rule: &str) -> Result<(), Error> {
        let request = OpenRequest::default().with_rule(parse_rule(rule)?);
        self.document = request.apply(self.document.clone()).map_err(Error::invalid)?;
        self.universe = KeptUniverse::default();
        Ok(())
    }

    /// The name that its file gave it.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.document.metadata.name.as_deref()
    }

    /// What was doubtful in its file, in words for people.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.world(), other.world());
        ours.rule == theirs.rule
            && ours.topology == theirs.topology
            && ours.pattern == theirs.pattern
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (life_analysis::fingerprint(self.world()), self.world().pattern.bounds()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
