//! Once the cells repeat themselves, as on a finite grid they must, whole cycles can be skipped.
//!
//! The cells are compared now and then with a saved copy, which is renewed ever more rarely
//! (Brent's method). On a torus, along a strip or on the plane, a copy that has only moved counts too.

use std::time::Duration;

use life_domain::{Axis, Halt, Pattern, Phase, Position, Summary, Topology, World};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use web_time::Instant;

use crate::stepper::Stepper;

/// Runs shorter than this many strides are not worth searching.
const MIN_STRIDES: u32 = 8;

pub struct CycleSkipping {
    inner: Box<dyn Stepper>,
    topology: Topology,
    /// Whether cells behave alike wherever they lie.
    is_uniform: bool,
    stride: BigUint,
    search: Option<CycleSearch>,
}

struct CycleSearch {
    saved: Pattern,
    /// The generations since the copy was saved, and until the next comparison.
    age: BigUint,
    due_in: BigUint,
    comparisons: u64,
    stepping: Duration,
}

impl CycleSkipping {
    pub fn new(inner: Box<dyn Stepper>, world: &World, first_stride: u32) -> Self {
        let (topology, is_uniform) = (world.topology, world.rule.lattice().is_uniform());
        Self { inner, topology, is_uniform, stride: first_stride.into(), search: None }
    }

    /// How far the cells have moved since they were saved, if that is all that has happened.
    fn displacement(&self, saved: &Pattern, now: &Pattern) -> Option<Position> {
        let shift = saved.shift_to(now)?;
        let is_free = |axis, by: &BigInt| {
            *by == BigInt::ZERO
                || self.is_uniform
                    && (self.topology.repeats() || self.topology.length(axis).is_none())
        };
        (is_free(Axis::X, &shift.x) && is_free(Axis::Y, &shift.y)).then_some(shift)
    }

    fn skip(&mut self, now: &Pattern, shift: &Position, cycles: &BigUint) -> Result<(), Halt> {
        let moved = |axis, step: &BigInt| {
            let distance = step * BigInt::from(cycles.clone());
            self.topology
                .length(axis)
                .map_or(distance.clone(), |length| distance.mod_floor(&length.into()))
        };
        let shift = Position::new(moved(Axis::X, &shift.x), moved(Axis::Y, &shift.y));
        let moved = now.translated(&shift);
        match moved.bounds().filter(|_| shift != Position::default()) {
            Some(bounds) => {
                self.inner.load(&self.topology.repeated(&moved, &self.topology.extent(&bounds)))
            }
            None => Ok(()),
        }
    }

    /// Compares the cells with the saved ones, and returns the generations that this skipped.
    fn compare(&mut self, mut search: CycleSearch, most: &BigUint) -> Result<BigUint, Halt> {
        let started = Instant::now();
        let now = self.inner.pattern();
        if let Some(shift) = self.displacement(&search.saved, &now) {
            log::debug!("the cells repeat after {} generations", search.age);
            let cycles = most / &search.age;
            self.skip(&now, &shift, &cycles)?;
            return Ok(cycles * search.age);
        }
        if std::mem::take(&mut search.stepping) < 4 * started.elapsed() {
            self.stride <<= 1;
        }
        search.comparisons += 1;
        if search.comparisons.is_power_of_two() {
            (search.saved, search.age) = (now, BigUint::ZERO);
        }
        self.search = Some(CycleSearch { due_in: self.stride.clone(), ..search });
        Ok(BigUint::ZERO)
    }
}

impl Stepper for CycleSkipping {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.search = None;
        self.inner.load(pattern)
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if let Some(search) = self.search.take_if(|search| search.due_in == BigUint::ZERO) {
            return self.compare(search, most);
        }
        if self.search.is_none() && *most >= &self.stride * MIN_STRIDES {
            let (saved, due_in) = (self.inner.pattern(), self.stride.clone());
            self.search = Some(CycleSearch {
                saved,
                age: BigUint::ZERO,
                due_in,
                comparisons: 0,
                stepping: Duration::ZERO,
            });
        }
        let Some(search) = &mut self.search else { return self.inner.step(most, phase) };
        let started = Instant::now();
        let done = self.inner.step(most.min(&search.due_in), phase)?;
        search.stepping += started.elapsed();
        search.age += &done;
        search.due_in -= &done;
        Ok(done)
    }

    fn pattern(&mut self) -> Pattern {
        self.inner.pattern()
    }

    fn summary(&mut self) -> Summary {
        self.inner.summary()
    }
}
