//! Saying what a pattern is.

use life_analysis::{Budget, Identity, Stats, StatsError, check_for_stats, stats};
use life_domain::{Observer, World};
use life_engine::Options;

#[derive(Clone, Copy, Debug)]
pub struct IdentifyRequest {
    pub budget: Budget,
    pub options: Options,
    /// Whether to add the statistics of a pattern that recurs.
    pub stats: bool,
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
    let identity = life_analysis::identify(world, request.budget, &request.options, observer)?;
    let stats = match &identity {
        Identity::Periodic(periodic) if request.stats => {
            Some(stats(world, periodic, &request.options, observer)?)
        }
        _ => None,
    };
    Ok(Answer { identity, stats })
}
