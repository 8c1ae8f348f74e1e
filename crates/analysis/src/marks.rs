//! Looking through the marks of History and Super, which record what live cells do.

use life_domain::rule::{Marked, Marks};
use life_domain::{Cell, Halt, Pattern, Rule, World};

use crate::runner::Runner;

/// Super's live cell that leaves nothing behind.
const WITHOUT_TRAIL: Cell = Cell(13);

/// The live cells in their two-state rule, or where there are walls a world of only those and the
/// live cells.
pub fn without_trails(runner: &Runner, world: &World) -> Result<World, Halt> {
    let world = world.seen_through_marks();
    let rule = match &world.rule {
        Rule::Marked(rule) if world.rule.has_marks() => {
            Marked::new(rule.base().clone(), Marks::Super)
        }
        _ => None,
    };
    let Some(rule) = rule else { return Ok(world) };
    let pattern = world.pattern.with_states(|cell| match cell {
        Marks::WALL => Marks::WALL,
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
