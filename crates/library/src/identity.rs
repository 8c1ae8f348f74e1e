//! What a pattern turned out to be.

use std::fmt;

use life_analysis::{Budget, Identity as Found, Periodic, Recurrence, Settled};

use crate::{Error, Integer, Pattern, Run};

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
    /// Its population ends up four times as large whenever its age doubles, as a breeder's does.
    QuadraticGrowth,
}

/// A gun, a puffer or a rake: an engine that recurs, and leaves the same objects in every period.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// `gun`, `puffer` or `rake`.
    pub kind: &'static str,
    /// The period of its cells, which need not be that of its population.
    pub period: u64,
    /// How far it moves in a period, in x and in y.
    pub displacement: (i64, i64),
    /// The apgcode and the count of each object that a period leaves.
    pub output: Vec<(String, u64)>,
}

impl Kind {
    pub(crate) fn of(recurrence: Recurrence) -> Self {
        match recurrence {
            Recurrence::StillLife => Self::StillLife,
            Recurrence::Oscillator => Self::Oscillator,
            Recurrence::Spaceship => Self::Spaceship,
        }
    }
}

/// The word that `life identify --json` has for it, such as `still-life`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::LinearGrowth => "linear-growth",
            Self::QuadraticGrowth => "quadratic-growth",
            Self::Settles => "settles",
            Self::Dies => "dies",
            Self::Unknown => "unknown",
        })
    }
}

impl Pattern {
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
        self.identify_with(Some(max_generations), &Run::default())
    }

    /// The same within limits. Without a count it looks 131,072 generations ahead, for at most
    /// about ten seconds.
    ///
    /// # Errors
    /// Also when it is cancelled.
    pub fn identify_with(
        &self,
        max_generations: Option<u64>,
        run: &Run,
    ) -> Result<Identity, Error> {
        let budget = max_generations.map_or_else(Budget::default, Budget::from);
        let found = life_analysis::identify(self.world(), budget, &run.options, &run.observer);
        found.map(Identity).map_err(Error::halted)
    }
}

impl Identity {
    /// What sort of thing the pattern is.
    #[must_use]
    pub fn kind(&self) -> Kind {
        match &self.0 {
            Found::Periodic(periodic) => Kind::of(periodic.motion.recurrence()),
            Found::LinearGrowth(..) => Kind::LinearGrowth,
            Found::QuadraticGrowth => Kind::QuadraticGrowth,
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

    /// The period of a pattern that recurs, of linear growth, or of the final cycle on a finite grid
    /// or in a rule without apgcodes.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        match &self.0 {
            Found::Periodic(periodic) => Some(periodic.motion.period),
            Found::LinearGrowth(growth, _) => Some(growth.period),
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
        if let Found::LinearGrowth(growth, _) = self.0 { Some(growth.least) } else { None }
    }

    /// The most cells that linear growth adds in a period, in any phase.
    #[must_use]
    pub fn max_growth(&self) -> Option<u64> {
        if let Found::LinearGrowth(growth, _) = self.0 { Some(growth.most) } else { None }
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

    /// The apgcode and the count of each object that a pattern settles into. On a finite grid they
    /// cannot always be told apart.
    #[must_use]
    pub fn ash(&self) -> Option<impl Iterator<Item = (&str, u64)>> {
        Some(self.settled()?.ash.as_ref()?.iter().map(|(code, &count)| (code.as_str(), count)))
    }

    /// The apgcode and the count of each object in a pattern that recurs, if it has several.
    #[must_use]
    pub fn parts(&self) -> Option<impl Iterator<Item = (&str, u64)>> {
        Some(self.periodic()?.parts.as_ref()?.iter().map(|(code, &count)| (code.as_str(), count)))
    }

    /// The least and the greatest population of a pattern that recurs.
    #[must_use]
    pub fn population_range(&self) -> Option<(Integer, Integer)> {
        let Periodic { min_population, max_population, .. } = self.periodic()?;
        Some((Integer::of(min_population.clone()), Integer::of(max_population.clone())))
    }

    /// What makes linear growth, where the cells show it.
    #[must_use]
    pub fn emitter(&self) -> Option<Emitter> {
        let Found::LinearGrowth(_, Some(emitter)) = &self.0 else { return None };
        Some(Emitter {
            kind: emitter.kind.name(),
            period: emitter.motion.period,
            displacement: (emitter.motion.dx, emitter.motion.dy),
            output: emitter.output.clone().into_iter().collect(),
        })
    }

    /// How many generations were searched in vain.
    #[must_use]
    pub fn generations(&self) -> Option<u64> {
        if let Found::Unknown { generations } = self.0 { Some(generations) } else { None }
    }

    pub(crate) fn periodic(&self) -> Option<&Periodic> {
        if let Found::Periodic(periodic) = &self.0 { Some(periodic) } else { None }
    }

    fn settled(&self) -> Option<&Settled> {
        if let Found::Settles(settled) = &self.0 { Some(settled) } else { None }
    }
}
