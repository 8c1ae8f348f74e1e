//! A pattern, and running it.

use std::fmt;

use life_domain::limits::MAX_DIGITS;
use life_domain::rule::RuleSpec;
use life_domain::{Coordinates, Document, Position, Unobserved};
use life_engine::{Options, Simulation};

use crate::{Error, Identity, Integer};

/// Cells, with their rule, their grid and their generation. A clone shares the cells.
///
/// Get one from a file with [`load`](Self::load), or from text or an apgcode with [`str::parse`].
#[derive(Clone)]
pub struct Pattern {
    pub(crate) document: Document,
    pub(crate) warnings: Vec<String>,
}

/// The smallest rectangle around the live cells.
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
}

impl Pattern {
    /// Goes some generations further. One long step is far faster than many short ones.
    ///
    /// # Errors
    /// When the count is negative or has over 2,000 digits, or memory runs out. The pattern is
    /// then as it was.
    pub fn advance(&mut self, generations: impl Into<Integer>) -> Result<(), Error> {
        let count = generations.into().0.to_biguint();
        let count = count.ok_or_else(|| Error::invalid("a pattern cannot run backwards"))?;
        if count.to_string().len() > MAX_DIGITS {
            return Err(Error::too_large(format!("a count may have {MAX_DIGITS} digits at most")));
        }
        let mut simulation = Simulation::new(self.document.world.clone(), Options::default());
        simulation.advance(&count, &Unobserved).map_err(Error::too_large)?;
        self.document = self.document.with_world(simulation.world().clone());
        Ok(())
    }

    /// Finds out what the pattern is, searching at most `max_generations` ahead.
    ///
    /// ```
    /// # use game_of_life::{Kind, Pattern};
    /// let identity = "b2o$2o$bo!".parse::<Pattern>()?.identify(10_000)?;
    /// assert_eq!((identity.kind(), identity.lifespan()), (Kind::Settles, Some(1103)));
    /// assert!(identity.ash().unwrap().any(|object| object == ("xq4_153", 6)));
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When memory runs out.
    pub fn identify(&self, max_generations: u64) -> Result<Identity, Error> {
        let world = &self.document.world;
        life_analysis::identify(world, max_generations, &Options::default(), &Unobserved)
            .map(Identity)
            .map_err(Error::too_large)
    }

    /// How many cells live.
    #[must_use]
    pub fn population(&self) -> Integer {
        Integer::of(self.document.world.pattern.population())
    }

    /// The generation that its file recorded, plus those run since.
    #[must_use]
    pub fn generation(&self) -> Integer {
        Integer::of(self.document.world.generation.clone())
    }

    /// `None` when nothing lives.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        let life_domain::Bounds { corner, width, height } = self.document.world.pattern.bounds()?;
        let (width, height) = (Integer::of(width), Integer::of(height));
        Some(Bounds { x: Integer(corner.x), y: Integer(corner.y), width, height })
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
        let cells = self.document.world.pattern.cells(&Position::default());
        Ok(cells.map_err(Error::too_large)?.map(|Coordinates { x, y }| Cell { x, y }))
    }

    /// The canonical rule, with Golly's suffix for a grid: `B3/S23`, or `B3/S23:T10,8`.
    #[must_use]
    pub fn rule(&self) -> String {
        self.document.world.rule_text()
    }

    /// Changes the rule. With a suffix it changes the grid too, and centres the cells on it.
    ///
    /// ```
    /// let mut glider: game_of_life::Pattern = "xq4_153".parse()?;
    /// glider.set_rule("B3/S23:T10,8")?;
    /// assert_eq!(glider.identify(1000)?.period(), Some(160));
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When it is no rule that can run, or the cells do not fit. The pattern is then as it was.
    pub fn set_rule(&mut self, rule: &str) -> Result<(), Error> {
        let RuleSpec { rule, topology } = rule.parse().map_err(Error::invalid)?;
        if let Some(topology) = topology {
            self.document = self.document.placed_on(topology).map_err(Error::invalid)?;
        }
        self.document.world.rule = rule.without_history();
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

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule())
            .field("generation", &self.generation())
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
