//! The figures that LifeWiki gives for a pattern that recurs.

mod rule_range;
mod symmetry;
#[cfg(test)]
mod tests;

use life_domain::{Bounds, Halt, Observer, Pattern, Topology, TwoStateRule, World};
use life_engine::Options;

use crate::identify::Periodic;
use crate::inventory::{Unsuitable, check_rule};
use crate::runner::Runner;
use life_objects::Cells;
use rule_range::Neighbourhoods;

#[derive(Clone, Debug, PartialEq)]
pub struct Stats {
    /// The generations until it recurs in any orientation. None if the edges of a grid take part.
    pub modulus: Option<u64>,
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// None for a spaceship.
    pub rotor: Option<Rotor>,
    /// The bounds of all phases.
    pub envelope: Bounds,
    /// Catagolue's name for the symmetry of the phase given.
    pub symmetry: String,
    /// The isotropic rules with the fewest and the most transitions in which it does the same. None
    /// if its own rule is no such rule or has B0, or if the edges of a grid take part.
    pub rules: Option<[TwoStateRule; 2]>,
}

/// The cells of an oscillator that are ever alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotor {
    /// Those that change.
    pub cells: u64,
    /// Those of them that take the whole period to repeat.
    pub at_full_period: u64,
    /// Those that never do.
    pub stator: u64,
}

impl Rotor {
    #[must_use]
    pub fn volatility(self) -> f64 {
        ratio(self.cells, self.cells + self.stator)
    }

    #[must_use]
    pub fn strict_volatility(self) -> f64 {
        ratio(self.at_full_period, self.cells + self.stator)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StatsError {
    #[error("there are no statistics: {0}")]
    Unsuitable(#[from] Unsuitable),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// Finds out, before a world is identified, whether its rule has statistics.
///
/// # Errors
/// When it does not.
pub fn check_for_stats(world: &World) -> Result<(), StatsError> {
    Ok(check_rule(&world.seen_through_marks().rule)?)
}

/// The statistics of a world that was identified as `periodic`.
///
/// # Errors
/// When the rule has none, the pattern is too large, or the run stops early.
pub fn stats(
    world: &World,
    periodic: &Periodic,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Stats, StatsError> {
    let (world, runner) = (&world.seen_through_marks(), Runner::new(options, observer));
    let (rule, period) = (&world.rule, periodic.motion.period);
    check_rule(rule)?;
    let first = shape(&world.pattern)?;
    let is_own_doing = world.topology == Topology::Plane || periodic.apgcode.is_some();
    let mut seen = rule.as_two_state().and_then(Neighbourhoods::for_rule).filter(|_| is_own_doing);
    let (mut run, mut phase) = (runner.run(world)?, world.pattern.clone());
    let (mut ever, mut rotor, mut changes) = (phase.clone(), Pattern::default(), 0);
    for age in 1..=period {
        if let Some(seen) = &mut seen {
            seen.add(&phase);
        }
        let next = run.at(age)?.pattern;
        let places = changed(&phase, &next);
        changes += count(&places);
        (ever, rotor, phase) = (ever.union(&phase), rotor.union(&places), next);
    }
    let rotor = if periodic.motion.moves() {
        None
    } else {
        let at_full_period = count(&at_full_period(&runner, world, period, rotor.clone())?);
        Some(Rotor { cells: count(&rotor), at_full_period, stator: count(&ever.without(&rotor)) })
    };
    let mut modulus = period;
    for turns in [2, 3, 4, 6].into_iter().filter(|&turns| period.is_multiple_of(turns)) {
        let (age, orientations) = (period / turns, rule.orientations());
        let later = shape(&runner.after(world, age)?.pattern)?;
        if age.is_multiple_of(rule.period() as u64)
            && orientations.into_iter().any(|it| first.oriented(it) == later)
        {
            modulus = age;
        }
    }
    Ok(Stats {
        modulus: is_own_doing.then_some(modulus),
        heat: ratio(changes, period),
        rotor,
        envelope: ever.bounds().ok_or(Unsuitable::TooLarge)?,
        symmetry: symmetry::name(&first, world.rule.lattice()),
        rules: seen.zip(rule.as_two_state()).map(|(seen, rule)| seen.rules(rule)),
    })
}

/// A cell has a shorter period if it repeats after the whole one divided by some prime.
fn at_full_period(
    runner: &Runner,
    world: &World,
    period: u64,
    mut cells: Pattern,
) -> Result<Pattern, Halt> {
    let mut rest = period;
    for prime in 2..=period {
        if !rest.is_multiple_of(prime) {
            continue;
        }
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
        let (mut run, mut ahead) = (runner.run(world)?, runner.run(world)?);
        let mut differing = Pattern::default();
        for age in 0..period - period / prime {
            let (now, then) = (run.at(age)?.pattern, ahead.at(age + period / prime)?.pattern);
            differing = differing.union(&changed(&now, &then));
        }
        cells = cells.intersection(&differing);
    }
    Ok(cells)
}

/// The places that have another state in one than in the other.
fn changed(one: &Pattern, other: &Pattern) -> Pattern {
    one.differing_from(other).union(&other.without(one))
}

fn shape(pattern: &Pattern) -> Result<Cells, Unsuitable> {
    let corner = pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
    Cells::listed(pattern, &corner).ok_or(Unsuitable::TooLarge)
}

fn count(pattern: &Pattern) -> u64 {
    pattern.population().try_into().unwrap_or(u64::MAX)
}

#[expect(clippy::cast_precision_loss, reason = "a ratio needs few digits")]
fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole as f64
}
