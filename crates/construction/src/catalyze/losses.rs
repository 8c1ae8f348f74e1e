//! The catalysts that would not recover in time, unless the last one changes that.

use super::Round;
use super::reaction::Reaction;
use crate::form::Placed;
use crate::stepper::Stepper;
use life_domain::Rect;

pub struct Loss {
    /// Its place among the reaction's catalysts.
    pub index: usize,
    /// The cells that tell whether it is whole.
    pub zone: Rect,
    /// A catalyst that comes at this time or later must save it. An earlier one may succeed first.
    pub since: i64,
    pub deadline: i64,
}

pub struct Losses {
    all: Vec<Loss>,
    reach: i64,
}

impl Losses {
    pub fn of(reaction: &Reaction, round: &Round, stepper: &mut Stepper) -> Self {
        let mut ahead = reaction.clone();
        while !round.is_over_for(&ahead) {
            ahead.step(stepper);
        }
        let (deadline, reach) = (ahead.time, round.rule.reach() as i64);
        let lost = ahead.catalysts.iter().enumerate().filter(|(_, it)| {
            deadline - it.last_whole > round.recovery
                || deadline == round.end && !it.has_recovered(deadline)
        });
        let losses = lost.map(|(index, it)| {
            let phases = (0..it.object.form.period()).map(|time| it.object.bounds(time));
            let zone = phases.fold(Rect::default(), Rect::including).grown(reach);
            let since = if it.was_disturbed { it.last_whole } else { reaction.time };
            Loss { index, zone, since, deadline }
        });
        Self { all: losses.collect(), reach }
    }

    pub fn first(&self) -> Option<&Loss> {
        self.all.iter().min_by_key(|loss| loss.since)
    }

    /// No change spreads faster than the rule's reach.
    #[inline]
    pub fn are_in_reach_of(&self, catalyst: Placed, time: i64) -> bool {
        let bounds = catalyst.bounds(time);
        self.all.iter().all(|it| {
            time < it.since || it.zone.distance(bounds) <= (it.deadline - time) * self.reach
        })
    }
}
