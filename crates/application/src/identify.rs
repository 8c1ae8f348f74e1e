//! Saying what a pattern is.

use std::time::Duration;

use life_analysis::{Budget, Identity, Stats, StatsError, check_for_stats, stats};
use life_domain::{Halt, Observer, World};
use life_engine::{Options, Simulation};

/// The time that a pattern that explodes is given, when it is one of many.
const GLANCE: Duration = Duration::from_millis(100);

/// A pattern explodes if it gains this many cells, and doubles, in so many generations.
const EXPLOSION: (u32, u32) = (1 << 15, 1 << 12);

#[derive(Clone, Copy, Debug)]
pub struct IdentifyRequest {
    pub budget: Budget,
    pub options: Options,
    /// Whether to add the statistics of a pattern that recurs.
    pub stats: bool,
    /// Whether others wait their turn, so that a pattern that explodes gets only a glance.
    pub is_one_of_many: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub identity: Identity,
    pub stats: Option<Stats>,
}

/// # Errors
/// When it is cancelled or runs out of memory, or statistics are asked of a rule that has none.
pub fn identify(
    world: &World,
    request: &IdentifyRequest,
    observer: &dyn Observer,
) -> Result<Answer, StatsError> {
    if request.stats {
        check_for_stats(world)?;
    }
    let identity = if request.is_one_of_many && request.budget == Budget::default() {
        one_of_many(world, &request.options, observer)?
    } else {
        life_analysis::identify(world, request.budget, &request.options, observer)?
    };
    let stats = match &identity {
        Identity::Periodic(periodic) if request.stats => {
            Some(stats(world, periodic, &request.options, observer)?)
        }
        _ => None,
    };
    Ok(Answer { identity, stats })
}

/// What a world is, within the usual budget unless it explodes.
pub(crate) fn one_of_many(
    world: &World,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Identity, Halt> {
    let glance = Budget { time: Some(GLANCE), ..Budget::default() };
    let identity = life_analysis::identify(world, glance, options, observer)?;
    if identity.is_proved() || explodes(world, options, observer)? {
        return Ok(identity);
    }
    life_analysis::identify(world, Budget::default(), options, observer)
}

fn explodes(world: &World, options: &Options, observer: &dyn Observer) -> Result<bool, Halt> {
    let (cells, generations) = EXPLOSION;
    let most = world.pattern.population() * 2u8 + cells;
    let mut simulation = Simulation::new(world.clone(), *options);
    for _ in 0..generations / 64 {
        simulation.advance(&64u8.into(), observer)?;
        if simulation.summary().population > most {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use life_domain::drawings::GOSPER_GUN;
    use life_domain::rule::RuleSpec;
    use life_domain::{Pattern, Unobserved};

    use super::*;

    #[test]
    fn a_gun_or_a_methuselah_is_no_explosion() {
        let explodes = |picture, rule: &str| {
            let rule = rule.parse::<RuleSpec>().unwrap().rule;
            let world = World { rule, ..World::of(Pattern::drawn(picture)) };
            explodes(&world, &Options::default(), &Unobserved).unwrap()
        };
        assert!(explodes(".## ##. .#.", "B2/S3"));
        assert!(!explodes(".## ##. .#.", "B3/S23") && !explodes(GOSPER_GUN, "B3/S23"));
    }
}
