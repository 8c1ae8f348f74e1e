//! Building with objects: how they collide, which ships make one, and where one is a catalyst.
//!
//! Each search runs a reaction on a `board` of bits, a generation at a time, and adds an object only
//! where and when the reaction would first reach it. Until then the object changes nothing, so all
//! that comes before is run once for every place that it could have. A find is then run again from
//! its start, in a sandbox, before anyone sees it.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_sign_loss,
    reason = "sizes and times are checked to be small before a search starts"
)]

mod bits;
mod board;
mod catalyze;
mod collide;
mod contact;
mod form;
mod input;
mod rewind;
mod stepper;
mod synthesize;
mod target;
mod workers;

use std::ops::ControlFlow;

use life_analysis::Identity;
use life_domain::{Halt, Observer, World};
use life_engine::Options;

pub use catalyze::Catalyze;
pub use collide::Collide;
pub use rewind::{RewindError, rewind};
pub use synthesize::Synthesize;

/// The most generations that a search may be asked to look through.
pub const MAX_WITHIN: u32 = 10_000;

/// The most objects that it may be asked to place.
pub const MAX_OBJECTS: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Construction {
    Collide(Collide),
    Synthesize(Synthesize),
    Catalyze(Catalyze),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub world: World,
    pub facts: Facts,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Facts {
    /// What becomes of it, if that was asked.
    Collision(Option<Identity>),
    /// At `generation` it is the pattern, at the pattern's own place.
    Synthesis { ships: usize, generation: u64 },
    /// At `generation` the catalysts are whole again, beside any pattern that was asked for.
    Catalysis { catalysts: usize, generation: u64 },
}

/// Is given each find, and says whether it wants more.
pub type Take<'a> = &'a mut dyn FnMut(Find) -> ControlFlow<()>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConstructionError {
    #[error("objects cannot be told apart in the rule {0}")]
    Rule(String),
    #[error("the patterns are in different rules, {0} and {1}")]
    Rules(String, String),
    #[error("objects are put together on the plane, and not on the grid {0}")]
    Grid(String),
    /// With what it was given as.
    #[error("{0} is not a still life, an oscillator or a spaceship in {1}")]
    DoesNotRecur(String, String),
    #[error("a collision takes from 2 to {MAX_OBJECTS} objects, and one must be a spaceship")]
    NothingToCollide,
    #[error("the rule {0} has no glider")]
    NoGlider(String),
    #[error("the ship does not move")]
    NoShip,
    #[error("a catalyst is a still life or an oscillator, and catalyst {0} is a spaceship")]
    MovingCatalyst(usize),
    #[error("the pattern has no live cells")]
    Empty,
    #[error("a pattern is more than {} cells across", input::MAX_SIDE)]
    TooWide,
    #[error("a search places 1 to {MAX_OBJECTS} objects, within at most {MAX_WITHIN} generations")]
    OutOfRange,
    #[error("there are more finds than can be told apart in the memory that the search may use")]
    TooManyFinds,
    #[error(transparent)]
    Halt(#[from] Halt),
}

impl Construction {
    /// Searches to the end, unless `take` has had enough. The finds and their order do not depend on
    /// the threads. The observer is told how many arrangements have been tried.
    ///
    /// # Errors
    /// When the patterns do not suit, memory runs out, or it is cancelled.
    pub fn run(
        &self,
        options: Options,
        observer: &dyn Observer,
        take: Take,
    ) -> Result<(), ConstructionError> {
        let workers = workers::Workers::new(options, observer);
        match self {
            Self::Collide(collide) => collide.run(&workers, take),
            Self::Synthesize(synthesize) => synthesize.run(&workers, take),
            Self::Catalyze(catalyze) => catalyze.run(&workers, take),
        }
    }
}
