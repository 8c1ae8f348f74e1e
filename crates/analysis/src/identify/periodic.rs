//! What there is to say about a pattern that recurs.

use std::cell::Cell;
use std::collections::BTreeMap;

use life_domain::{Halt, Rule, Topology, World};
use life_formats::apgcode::{self, Limits};

use super::Periodic;
use super::recurrence::{RecurrenceSearch, STRIDE};
use crate::names::common_name;
use crate::runner::Runner;
use life_objects::Motion;
use life_objects::{Cells, Namer, Separator};

/// Up to these, a pattern is run as a list of cells, which saves starting an engine.
const SMALL_POPULATION: u32 = 256;
const SHORT_PERIOD: u64 = 64;

thread_local! {
    /// Making a separator takes longer than naming a small object with it.
    static SEPARATOR: Cell<Option<(Rule, Separator)>> = const { Cell::new(None) };
}

/// The answer for a single small object of a short period on the plane.
pub fn small(runner: &Runner, world: &World, max_generations: u64) -> Option<Periodic> {
    (world.pattern.population() <= SMALL_POPULATION.into()).then_some(())?;
    let cells = runner.cells(world, world.pattern.corner())?;
    let mut separator = match SEPARATOR.try_with(Cell::take).ok()? {
        Some((rule, separator)) if rule == world.rule => separator,
        _ => Separator::for_rule(&world.rule)?,
    };
    let periodic = single(&mut separator, cells, world, max_generations);
    SEPARATOR.set(Some((world.rule.clone(), separator)));
    periodic
}

fn single(
    separator: &mut Separator,
    cells: Cells,
    world: &World,
    max_generations: u64,
) -> Option<Periodic> {
    let max_period = usize::try_from(max_generations.min(SHORT_PERIOD)).ok()?;
    let object = separator.object(cells, world.phase(), max_period)?;
    let [part] = separator.parts(&object) else { return None };
    let populations = || object.species.track.phases().iter().map(|phase| phase.len());
    (part.motion.period <= max_generations && part.code.starts_with('x')).then_some(Periodic {
        motion: part.motion,
        apgcode: Some(part.code.to_string()),
        name: common_name(&world.rule, &part.code),
        min_population: populations().min()?.into(),
        max_population: populations().max()?.into(),
        parts: None,
    })
}

/// Goes once through the period, for the range of populations and the apgcode. `parts` are kept if
/// there are several.
pub fn describe(
    runner: &Runner,
    world: &World,
    motion: Motion,
    parts: Option<BTreeMap<String, u64>>,
) -> Result<Periodic, Halt> {
    let on_plane = World { topology: Topology::Plane, ..world.clone() };
    let is_own_doing = world.topology == Topology::Plane
        || motion.period <= STRIDE
            && RecurrenceSearch::new(runner, &on_plane)?.until(motion.period)? == Some(motion);
    let namer = is_own_doing.then(|| Namer::new(&world.rule, Limits::GENEROUS)).flatten();
    let (mut best, mut run) = (None, runner.run(world)?);
    let population = world.pattern.population();
    let (mut min_population, mut max_population) = (population.clone(), population.clone());
    // Once a shape has come back anywhere on a torus, all the later phases are moved copies.
    let may_stop = namer.is_none() && world.topology.repeats() && world.rule.lattice().is_uniform();
    let mut earlier = None;
    for age in 0..motion.period {
        let phase = run.at(age)?;
        if may_stop && age % 2 == 0 {
            let shape = Some(phase.pattern.at_origin());
            if shape == earlier {
                break;
            } else if age == 0 || age.is_power_of_two() {
                earlier = shape;
            }
        }
        min_population = min_population.min(phase.pattern.population());
        max_population = max_population.max(phase.pattern.population());
        if let Some(namer) = &namer
            && let Some(bounds) = phase.pattern.bounds()
            && &bounds.width * &bounds.height <= Limits::GENEROUS.area.into()
            && let Ok(cells) = phase.pattern.cell_states(&bounds.corner)
        {
            namer.consider(cells, phase.phase(), &mut best);
        }
    }
    let apgcode =
        namer.map(|_| apgcode::code(motion.period, motion.moves(), &population, best.as_deref()));
    let name = apgcode.as_deref().and_then(|code| common_name(&world.rule, code));
    let parts = parts.filter(|parts| parts.values().sum::<u64>() > 1);
    Ok(Periodic { motion, apgcode, name, min_population, max_population, parts })
}
