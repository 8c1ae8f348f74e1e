//! The answers to "what is this?".

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::growth::Growth;
use life_objects::Motion;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    /// The pattern as given recurs.
    Periodic(Periodic),
    /// With what makes it grow, if the cells show that.
    LinearGrowth(Growth, Option<Emitter>),
    /// The population ends up four times as large whenever the age doubles.
    QuadraticGrowth,
    Settles(Settled),
    /// `lifespan` is the first empty generation.
    Dies {
        lifespan: u64,
    },
    /// Nothing was found in this many generations.
    Unknown {
        generations: u64,
    },
}

/// A still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic {
    pub motion: Motion,
    /// None if it recurs only thanks to the edges of its grid, or its rule has no apgcodes.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub min_population: BigUint,
    pub max_population: BigUint,
    /// How many there are of each apgcode, if it is made of several objects.
    pub parts: Option<BTreeMap<String, u64>>,
}

/// An engine that recurs, and leaves the same objects in every period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    pub kind: EmitterKind,
    pub motion: Motion,
    /// How many there are of each apgcode in a period.
    pub output: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmitterKind {
    /// It stands still.
    Gun,
    /// It moves, and leaves something that does not.
    Puffer,
    /// It moves, and leaves only spaceships.
    Rake,
}

impl EmitterKind {
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        }
    }
}

/// From `lifespan` on there are only periodic objects that never meet; on a bounded grid, the
/// cycle begins there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    pub lifespan: u64,
    /// The population at generation `lifespan`.
    pub final_population: BigUint,
    /// How many there are of each apgcode. None if something depends on the edges of its grid, or
    /// the rule has no apgcodes.
    pub ash: Option<BTreeMap<String, u64>>,
    /// The length of the cycle, on a bounded grid, or if nothing travels in a rule of more states or
    /// a longer range.
    pub period: Option<u64>,
}

impl Identity {
    /// The word for it in JSON.
    #[must_use]
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic(periodic) => periodic.motion.recurrence().kind(),
            Self::LinearGrowth(..) => "linear-growth",
            Self::QuadraticGrowth => "quadratic-growth",
            Self::Settles(_) => "settles",
            Self::Dies { .. } => "dies",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// How many there are of each apgcode among the objects that it has or leaves.
    #[must_use]
    pub fn objects(&self) -> Option<&BTreeMap<String, u64>> {
        match self {
            Self::Periodic(periodic) => periodic.parts.as_ref(),
            Self::Settles(settled) => settled.ash.as_ref(),
            _ => None,
        }
    }

    /// Whether the cells confirm it, and not only the population's trend.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::LinearGrowth(..) | Self::QuadraticGrowth | Self::Unknown { .. })
    }
}
