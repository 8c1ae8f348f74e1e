//! What a collision ends as, in the terms of `identify`, for the usual one that settles.
//!
//! A collision that passes through a state of an earlier one ends as that did. Any other is run in
//! a sandbox, which is far cheaper to start than an engine.

use std::rc::Rc;

use life_analysis::{Identity, Settled};
use life_domain::{Phase, Rule};
use life_objects::{Cells, Object, Sandbox, Separator};

use super::fate::is_sampled;
use crate::board::Board;
use crate::stepper::Stepper;
use crate::workers::Workers;

/// Collisions seldom come together once they are older or wider than this.
const MAX_BOARD_GENERATIONS: u64 = 256;
const MAX_BOARD_SIDE: i64 = 60;

/// Anything older or larger is left to `identify`.
const MAX_GENERATIONS: u64 = 1 << 15;
const MAX_CELLS: usize = 1 << 12;

const MAX_REMEMBERED: u64 = 1 << 19;

/// With its share of the ash.
const BYTES_PER_STATE: u64 = 256;

/// A state's hash, the generations that it has until it has settled, and what it leaves.
type State = (u64, u64, Rc<Settled>);

pub struct Endings {
    separator: Separator,
    board: Board,
    known: Vec<Option<State>>,
}

impl Endings {
    pub fn new(rule: &Rule, workers: &Workers) -> Self {
        let slots = (workers.bytes_each() / BYTES_PER_STATE).clamp(1, MAX_REMEMBERED);
        let known = vec![None; slots as usize];
        Self { separator: Separator::new(rule), board: Board::empty(rule), known }
    }

    /// None if it is not one of the usual kind. The cells are those of generation 0.
    pub fn of(&mut self, cells: &Cells, stepper: &mut Stepper) -> Option<Identity> {
        self.board.load(cells);
        let (mut path, mut shared) = (Vec::new(), None);
        for age in 1..=MAX_BOARD_GENERATIONS {
            stepper.step(&mut self.board, age as i64 - 1);
            let bounds = self.board.bounds();
            if !is_sampled(bounds, age as i64) {
                continue;
            }
            let hash = self.board.hash(stepper.phase(age as i64));
            let slot = (hash % self.known.len() as u64) as usize;
            let known = self.known[slot].as_ref().filter(|state| state.0 == hash);
            shared = known.map(|(_, left, settled)| (age + left, settled.clone()));
            let repeats = path.iter().any(|&(_, earlier, _)| earlier == hash);
            if shared.is_some() || repeats || bounds.longer_side() > MAX_BOARD_SIDE {
                break;
            }
            path.push((slot, hash, age));
        }
        let (lifespan, settled) = shared.or_else(|| {
            let settled = self.settled(cells, stepper.phase(0), &mut *stepper.sandbox)?;
            Some((settled.lifespan, settled.into()))
        })?;
        for (slot, hash, age) in path.into_iter().filter(|&(.., age)| age < lifespan) {
            self.known[slot] = Some((hash, lifespan - age, settled.clone()));
        }
        Some(if settled.final_population == 0u8.into() {
            Identity::Dies { lifespan }
        } else {
            Identity::Settles(Settled { lifespan, ..Settled::clone(&settled) })
        })
    }

    /// The lifespan is the age from which the cells are just the last objects, each run backwards.
    fn settled(
        &mut self,
        start: &Cells,
        phase: Phase,
        sandbox: &mut dyn Sandbox,
    ) -> Option<Settled> {
        let mut after =
            |cells: &Cells, age: u64, generations: u64, tests: Option<&mut Separator>| {
                sandbox.load(cells, phase.after(age as usize));
                sandbox.advance(generations as usize);
                (sandbox.cells(), tests.and_then(|separator| separator.settled(sandbox, 4, 32)))
            };
        let mut stops = vec![(0, start.clone())];
        let (end, objects) = loop {
            let (age, cells) =
                stops.last().filter(|it| it.0 < MAX_GENERATIONS && it.1.len() < MAX_CELLS)?;
            let later = age + 64 + age / 2;
            match after(cells, *age, later - age, Some(&mut self.separator)) {
                (_, Some(objects)) => break (later, objects),
                (cells, None) => stops.push((later, cells)),
            }
        };
        let alone = |age: u64| {
            let back = |object| Object::cells_after(object, age as i64 - end as i64);
            objects.iter().flat_map(back).collect::<Cells>()
        };
        let last_restless = stops.iter().rposition(|(age, cells)| *cells != alone(*age))?;
        let mut high = stops.get(last_restless + 1).map_or(end, |stop| stop.0);
        let (mut low, mut at_low) = stops.swap_remove(last_restless);
        while high - low > 1 {
            let middle = low.midpoint(high);
            match after(&at_low, low, middle - low, None).0 {
                cells if cells == alone(middle) => high = middle,
                cells => (low, at_low) = (middle, cells),
            }
        }
        // Objects can meet and come out as they went in, so the time until they part is checked.
        for age in high..end {
            let tests = (age - low).is_power_of_two().then_some(&mut self.separator);
            let (cells, proof) = after(&at_low, age - 1, 1, tests);
            at_low = Some(cells).filter(|cells| *cells == alone(age))?;
            if proof.is_some() {
                break;
            }
        }
        let (final_population, ash) = (alone(high).len().into(), self.separator.tally(&objects));
        Some(Settled { lifespan: high, final_population, ash, period: None })
    }
}
