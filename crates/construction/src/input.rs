//! What a search is given, checked and listed.

use life_domain::{Pattern, Phase, Rule, Topology, World};
use life_objects::{Cells, Separator, has_apgcodes};

use crate::{ConstructionError, MAX_OBJECTS, MAX_WITHIN};

pub const MAX_SIDE: u32 = 1024;

/// The rule of all the worlds, without marks. One in Life goes along with the others, since that is
/// how a name or any text without a rule is read.
pub fn common_rule<'a>(
    worlds: impl IntoIterator<Item = &'a World>,
) -> Result<Rule, ConstructionError> {
    let mut common = Rule::life();
    for world in worlds.into_iter().map(World::seen_through_marks) {
        if world.topology != Topology::Plane {
            return Err(ConstructionError::Grid(world.rule_text()));
        } else if common == Rule::life() {
            common = world.rule;
        } else if world.rule != common && world.rule != Rule::life() {
            return Err(ConstructionError::Rules(common.to_string(), world.rule.to_string()));
        }
    }
    if !has_apgcodes(&common) || !Separator::suits(&common) {
        return Err(ConstructionError::Rule(common.to_string()));
    }
    Ok(common)
}

pub fn check_range(objects: u32, within: u32) -> Result<(), ConstructionError> {
    let is_in_range = (1..=MAX_OBJECTS).contains(&objects) && within <= MAX_WITHIN;
    is_in_range.then_some(()).ok_or(ConstructionError::OutOfRange)
}

/// The cells, counted from the corner of their bounds, and their phase in the rule.
pub fn listed(world: &World, rule: &Rule) -> Result<(Cells, Phase), ConstructionError> {
    let pattern = world.seen_through_marks().pattern;
    let bounds = pattern.bounds();
    let is_small = bounds.iter().all(|it| (&it.width).max(&it.height) <= &MAX_SIDE.into());
    let corner = bounds.map(|bounds| bounds.corner).unwrap_or_default();
    let cells = is_small.then(|| Cells::listed(&pattern, &corner)).flatten();
    Ok((cells.ok_or(ConstructionError::TooWide)?, rule.first_phase().long_after(&world.generation)))
}

/// A world whose first generation is in this phase.
pub fn world_of(cells: &Cells, rule: &Rule, phase: Phase) -> World {
    let pattern: Pattern = cells.with_states().collect();
    World {
        pattern,
        rule: rule.clone(),
        topology: Topology::Plane,
        generation: phase.index().into(),
    }
}
