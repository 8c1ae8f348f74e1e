//! The answers to "what is this?".

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::growth::Growth;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    /// The pattern as given recurs.
    Periodic(Periodic),
    LinearGrowth(Growth),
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
    /// None if it recurs only thanks to the edges of its grid.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub min_population: BigUint,
    pub max_population: BigUint,
}

/// After `period` generations the cells are back, moved by `dx` and `dy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

/// From `lifespan` on there are only periodic objects that never meet; on a bounded grid, the
/// cycle begins there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    pub lifespan: u64,
    /// The population at generation `lifespan`.
    pub final_population: BigUint,
    /// How many there are of each apgcode. None if something depends on the edges of its grid.
    pub ash: Option<BTreeMap<String, u64>>,
    /// The length of a bounded grid's cycle.
    pub period: Option<u64>,
}

/// What a pattern that recurs is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recurrence {
    StillLife,
    Oscillator,
    Spaceship,
}

impl Identity {
    /// The word for it in JSON.
    #[must_use]
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic(periodic) => match periodic.motion.recurrence() {
                Recurrence::StillLife => "still-life",
                Recurrence::Oscillator => "oscillator",
                Recurrence::Spaceship => "spaceship",
            },
            Self::LinearGrowth(_) => "linear-growth",
            Self::Settles(_) => "settles",
            Self::Dies { .. } => "dies",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// Whether the cells confirm it, and not only the population's trend.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::LinearGrowth(_) | Self::Unknown { .. })
    }
}

impl Motion {
    #[must_use]
    pub fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    #[must_use]
    pub fn recurrence(self) -> Recurrence {
        match self.period {
            _ if self.moves() => Recurrence::Spaceship,
            1 => Recurrence::StillLife,
            _ => Recurrence::Oscillator,
        }
    }
}

/// The speed, as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = dx.gcd(&dy).gcd(&self.period);
        let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => write!(f, "{cells}c{per} orthogonal"),
            _ if near == far => write!(f, "{cells}c{per} diagonal"),
            _ => write!(f, "({far},{near})c{per}"),
        }
    }
}
