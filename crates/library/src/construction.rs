//! Collisions, syntheses, catalysts and rewinding.

use std::time::Duration;

use life_application::construct::seek;
use life_construction::{self as construction, Construction, ConstructionError, RewindError};
use life_domain::World;

use crate::search::limits;
use crate::{Error, Finds, Integer, Pattern, Run};

/// Every way in which ships, still lifes and oscillators can meet, each once whatever its place,
/// orientation or time.
///
/// ```
/// use game_of_life::{Collide, Pattern, Run};
///
/// let (glider, block): (Pattern, Pattern) = ("glider".parse()?, "block".parse()?);
/// assert_eq!(Collide::new([&glider, &block]).finds(&Run::default())?.count(), 6);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collide {
    sought: construction::Collide,
    timeout: Option<Duration>,
}

/// A search for the fewest ships that come from far away and leave exactly a pattern, in its place.
///
/// ```
/// use game_of_life::{Pattern, Run, Synthesize};
///
/// let pond: Pattern = "pond".parse()?;
/// let gliders = Synthesize::new(&pond).first(&Run::default())?.unwrap();
/// assert_eq!(gliders.population(), 10);
/// assert_eq!(gliders.advanced(100, &Run::default())?, pond);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Synthesize {
    sought: construction::Synthesize,
    timeout: Option<Duration>,
}

/// A search for still lifes and oscillators that a reaction disturbs, and that are whole again
/// afterwards. A find's comment says at which generation.
///
/// ```
/// use game_of_life::{Catalyze, Pattern, Run};
///
/// let (glider, eater): (Pattern, Pattern) = ("glider".parse()?, "eater 1".parse()?);
/// let find = Catalyze::new(&glider, [&eater]).within(12).finds(&Run::default())?.next().unwrap()?;
/// assert_eq!(find.population(), 5 + 7);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalyze {
    sought: construction::Catalyze,
    timeout: Option<Duration>,
}

fn worlds<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Vec<World> {
    patterns.into_iter().map(|pattern| pattern.world().clone()).collect()
}

impl Collide {
    /// Of two or more objects. Those in B3/S23 take the rule of the others.
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Pattern>) -> Self {
        Self { sought: construction::Collide::new(worlds(objects)), timeout: None }
    }

    /// The last object joins at most this many generations after the first contact, and not 32.
    #[must_use]
    pub fn within(mut self, generations: u32) -> Self {
        self.sought.within = generations;
        self
    }

    /// Keeps those that leave exactly this, anywhere and in any orientation.
    #[must_use]
    pub fn make(mut self, pattern: &Pattern) -> Self {
        self.sought.make = Some(pattern.world().clone());
        self
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Starts the search. Its finds always come in the same order, and end with an error if the
    /// patterns do not suit or memory runs out.
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn finds(&self, run: &Run) -> Result<Finds, Error> {
        finds(Construction::Collide(self.sought.clone()), self.timeout, run)
    }
}

impl Synthesize {
    /// From up to four gliders.
    #[must_use]
    pub fn new(pattern: &Pattern) -> Self {
        Self { sought: construction::Synthesize::new(pattern.world().clone()), timeout: None }
    }

    /// From at most this many.
    #[must_use]
    pub fn max_ships(mut self, count: u32) -> Self {
        self.sought.max_ships = count;
        self
    }

    /// From another ship.
    #[must_use]
    pub fn ship(mut self, ship: &Pattern) -> Self {
        self.sought.ship = Some(ship.world().clone());
        self
    }

    /// The last ship joins at most this many generations after the first contact, and not 32.
    #[must_use]
    pub fn within(mut self, generations: u32) -> Self {
        self.sought.within = generations;
        self
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// The ships, or `None` if none of the collisions that were covered makes the pattern.
    ///
    /// # Errors
    /// When the patterns do not suit, memory runs out, or it is cancelled or times out.
    pub fn first(&self, run: &Run) -> Result<Option<Pattern>, Error> {
        finds(Construction::Synthesize(self.sought.clone()), self.timeout, run)?.next().transpose()
    }
}

impl Catalyze {
    /// Adds one of the catalysts to the pattern, which stays where it lies.
    pub fn new<'a>(pattern: &Pattern, catalysts: impl IntoIterator<Item = &'a Pattern>) -> Self {
        let sought = construction::Catalyze::new(pattern.world().clone(), worlds(catalysts));
        Self { sought, timeout: None }
    }

    /// Adds up to this many.
    #[must_use]
    pub fn count(mut self, count: u32) -> Self {
        self.sought.count = count;
        self
    }

    /// All are whole again by this generation, and not by 100.
    #[must_use]
    pub fn within(mut self, generations: u32) -> Self {
        self.sought.within = generations;
        self
    }

    /// None is broken for more generations in a row than this. A low number is far faster.
    #[must_use]
    pub fn recovery(mut self, generations: u32) -> Self {
        self.sought.recovery = Some(generations);
        self
    }

    /// Keeps those in which the rest becomes this, apart from ships that are leaving.
    #[must_use]
    pub fn make(mut self, pattern: &Pattern) -> Self {
        self.sought.make = Some(pattern.world().clone());
        self
    }

    /// Gives up after this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Starts the search. Its finds always come in the same order, and end with an error if the
    /// patterns do not suit or memory runs out.
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn finds(&self, run: &Run) -> Result<Finds, Error> {
        finds(Construction::Catalyze(self.sought.clone()), self.timeout, run)
    }
}

fn finds(construction: Construction, timeout: Option<Duration>, run: &Run) -> Result<Finds, Error> {
    Finds::of_documents(run, move |run, give| {
        let give = &mut |document, _| give(document);
        seek(&construction, limits(run, timeout), &run.observer, give).map_err(
            |cause| match cause {
                ConstructionError::Halt(halt) => Error::halted(halt),
                ConstructionError::TooManyFinds | ConstructionError::TooWide => {
                    Error::too_large(cause)
                }
                _ => Error::invalid(cause),
            },
        )
    })
}

impl Pattern {
    /// Each ship and oscillator some generations back. The result has been run, and gives this
    /// pattern again.
    ///
    /// ```
    /// use game_of_life::{Pattern, Run};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// assert_eq!(glider.rewind(400, &Run::default())?, glider.moved(-100, -100)?);
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the count is negative, some cells are not an object, the objects would have met on the
    /// way, or it is cancelled.
    pub fn rewind(&self, generations: impl Into<Integer>, run: &Run) -> Result<Self, Error> {
        let count = generations.into().0.to_biguint();
        let count =
            count.ok_or_else(|| Error::invalid("a pattern is rewound by 0 generations or more"))?;
        match construction::rewind(self.world(), &count, run.options, &run.observer) {
            Ok(world) => Ok(Self::of(self.document.with_world(world))),
            Err(RewindError::Halt(halt)) => Err(Error::halted(halt)),
            Err(cause @ RewindError::TooLarge) => Err(Error::too_large(cause)),
            Err(cause) => Err(Error::invalid(cause)),
        }
    }
}
