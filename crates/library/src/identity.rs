//! What a pattern turned out to be.

use life_analysis::{Identity as Found, Periodic, Recurrence, Settled};

use crate::Integer;

/// The answer of [`Pattern::identify`](crate::Pattern::identify). What does not apply to its
/// [kind](Self::kind) is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity(pub(crate) Found);

/// What sort of thing a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It recurs in place. On a finite grid, the whole grid does.
    Oscillator,
    /// It recurs elsewhere.
    Spaceship,
    /// Its population ends up growing steadily, as a gun's or a puffer's does.
    LinearGrowth,
    /// It becomes periodic objects that never meet again.
    Settles,
    /// It dies out.
    Dies,
    /// Nothing was found in the generations allowed.
    Unknown,
}

impl Identity {
    /// What sort of thing the pattern is.
    #[must_use]
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Found::Periodic(periodic) => match periodic.motion.recurrence() {
                Recurrence::StillLife => Kind::StillLife,
                Recurrence::Oscillator => Kind::Oscillator,
                Recurrence::Spaceship => Kind::Spaceship,
            },
            Found::LinearGrowth(_) => Kind::LinearGrowth,
            Found::Settles(_) => Kind::Settles,
            Found::Dies { .. } => Kind::Dies,
            Found::Unknown { .. } => Kind::Unknown,
        }
    }

    /// Whether the cells confirm the answer, and not only the population's trend.
    #[must_use]
    pub fn is_proved(&self) -> bool {
        self.0.is_proved()
    }

    /// The period of a pattern that recurs, of linear growth, or of a finite grid's final cycle.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        match &self.0 {
            Found::Periodic(periodic) => Some(periodic.motion.period),
            Found::LinearGrowth(growth) => Some(growth.period),
            _ => self.settled()?.period,
        }
    }

    /// How far a pattern that recurs moves in a period, in x and in y.
    #[must_use]
    pub fn displacement(&self) -> Option<(i64, i64)> {
        self.periodic().map(|periodic| (periodic.motion.dx, periodic.motion.dy))
    }

    /// Catagolue's code for a pattern that recurs, such as `xq4_153`.
    #[must_use]
    pub fn apgcode(&self) -> Option<&str> {
        self.periodic()?.apgcode.as_deref()
    }

    /// The common name of a pattern that recurs, such as `glider`. More are known with time.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.periodic()?.name
    }

    /// The cells that linear growth adds in a period. Where that depends on the phase, as for a
    /// gun whose spaceships swell and shrink in step, it is the least.
    #[must_use]
    pub fn growth(&self) -> Option<u64> {
        if let Found::LinearGrowth(growth) = self.0 { Some(growth.least) } else { None }
    }

    /// The most cells that linear growth adds in a period, in any phase.
    #[must_use]
    pub fn max_growth(&self) -> Option<u64> {
        if let Found::LinearGrowth(growth) = self.0 { Some(growth.most) } else { None }
    }

    /// The generations until the pattern has settled or died.
    #[must_use]
    pub fn lifespan(&self) -> Option<u64> {
        match self.0 {
            Found::Dies { lifespan } => Some(lifespan),
            _ => Some(self.settled()?.lifespan),
        }
    }

    /// The population at the moment that the pattern has settled.
    #[must_use]
    pub fn final_population(&self) -> Option<Integer> {
        Some(Integer::of(self.settled()?.final_population.clone()))
    }

    /// The apgcode and the count of each object that a pattern settles into. On a finite grid
    /// they cannot always be told apart.
    #[must_use]
    pub fn ash(&self) -> Option<impl Iterator<Item = (&str, u64)>> {
        Some(self.settled()?.ash.as_ref()?.iter().map(|(code, &count)| (code.as_str(), count)))
    }

    fn periodic(&self) -> Option<&Periodic> {
        if let Found::Periodic(periodic) = &self.0 { Some(periodic) } else { None }
    }

    fn settled(&self) -> Option<&Settled> {
        if let Found::Settles(settled) = &self.0 { Some(settled) } else { None }
    }
}
