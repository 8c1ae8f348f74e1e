//! Looking through the marks of History and Super, which record what live cells do.

use life_domain::rule::{Marked, Marks};
use life_domain::{Cell, Halt, Pattern, Rule, TwoStateRule, World};

use crate::runner::Runner;

/// The one mark that changes what lives.
const WALL: Cell = Cell(6);

/// Super's live cell that leaves nothing behind.
const WITHOUT_TRAIL: Cell = Cell(13);

/// The rule under the marks, unless the marks are fixtures that steer it.
pub fn rule_under(rule: &Rule) -> Option<&TwoStateRule> {
    match rule {
        Rule::Marked(rule) if rule.marks() != Marks::Investigator => Some(rule.base()),
        _ => None,
    }
}

/// The live cells in their two-state rule, if no mark can change them. Otherwise the world itself.
pub fn seen_through(world: &World) -> World {
    match rule_under(&world.rule) {
        Some(rule) if world.pattern.with_states(|cell| (cell == WALL).into()).is_empty() => {
            World { rule: rule.clone().into(), ..world.with_pattern(live_cells(&world.pattern)) }
        }
        _ => world.clone(),
    }
}

/// The same, and where there are walls a world of only those and the live cells.
pub fn without_trails(runner: &Runner, world: &World) -> Result<World, Halt> {
    let world = seen_through(world);
    let rule = rule_under(&world.rule).and_then(|rule| Marked::new(rule.clone(), Marks::Super));
    let Some(rule) = rule else { return Ok(world) };
    let pattern = world.pattern.with_states(|cell| match cell {
        WALL => WALL,
        Cell(state) if state % 2 == 1 => WITHOUT_TRAIL,
        _ => Cell::DEAD,
    });
    let bare = World { rule: Rule::Marked(rule), ..world.with_pattern(pattern) };
    // A label beside a wall can stop a birth, though only once, since the wall wipes it out.
    let next = |world| runner.after(world, 1).map(|world| live_cells(&world.pattern));
    Ok(if next(&bare)? == next(&world)? { bare } else { world })
}

fn live_cells(pattern: &Pattern) -> Pattern {
    pattern.with_states(|Cell(state)| Cell(state % 2))
}
