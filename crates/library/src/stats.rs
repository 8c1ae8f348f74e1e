//! The figures that LifeWiki gives for a pattern that recurs.

use life_analysis::{Budget, Rotor, StatsError};
use life_application::identify::{Answer, IdentifyRequest, identify};

use crate::{Bounds, Error, Identity, Pattern, Run};

/// The answer of [`Pattern::identify_with_stats`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// LifeWiki's mod: the generations until it recurs in any orientation. `None` if the edges of a
    /// grid take part.
    pub modulus: Option<u64>,
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// The rotor's share of the cells that are ever alive. This and the next three are `None` for a
    /// spaceship.
    pub volatility: Option<f64>,
    /// The share of those that take the whole period to repeat.
    pub strict_volatility: Option<f64>,
    /// How many cells change.
    pub rotor: Option<u64>,
    /// How many are always alive.
    pub stator: Option<u64>,
    /// The bounds of all phases.
    pub envelope: Bounds,
    /// Catagolue's name for its symmetry, such as `D8_1`.
    pub symmetry: String,
    /// The isotropic rules with the fewest and the most transitions in which it does the same.
    /// `None` if its own rule is not isotropic or has B0, or if the edges of a grid take part.
    pub rules: Option<(String, String)>,
}

impl Pattern {
    /// As [`identify_with`](Self::identify_with), with the statistics of a pattern that recurs.
    ///
    /// # Errors
    /// Also when the rule has more than two states or a wider neighbourhood.
    pub fn identify_with_stats(
        &self,
        max_generations: Option<u64>,
        run: &Run,
    ) -> Result<(Identity, Option<Stats>), Error> {
        let fault = |error| match error {
            StatsError::Halt(halt) => Error::halted(halt),
            StatsError::Unsuitable(cause) => Error::unsuitable(&cause),
        };
        let budget = max_generations.map_or_else(Budget::default, Budget::from);
        let request =
            IdentifyRequest { budget, options: run.options, stats: true, is_one_of_many: false };
        let Answer { identity, stats } =
            identify(self.world(), &request, &run.observer).map_err(fault)?;
        let stats = stats.map(|stats| Stats {
            modulus: stats.modulus,
            heat: stats.heat,
            volatility: stats.rotor.map(Rotor::volatility),
            strict_volatility: stats.rotor.map(Rotor::strict_volatility),
            rotor: stats.rotor.map(|rotor| rotor.cells),
            stator: stats.rotor.map(|rotor| rotor.stator),
            envelope: Bounds::of(stats.envelope),
            symmetry: stats.symmetry,
            rules: stats.rules.map(|[least, most]| (least.to_string(), most.to_string())),
        });
        Ok((Identity(identity), stats))
    }
}
