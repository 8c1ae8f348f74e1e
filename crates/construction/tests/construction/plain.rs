//! Lists of cells, with none of the searches' shortcuts.

use life_domain::{Cell, Coordinates, Position, Rule, World};
use life_objects::{Cells, Sandbox};

pub fn listed(world: &World) -> Cells {
    Cells::listed(&world.pattern, &Position::default()).unwrap()
}

pub fn moved(cells: &Cells, x: i64, y: i64) -> Cells {
    cells.with_states().map(|(at, cell)| (at + Coordinates::new(x, y), cell)).collect()
}

/// None if two overlap.
pub fn joined<'a>(all: impl IntoIterator<Item = &'a Cells>) -> Option<Cells> {
    let cells: Cells = all.into_iter().flat_map(Cells::with_states).collect();
    cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(cells)
}

/// Generation 0 and each one after it.
pub fn run<'a>(
    sandbox: &'a mut dyn Sandbox,
    cells: &Cells,
    rule: &Rule,
) -> impl Iterator<Item = Cells> + use<'a> {
    sandbox.load(cells, rule.first_phase());
    (0..).map(|done: usize| {
        sandbox.advance(done.min(1));
        sandbox.cells()
    })
}

/// Each turn and mirror image, with its corner at the origin.
pub fn images(cells: &Cells, rule: &Rule) -> Vec<Cells> {
    rule.lattice().orientations().map(|to| cells.oriented(to)).collect()
}

pub type Key = Vec<(i64, i64, Cell)>;

pub fn key(cells: &Cells) -> Key {
    cells.with_states().map(|(at, cell)| (at.x, at.y, cell)).collect()
}

/// An object in each different orientation and phase.
pub fn forms(world: &World, rule: &Rule, period: usize) -> Vec<Cells> {
    let sandbox = &mut *life_objects::sandbox(rule);
    let phases = run(sandbox, &listed(world), rule).take(period).step_by(rule.period());
    let mut all: Vec<_> = phases.flat_map(|phase| images(&phase, rule)).collect();
    all.sort_by_key(key);
    all.dedup();
    all
}
