//! Running backwards, and seeking patterns that recur.

use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::time::Duration;

use life_application::search::containing;
use life_domain::printable::excerpt;
use life_domain::{Columns, Coordinates, Document, Halt, Observer, Rows, Size, Topology};
use life_search::{Ending, Limits, PeriodicSearch, SearchError, Symmetry, Template};

use crate::{Error, Finds, Pattern, Run};

/// What [`Pattern::predecessor`] seeks. The default is any parent, with no limit on the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PredecessorSearch {
    generations: u32,
    margin: Option<u32>,
    smallest: bool,
    timeout: Option<Duration>,
}

/// What is proved of a pattern's past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a search makes only one")]
pub enum Ancestry {
    /// A predecessor, which has been checked by running it.
    Found {
        /// It becomes exactly the pattern, in the same place.
        pattern: Pattern,
        /// Whether it is proved that none within the margin has fewer cells.
        is_minimal: bool,
    },
    /// None lies within the margin, or on the grid.
    None,
    /// It has no parent, however large.
    GardenOfEden,
}

/// A search for still lifes, oscillators or spaceships whose every phase fits a box. The box's
/// top-left cell is the origin. Every find has been checked by running it.
///
/// ```
/// use game_of_life::{Run, Search};
///
/// let ship = Search::new(7, 7, 4)?.movement(2, 0).first(&Run::default())?.unwrap();
/// assert_eq!(ship.identify(4)?.displacement(), Some((2, 0)));
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    sought: PeriodicSearch,
    timeout: Option<Duration>,
}

impl Default for PredecessorSearch {
    fn default() -> Self {
        Self { generations: 1, margin: None, smallest: false, timeout: None }
    }
}

impl PredecessorSearch {
    /// Goes this many generations back.
    #[must_use]
    pub fn generations(self, generations: u32) -> Self {
        Self { generations, ..self }
    }

    /// Lets a find reach this many cells beyond the pattern's bounds. By default that is one more
    /// than the generations. On a finite grid it may lie anywhere.
    #[must_use]
    pub fn margin(self, cells: u32) -> Self {
        Self { margin: Some(cells), ..self }
    }

    /// Whether to go on until no find can have fewer cells, or the time runs out.
    #[must_use]
    pub fn smallest(self, smallest: bool) -> Self {
        Self { smallest, ..self }
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }
}

impl Pattern {
    /// Seeks a pattern that becomes this one, in the same place and with nothing else alive.
    ///
    /// ```
    /// use game_of_life::{Ancestry, Pattern, PredecessorSearch, Run};
    ///
    /// let block: Pattern = "2o$2o!".parse()?;
    /// let search = PredecessorSearch::default().smallest(true);
    /// let Ancestry::Found { pattern, .. } = block.predecessor(&search, &Run::default())? else {
    ///     panic!("a block has parents");
    /// };
    /// assert_eq!(pattern.population(), 3);
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the rule is not a two-state one of the nearest neighbours without B0, the generations
    /// are 0 or the search is too large. Also when it is cancelled or times out with no find.
    pub fn predecessor(&self, search: &PredecessorSearch, run: &Run) -> Result<Ancestry, Error> {
        let PredecessorSearch { generations, margin, smallest, timeout } = *search;
        let generations = NonZeroU32::new(generations)
            .ok_or_else(|| Error::invalid("a predecessor lies at least 1 generation back"))?;
        let search = life_search::PredecessorSearch { generations, margin, smallest };
        match search.run(self.world(), limits(run, timeout), &run.observer).map_err(refusal)? {
            life_search::Ancestry::Found { predecessor, is_minimal } => {
                Ok(Ancestry::Found { pattern: Self::of(Document::of(predecessor)), is_minimal })
            }
            life_search::Ancestry::None => Ok(Ancestry::None),
            life_search::Ancestry::GardenOfEden => Ok(Ancestry::GardenOfEden),
            life_search::Ancestry::Unknown => Err(unfinished(run)),
        }
    }
}

impl Search {
    /// For patterns of exactly this period that stay in place, in B3/S23.
    ///
    /// # Errors
    /// When a side or the period is 0.
    pub fn new(width: u64, height: u64, period: u32) -> Result<Self, Error> {
        let size = Size::new(Rows(height), Columns(width)).map_err(Error::invalid)?;
        let period = period.try_into().map_err(|_| Error::invalid("a period is at least 1"))?;
        let sought = PeriodicSearch { period, ..PeriodicSearch::new(size) };
        Ok(Self { sought, timeout: None })
    }

    /// In another rule.
    ///
    /// # Errors
    /// When it is no rule that can run, or has a grid.
    pub fn rule(mut self, rule: &str) -> Result<Self, Error> {
        self.sought.rule = plane_rule(rule)?;
        Ok(self)
    }

    /// For spaceships that move this far rightwards and downwards in a period.
    #[must_use]
    pub fn movement(mut self, dx: i64, dy: i64) -> Self {
        self.sought.movement = Coordinates::new(dx, dy);
        self
    }

    /// With a symmetry about the centre of the box: `C1`, `C2`, `C4`, `D2|`, `D2-`, `D2/`, `D2\`,
    /// `D4+`, `D4X` or `D8`.
    ///
    /// # Errors
    /// When it is none of them.
    pub fn symmetry(mut self, name: &str) -> Result<Self, Error> {
        self.sought.symmetry = named(name, Symmetry::NAMED)?;
        Ok(self)
    }

    /// In the box of a template, and with the cells that it fixes. It has a frame for each generation
    /// from 0, parted by blank lines, in which `O` is alive, `.` is dead and `?` is free.
    ///
    /// ```
    /// use game_of_life::{Run, Search};
    ///
    /// let blinker = Search::from_template("???\nOOO\n???", 2)?.first(&Run::default())?.unwrap();
    /// assert_eq!(blinker.population(), 3);
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the text is no such template, or the period is 0.
    pub fn from_template(text: &str, period: u32) -> Result<Self, Error> {
        let template: Template = text.parse().map_err(Error::invalid)?;
        let mut search = Self::new(1, 1, period)?;
        (search.sought.size, search.sought.template) = (template.size(), Some(template));
        Ok(search)
    }

    /// With these cells alive in generation 0, centred in the box, and in their rule unless
    /// another is set afterwards.
    ///
    /// # Errors
    /// When they do not fit the box.
    pub fn containing(self, cells: &Pattern) -> Result<Self, Error> {
        Ok(Self { sought: containing(&self.sought, &cells.document).map_err(refusal)?, ..self })
    }

    /// With at most this many live cells in generation 0.
    #[must_use]
    pub fn max_population(mut self, cells: usize) -> Self {
        self.sought.max_population = Some(cells);
        self
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// A find, or `None` when it is proved that there is none. On one thread it is always the same.
    ///
    /// # Errors
    /// As for [`each`](Self::each).
    pub fn first(&self, run: &Run) -> Result<Option<Pattern>, Error> {
        let mut first = None;
        self.each(run, |find| {
            first = Some(find);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Gives `take` each pattern as it is found, once whatever its place, orientation or phase,
    /// until that breaks off or it is proved that there are no more.
    ///
    /// # Errors
    /// When the rule is not a two-state one of the nearest neighbours without B0, the symmetry
    /// does not suit the box or the search is too large. Also when it is cancelled or times out.
    pub fn each(
        &self,
        run: &Run,
        mut take: impl FnMut(Pattern) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let take = |find| take(Pattern::of(Document::of(find)));
        let conclusion = self.sought.run(limits(run, self.timeout), &run.observer, take);
        match conclusion.map_err(refusal)?.ending {
            Ending::Enough | Ending::Complete => Ok(()),
            Ending::Unfinished => Err(unfinished(run)),
        }
    }

    /// The same patterns as an iterator, which ends with any error of [`each`](Self::each).
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn finds(&self, run: &Run) -> Result<Finds, Error> {
        let Self { sought, timeout } = self.clone();
        Finds::start(run, move |run, give| {
            sought.run(limits(run, timeout), &run.observer, give).map_err(refusal)
        })
    }
}

pub(crate) fn plane_rule(text: &str) -> Result<life_domain::Rule, Error> {
    let spec = crate::run::parse_rule(text)?;
    if spec.topology.unwrap_or_default() != Topology::Plane {
        return Err(Error::invalid("a search is on the plane; leave out the rule's suffix"));
    }
    Ok(spec.rule.without_marks())
}

/// The symmetry that has a name.
pub(crate) fn named<T: Copy, const N: usize>(name: &str, all: [(&str, T); N]) -> Result<T, Error> {
    all.into_iter().find(|&(it, _)| it == name).map(|(_, symmetry)| symmetry).ok_or_else(|| {
        let (name, names) = (excerpt(name), all.map(|(it, _)| it).join(", "));
        Error::invalid(format!("'{name}' is none of the symmetries {names}"))
    })
}

pub(crate) fn limits(run: &Run, timeout: Option<Duration>) -> Limits {
    Limits { threads: run.options.threads, max_memory: run.options.max_memory, timeout }
}

pub(crate) fn refusal(cause: SearchError) -> Error {
    if matches!(cause, SearchError::TooLarge | SearchError::TooManyFinds) {
        Error::too_large(cause)
    } else {
        Error::invalid(cause)
    }
}

pub(crate) fn unfinished(run: &Run) -> Error {
    if run.observer.is_cancelled() { Error::halted(Halt::Cancelled) } else { Error::timed_out() }
}
