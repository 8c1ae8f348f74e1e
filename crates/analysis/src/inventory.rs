//! The objects in a pattern as it stands, each at its place.

use life_domain::{Bounds, Coordinates, Pattern, Position, Rule, Topology, World};

use crate::names::common_name;
use life_objects::Motion;
use life_objects::{BYTES_PER_CELL, Cells, MAX_CELLS, Separator, Survey, has_apgcodes, sandbox};

/// The longest period that is looked for.
const MAX_PERIOD: usize = 1024;

/// How much of the copies around a torus is looked at, for objects that lie across its edges.
const SEAM: u8 = 128;

/// Why a pattern cannot be taken apart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsuitable {
    #[error("{0} has triangles or walls, which this cannot take")]
    Rule(String),
    #[error("objects cannot be told apart in {0}, which has triangles or a range above 16")]
    Reach(String),
    #[error("only patterns of up to {MAX_CELLS} cells, less than 2^35 across, can be taken apart")]
    TooLarge,
    #[error("taking the pattern apart needs more memory than it may use")]
    OutOfMemory,
}

/// An object, or cells that have not settled into any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedObject {
    pub bounds: Bounds,
    /// None, as the two after it are, if it has not settled.
    pub motion: Option<Motion>,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    /// Counted from the corner of the bounds.
    cells: Cells,
}

impl PlacedObject {
    fn unknown(mut cells: Cells, origin: &Position) -> Self {
        let corner = origin + &cells.move_to_origin().into();
        let [_, last] = cells.corners().unwrap_or_default();
        let bounds = Bounds::new(corner, last.x.unsigned_abs() + 1, last.y.unsigned_abs() + 1);
        Self { bounds, motion: None, apgcode: None, name: None, cells }
    }

    /// The word for it in JSON.
    #[must_use]
    pub fn kind(&self) -> &'static str {
        self.motion.map_or("unknown", |motion| motion.recurrence().kind())
    }

    /// Its cells, at their place.
    #[must_use]
    pub fn pattern(&self) -> Pattern {
        self.cells.with_states().collect::<Pattern>().translated(&self.bounds.corner)
    }
}

/// The objects in a world, separated as in a census, from the top and then the left. One that lies
/// across the edge of a torus reaches beyond the grid. A small pattern takes about a millisecond.
///
/// # Errors
/// When the rule has no apgcodes, or the pattern is too large.
pub fn objects(world: &World, max_memory: u64) -> Result<Vec<PlacedObject>, Unsuitable> {
    let world = world.seen_through_marks();
    check_rule(&world.rule)?;
    let Some(bounds) = world.pattern.bounds() else { return Ok(Vec::new()) };
    let grid = world.topology.extent(&bounds);
    let (pattern, max_period) = if world.topology.repeats() {
        let copies = world.topology.repeated(&world.pattern, &grid.grown(&SEAM.into()));
        (copies, usize::from(SEAM))
    } else {
        (world.pattern.clone(), MAX_PERIOD)
    };
    let (origin, phase) = (&bounds.corner, world.phase());
    let (mut separator, cells) = prepared(&world.rule, &pattern, origin, max_memory)?;
    let mut universe = sandbox(&world.rule);
    universe.load(&cells, phase);
    let survey = match separator.settled(&mut *universe, 4, 32) {
        Some(objects) => Survey { objects, restless: Vec::new() },
        None => separator.survey(cells, phase, max_period),
    };
    let Survey { objects, restless } = separator.with_approaching(survey, phase);
    let mut all: Vec<_> =
        restless.into_iter().map(|it| PlacedObject::unknown(it, origin)).collect();
    for object in &objects {
        let corner = origin + &object.corner.into();
        all.extend(separator.parts(object).iter().map(|part| PlacedObject {
            motion: Some(part.motion),
            apgcode: Some(part.code.to_string()),
            name: common_name(&world.rule, &part.code),
            ..PlacedObject::unknown(part.cells.clone(), &corner)
        }));
    }
    if world.topology.repeats() {
        all = once_each(all, &grid);
    }
    all.sort_by_cached_key(|it| (it.bounds.corner.y.clone(), it.bounds.corner.x.clone()));
    Ok(all)
}

pub(crate) fn check_rule(rule: &Rule) -> Result<(), Unsuitable> {
    has_apgcodes(rule).then_some(()).ok_or_else(|| Unsuitable::Rule(rule.to_string()))
}

/// Of the copies on a torus, those whose corner is on the grid. Cells that stretch right round it
/// have no such corner, and are cut to the grid.
fn once_each(copies: Vec<PlacedObject>, grid: &Bounds) -> Vec<PlacedObject> {
    let kept = copies.into_iter().filter_map(|copy| {
        if copy.bounds.width > grid.width || copy.bounds.height > grid.height {
            let cells = Cells::listed(&copy.pattern().cropped(grid), &grid.corner)?;
            return (!cells.is_empty()).then(|| PlacedObject::unknown(cells, &grid.corner));
        }
        grid.contains(&Bounds::new(copy.bounds.corner.clone(), 1u8, 1u8)).then_some(copy)
    });
    kept.collect()
}

/// The bounds of a pattern without the spaceships that are leaving the rest.
///
/// # Errors
/// When its objects cannot be told apart.
pub fn core(world: &World, max_memory: u64) -> Result<Option<Bounds>, Unsuitable> {
    let world = world.seen_through_marks();
    let bounds = match world.pattern.bounds() {
        Some(bounds) if world.topology == Topology::Plane => bounds,
        bounds => return Ok(bounds),
    };
    let (mut separator, cells) = prepared(&world.rule, &world.pattern, &bounds.corner, max_memory)?;
    let Survey { objects, restless } = separator.quick_survey(cells, world.phase());
    let (ships, still): (Vec<_>, Vec<_>) = objects.iter().partition(|it| it.species.track.moves());
    let mut kept: Vec<Coordinates> = restless.iter().flat_map(|it| it.iter().copied()).collect();
    kept.extend(still.iter().flat_map(|object| object.cells_after(0)).map(|(at, _)| at));
    let Some([first, last]) = Cells::new(kept.clone()).corners() else { return Ok(Some(bounds)) };
    for ship in ships {
        let (at, shift) = (ship.corner, ship.species.track.shift());
        let leaves =
            |at: i64, first, last, pace: i64| at < first && pace < 0 || at > last && pace > 0;
        if !leaves(at.x, first.x, last.x, shift.x) && !leaves(at.y, first.y, last.y, shift.y) {
            kept.extend(ship.cells_after(0).map(|(at, _)| at));
        }
    }
    Ok(Some(PlacedObject::unknown(Cells::new(kept), &bounds.corner).bounds))
}

fn prepared(
    rule: &Rule,
    pattern: &Pattern,
    origin: &Position,
    max_memory: u64,
) -> Result<(Separator, Cells), Unsuitable> {
    let separator = Separator::for_rule(rule).ok_or_else(|| Unsuitable::Reach(rule.to_string()))?;
    let cells = u64::try_from(pattern.population()).unwrap_or(u64::MAX);
    if cells <= MAX_CELLS && cells * BYTES_PER_CELL + pattern.bytes() > max_memory {
        return Err(Unsuitable::OutOfMemory);
    }
    Ok((separator, Cells::listed(pattern, origin).ok_or(Unsuitable::TooLarge)?))
}

#[cfg(test)]
mod tests {
    use life_domain::drawings::{GLIDER, GOSPER_GUN};

    use super::*;
    use crate::testing::{after, beside, decoded, world};

    fn listed(world: &World) -> Vec<String> {
        let line = |it: &PlacedObject| {
            let Position { x, y } = &it.bounds.corner;
            format!("{} {x},{y}", it.name.unwrap_or(it.kind()))
        };
        objects(world, u64::MAX).unwrap().iter().map(line).collect()
    }

    #[test]
    fn objects_come_from_the_top_and_make_up_the_pattern() {
        let pattern = beside(&decoded("xs8_rr"), &Pattern::drawn(GLIDER), -9, -9);
        let world = World::of(beside(&pattern, &decoded("xp15_4r4z4r4"), 40, -9));
        assert_eq!(
            listed(&world),
            ["glider -9,-9", "pentadecathlon 40,-9", "block 0,0", "block 0,3"]
        );
        let parts = objects(&world, u64::MAX).unwrap();
        assert_eq!(
            parts.iter().fold(Pattern::default(), |all, it| all.union(&it.pattern())),
            world.pattern
        );
    }

    #[test]
    fn a_gun_is_unknown_and_its_gliders_are_not() {
        let gun = after(&World::of(Pattern::drawn(GOSPER_GUN)), 150);
        let kinds: Vec<_> =
            objects(&gun, u64::MAX).unwrap().iter().map(PlacedObject::kind).collect();
        assert_eq!(kinds, [&["unknown"][..], &["spaceship"; 5]].concat());
        assert_eq!(core(&gun, u64::MAX), Ok(Pattern::drawn(GOSPER_GUN).bounds()));
    }

    #[test]
    fn an_object_across_the_edges_of_a_torus_is_listed_once() {
        let corners = Pattern::drawn("#....# ...... ...... ...... ...... #....#");
        assert_eq!(listed(&world(corners, "B3/S23:T6,6")), ["block 2,2"]);
        assert_eq!(listed(&world(Pattern::drawn("######"), "B3/S23:T6,6")), ["unknown -3,-1"]);
    }

    #[test]
    fn the_core_keeps_ships_that_approach_or_are_all_there_is() {
        let (block, glider) = (Pattern::drawn("## ##"), Pattern::drawn(GLIDER));
        for pattern in [beside(&block, &glider, -200, -200), glider] {
            assert_eq!(core(&World::of(pattern.clone()), u64::MAX), Ok(pattern.bounds()));
        }
    }

    #[test]
    fn marks_are_seen_through_and_walls_refused() {
        assert_eq!(listed(&world(Pattern::drawn("132 112"), "LifeHistory")), ["block 0,0"]);
        assert_eq!(listed(&world(Pattern::drawn("12 12"), "/2/3")), ["spaceship 0,0"]);
        assert!(matches!(
            objects(&world(Pattern::drawn("16"), "LifeHistory"), u64::MAX),
            Err(Unsuitable::Rule(_))
        ));
    }

    #[test]
    fn cells_are_not_listed_beyond_the_memory_allowed() {
        let gun = after(&World::of(Pattern::drawn(GOSPER_GUN)), 6000);
        assert_eq!(objects(&gun, 400_000), Err(Unsuitable::OutOfMemory));
        assert_eq!(core(&gun, 400_000), Err(Unsuitable::OutOfMemory));
    }
}
