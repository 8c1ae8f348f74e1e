//! The true period of a gun, a puffer or a rake, which its population need not show.
//!
//! The objects that are still on course far ahead have been let go, and all else is the engine.
//! After a true period the engine's cells are back, perhaps moved, and what is new is its output.
//! Those three must then account for every cell, many periods later too.

use life_domain::{Cell, Coordinates, Halt, Pattern, Position, World};
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::{Emitter, EmitterKind};
use crate::runner::{Runner, RunningWorld};
use life_objects::Motion;
use life_objects::{Cells, Object, Separator, Survey, has_apgcodes};

/// The true period divides the population's, taken up to this many times.
const MAX_MULTIPLE: u64 = 64;
const MAX_PERIOD: u64 = 1 << 17;

/// Objects this near the engine count as part of it, since they may be its catalysts.
const MARGIN: i64 = 32;

/// The cells that one attempt may look through for the engine.
const MAX_WORK: usize = 1 << 22;

/// After this many periods, every cell must be as foretold.
const CHECKS: [i64; 2] = [2, 256];

/// `world` has this age, and its population rises by the same every `lag` generations.
pub fn find(runner: &Runner, world: &World, age: u64, lag: u64) -> Result<Option<Emitter>, Halt> {
    let separator = Separator::for_rule(&world.rule).filter(|_| has_apgcodes(&world.rule));
    let Some(mut separator) = separator.filter(|_| age <= MAX_PERIOD) else { return Ok(None) };
    let mut run = leaping(runner, world)?;
    // What it threw out as it started may take a while to get clear.
    for wait in [0, 3 * age, 15 * age] {
        let world = run.at(wait)?;
        let Some(split) = Split::of(runner, &mut separator, world, 16 * (age + wait))? else {
            break;
        };
        if let Some(emitter) = split.emitter(&mut separator, lag)? {
            return Ok(Some(emitter));
        }
    }
    Ok(None)
}

/// A rule of long range has no HashLife, and takes each step.
fn leaping<'a>(runner: &'a Runner, world: &World) -> Result<RunningWorld<'a>, Halt> {
    runner.leaping(world)?.map_or_else(|| runner.run(world), Ok)
}

fn cells_after(objects: &[Object], generations: i64) -> impl Iterator<Item = (Coordinates, Cell)> {
    objects.iter().flat_map(move |object| object.cells_after(generations))
}

/// A world as an engine and the objects that have left it, counted from `origin`.
struct Split<'a> {
    runner: &'a Runner<'a>,
    world: World,
    origin: Position,
    /// The cells that change most come first, since they soonest show a mismatch.
    engine: Vec<(Coordinates, Cell)>,
    free: Vec<Object>,
}

impl<'a> Split<'a> {
    fn of(
        runner: &'a Runner,
        separator: &mut Separator,
        world: World,
        far: u64,
    ) -> Result<Option<Self>, Halt> {
        let origin = world.pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let Some(cells) = runner.cells(&world, &origin) else { return Ok(None) };
        let Survey { objects, restless } = separator.quick_survey(cells, world.phase());
        let foretold: Pattern = cells_after(&objects, far.cast_signed()).collect();
        let missing =
            foretold.translated(&origin).differing_from(&leaping(runner, &world)?.at(far)?.pattern);
        let missing: FxHashSet<_> = missing.cells(&origin).into_iter().flatten().collect();
        let (doomed, free): (Vec<_>, Vec<_>) = objects.into_iter().partition(|object| {
            object.cells_after(far.cast_signed()).any(|(at, _)| missing.contains(&at))
        });
        let mut engine: Vec<_> = restless.iter().flat_map(Cells::with_states).collect();
        engine.extend(cells_after(&doomed, 0));
        let Some([first, last]) = Cells::from_iter(engine.clone()).corners() else {
            return Ok(None);
        };
        let (near, free): (Vec<_>, Vec<_>) =
            free.into_iter().partition(|Object { corner, .. }| {
                (first.x - MARGIN..last.x + MARGIN).contains(&corner.x)
                    && (first.y - MARGIN..last.y + MARGIN).contains(&corner.y)
            });
        engine.extend(cells_after(&near, 0));
        Ok(Some(Self { runner, world, origin, engine, free }))
    }

    fn emitter(&self, separator: &mut Separator, lag: u64) -> Result<Option<Emitter>, Halt> {
        let engine: Pattern = self.engine.iter().copied().collect();
        let Some(place) = engine.translated(&self.origin).bounds() else { return Ok(None) };
        let periods = (1..=MAX_PERIOD.min(lag * MAX_MULTIPLE)).filter(|period| {
            period / period.gcd(&lag) <= MAX_MULTIPLE
                && period % self.world.rule.period() as u64 == 0
        });
        let (mut run, mut work) = (self.runner.run(&self.world)?, 0);
        for period in periods {
            let later = run.at(period)?.pattern;
            let around = later.cropped(&place.grown(&self.furthest(period).into()));
            let Some(around) = Cells::listed(&around, &self.origin) else { break };
            for motion in self.motions(&around, period).take(4) {
                if let Some(emitter) = self.confirmed(separator, &later, motion)? {
                    return Ok(Some(emitter));
                }
                work += 16 * around.len();
            }
            work += around.len();
            if work > MAX_WORK {
                break;
            }
        }
        Ok(None)
    }

    /// How far anything can go in some generations.
    fn furthest(&self, generations: u64) -> u64 {
        generations * self.world.rule.reach() as u64
    }

    /// The ways in which the engine could have moved to lie among some cells, least first.
    fn motions(&self, cells: &Cells, period: u64) -> impl Iterator<Item = Motion> {
        let (anchor, _) = self.engine[0];
        let shifts = cells.iter().map(|&at| at - anchor);
        let distance = |shift: &Coordinates| shift.x.unsigned_abs().max(shift.y.unsigned_abs());
        let fits = |&shift: &Coordinates| {
            self.engine.iter().all(|&(at, cell)| cells.cell(at + shift) == cell)
        };
        let mut shifts: Vec<_> =
            shifts.filter(|shift| distance(shift) <= self.furthest(period)).filter(fits).collect();
        shifts.sort_by_key(distance);
        shifts.into_iter().map(move |shift| Motion { period, dx: shift.x, dy: shift.y })
    }

    /// The emitter, if `later` is a true period on.
    fn confirmed(
        &self,
        separator: &mut Separator,
        later: &Pattern,
        motion: Motion,
    ) -> Result<Option<Emitter>, Halt> {
        let known = self.foretold(motion, &[], 1);
        let new = Cells::listed(&later.without(&known), &self.origin);
        let Some(new) = new.filter(|new| !new.is_empty() && known.differing_from(later).is_empty())
        else {
            return Ok(None);
        };
        let Survey { objects, restless } = separator.survey(new, self.world.phase(), 256);
        if !restless.is_empty() {
            return Ok(None);
        }
        let mut run = leaping(self.runner, &self.world)?;
        for periods in CHECKS {
            let pattern = run.at(periods.unsigned_abs() * motion.period)?.pattern;
            if pattern != self.foretold(motion, &objects, periods) {
                return Ok(None);
            }
        }
        let kind = if !motion.moves() {
            EmitterKind::Gun
        } else if objects.iter().all(|object| object.species.track.moves()) {
            EmitterKind::Rake
        } else {
            EmitterKind::Puffer
        };
        Ok(separator.tally(&objects).map(|output| Emitter { kind, motion, output }))
    }

    /// The cells after some periods, if the first of them leaves `output`.
    fn foretold(&self, motion: Motion, output: &[Object], periods: i64) -> Pattern {
        let period = motion.period.cast_signed();
        let shift = |periods: i64| Coordinates::new(motion.dx * periods, motion.dy * periods);
        let engine = self.engine.iter().map(|&(at, cell)| (at + shift(periods), cell));
        let outputs = (0..periods).flat_map(|earlier| {
            let cells = cells_after(output, (periods - 1 - earlier) * period);
            cells.map(move |(at, cell)| (at + shift(earlier), cell))
        });
        let cells = engine.chain(cells_after(&self.free, periods * period)).chain(outputs);
        cells.collect::<Pattern>().translated(&self.origin)
    }
}
