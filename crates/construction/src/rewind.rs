//! Taking the ships and oscillators of a pattern back in time.

use life_domain::{Coordinates, Halt, Observer, Pattern, Position, Topology, World};
use life_engine::{Options, Simulation};
use life_objects::{BYTES_PER_CELL, Cells, MAX_CELLS, Object, Separator, Survey, sandbox};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::form::MAX_PERIOD;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewindError {
    #[error("objects cannot be told apart in the rule {0}")]
    Rule(String),
    #[error("only a pattern on the plane can be rewound, and not one on the grid {0}")]
    Grid(String),
    #[error("only patterns of up to {MAX_CELLS} cells, less than 2^35 across, can be rewound")]
    TooLarge,
    #[error("the cells at ({}, {}) are not a still life, an oscillator or a spaceship", .0.x, .0.y)]
    Restless(Position),
    #[error("its objects would have met on the way, so they cannot have come from that far back")]
    WouldHaveMet,
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// The world some generations ago, had each of its objects been alone. The result has been run, and
/// gives the world's live cells again. Its generation is that much less, but not less than 0.
/// A reversible Margolus rule is simply run backwards.
///
/// # Errors
/// When there is no such world, or the run stops early.
pub fn rewind(
    world: &World,
    generations: &BigUint,
    options: Options,
    observer: &dyn Observer,
) -> Result<World, RewindError> {
    let before = BigInt::from(world.generation.clone()) - BigInt::from(generations.clone());
    let in_phase = || before.mod_floor(&world.rule.period().into()).magnitude().clone();
    let generation = before.to_biguint().unwrap_or_else(in_phase);
    // Blocks that a dead edge cuts lose their cells, so nothing can undo those.
    let is_whole = world.topology == Topology::Plane || world.topology.repeats();
    if let Some(rule) = world.rule.inverse().filter(|_| is_whole) {
        // The first step to undo is that of the generation before, which has the other parity.
        let backwards = World { rule, generation: &world.generation + 1u8, ..world.clone() };
        let mut simulation = Simulation::new(backwards, options);
        simulation.advance(generations, observer)?;
        return Ok(World { generation, ..world.with_pattern(simulation.world().pattern.clone()) });
    }
    let live = world.seen_through_marks();
    if live.topology != Topology::Plane {
        return Err(RewindError::Grid(world.rule_text()));
    }
    let separator = Separator::for_rule(&live.rule);
    let mut separator = separator.ok_or_else(|| RewindError::Rule(live.rule.to_string()))?;
    let origin = live.pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
    if live.pattern.population().min(MAX_CELLS.into()) * BYTES_PER_CELL > options.max_memory.into()
    {
        return Err(Halt::OutOfMemory.into());
    }
    let cells = Cells::listed(&live.pattern, &origin).ok_or(RewindError::TooLarge)?;
    let earlier = |Survey { objects, restless }| {
        if let Some(cell) = restless.first().and_then(|lump: &Cells| lump.first()) {
            return Err(RewindError::Restless(&origin + &Position::from(*cell)));
        }
        let pattern = moved_back(&objects, generations).translated(&origin);
        let start = World { generation: generation.clone(), ..live.with_pattern(pattern) };
        let mut simulation = Simulation::new(start.clone(), options);
        simulation.advance(generations, observer)?;
        let is_true = simulation.world().pattern == live.pattern;
        is_true.then_some(start.pattern).ok_or(RewindError::WouldHaveMet)
    };
    let pattern = match earlier(ships_first(&cells, &live, &mut separator)) {
        // A ship may be a part of an oscillator, as in a loop.
        Err(first @ (RewindError::Restless(_) | RewindError::WouldHaveMet)) => {
            match earlier(separator.survey(cells, live.phase(), MAX_PERIOD)) {
                Err(RewindError::Restless(_)) => Err(first),
                second => second,
            }
        }
        first => first,
    }?;
    // Marks stay on the cells that do not change.
    let (gone, new) = (live.pattern.without(&pattern), pattern.without(&live.pattern));
    let marked = || world.pattern.without(&gone).without(&new).union(&new);
    let pattern = if live.rule == world.rule { pattern } else { marked() };
    Ok(World { generation, ..world.with_pattern(pattern) })
}

/// The ships, however near they are to a collision, and the objects that are left without them.
fn ships_first(cells: &Cells, world: &World, separator: &mut Separator) -> Survey {
    let phase = world.phase();
    let Survey { objects, restless } = separator.untangle(cells.clone(), phase);
    let (ships, still): (Vec<_>, Vec<_>) =
        objects.into_iter().partition(|it| it.species.track.moves());
    let still = still.iter().flat_map(|object| object.cells_after(0));
    let rest: Cells = still.chain(restless.iter().flat_map(Cells::with_states)).collect();
    let mut universe = sandbox(&world.rule);
    universe.load(&rest, phase);
    let mut survey = match separator.settled(&mut *universe, 4, 32) {
        Some(objects) => Survey { objects, restless: Vec::new() },
        None => separator.survey(rest, phase, MAX_PERIOD),
    };
    survey.objects.extend(ships);
    survey
}

/// Objects of one period and velocity move together, so the count can be of any size.
fn moved_back(objects: &[Object], generations: &BigUint) -> Pattern {
    let mut fleets: FxHashMap<(usize, Coordinates), Vec<&Object>> = FxHashMap::default();
    for object in objects {
        let track = &object.species.track;
        fleets.entry((track.period(), track.shift())).or_default().push(object);
    }
    fleets.into_iter().fold(Pattern::default(), |all, ((period, shift), fleet)| {
        let (turns, rest) = generations.div_rem(&period.into());
        let (turns, rest) = (-BigInt::from(turns), i64::try_from(rest).unwrap_or(0));
        let cells: Pattern = fleet.iter().flat_map(|object| object.cells_after(-rest)).collect();
        all.union(&cells.translated(&Position::new(&turns * shift.x, &turns * shift.y)))
    })
}
