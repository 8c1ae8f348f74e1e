//! Stepping many boards of one size, as arrays of states.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use life_domain::{Columns, Halt, Observer, Rows, Rule, Size, Topology, World};
use life_engine::{BoardStepper, Options, Simulation};
use num_bigint::BigUint;

use crate::builder::pattern_of;
use crate::{Bounds, Error, Integer, Pattern, Run};
use life_application::open::Misfit;

/// From this many generations on, the engine wins by skipping cycles.
const LONG_RUN: u64 = 1 << 16;

/// With fewer boards than this, most of a word's bits would be idle.
const FEW_BOARDS: usize = 16;

/// Cells times generations that take about as long as starting an engine or a thread.
const LITTLE_WORK: u64 = 1 << 16;

/// A size, a rule and a kind of edge, for stepping arrays in place. Many small boards of a
/// two-state rule are stepped together, a bit of a word to each.
///
/// ```
/// use game_of_life::{Boards, Run};
///
/// let mut blinker = [0, 0, 0, 1, 1, 1, 0, 0, 0];
/// Boards::new(3, 3, "B3/S23", false)?.step(&mut blinker, 1, &Run::default())?;
/// assert_eq!(blinker, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Boards {
    size: Size,
    rule: Rule,
    wraps: bool,
}

impl Boards {
    /// Tori if `wraps` is true, and otherwise boards with dead edges. A History rule keeps its
    /// marks. Under B0 a board holds the cells themselves, where a pattern holds those that differ
    /// from the background.
    ///
    /// # Errors
    /// When a side is 0, or the rule cannot run on such a board, or names a grid itself.
    pub fn new(width: usize, height: usize, rule: &str, wraps: bool) -> Result<Self, Error> {
        let size = Size::new(Rows(height as u64), Columns(width as u64)).map_err(Error::invalid)?;
        let spec = crate::run::parse_rule(rule)?;
        if spec.topology.is_some() {
            return Err(Error::invalid("a board is its own grid; leave out the rule's suffix"));
        }
        let boards = Self { size, rule: spec.rule, wraps };
        let rule = &boards.rule;
        if rule.grid_for(boards.topology()).map_err(Error::invalid)? != boards.topology() {
            return Err(Error::invalid(format!("{size} is too small a board for {rule}")));
        }
        if rule.as_two_state().is_none() && rule.next_state([0; 9]) != 0 {
            return Err(Error::invalid(format!("boards cannot take {rule}, which has B0")));
        }
        Ok(boards)
    }

    fn topology(&self) -> Topology {
        if self.wraps { Topology::torus(self.size) } else { Topology::bounded(self.size) }
    }

    /// Advances every board in `states`, where they lie one after another, each row by row.
    ///
    /// # Errors
    /// When the last board is not whole, a value is not a state of the rule, or the count is
    /// negative; the boards are then as they were. Also when the run stops early, which leaves
    /// them at various generations.
    pub fn step(
        &self,
        states: &mut [u8],
        generations: impl Into<Integer>,
        run: &Run,
    ) -> Result<(), Error> {
        let (count, area) =
            (crate::advance::count(generations.into())?, self.size.rows() * self.size.columns());
        if !states.len().is_multiple_of(area) {
            return Err(Error::invalid(format!(
                "{} states are not boards of {}",
                states.len(),
                self.size
            )));
        }
        Misfit::check_state(
            usize::from(states.iter().fold(0, |highest, &state| highest.max(state))),
            &self.rule,
        )
        .map_err(Error::invalid)?;
        let generations = u64::try_from(&count).unwrap_or(u64::MAX);
        let work = generations.saturating_mul(area as u64);
        let suits =
            generations < LONG_RUN && (states.len() >= FEW_BOARDS * area || work < LITTLE_WORK);
        let two_state = self.rule.as_two_state().filter(|rule| suits || rule.lives(0));
        let group = area * if two_state.is_some() { BoardStepper::BOARDS } else { 1 };
        let groups = states.len().div_ceil(group);
        let worth = usize::try_from(work.saturating_mul(groups as u64) / LITTLE_WORK / 8)
            .unwrap_or(usize::MAX);
        let threads = run.options.threads.get().min(groups).min(worth).max(1);
        let options = Options {
            threads: if threads > 1 { std::num::NonZeroUsize::MIN } else { run.options.threads },
            max_memory: run.options.max_memory / threads as u64,
            ..run.options
        };
        let groups = Mutex::new(states.chunks_mut(group));
        let next = || groups.lock().unwrap_or_else(PoisonError::into_inner).next();
        on_threads(threads, &run.observer, |observer| {
            let mut groups = std::iter::from_fn(next);
            let Some(rule) = two_state else {
                return groups
                    .try_for_each(|board| self.step_one(board, &count, options, observer));
            };
            let mut stepper = BoardStepper::new(rule, self.size, self.wraps, options.max_memory)
                .map_err(Error::halted)?;
            groups
                .try_for_each(|boards| stepper.step(boards, generations, observer))
                .map_err(Error::halted)
        })
    }

    fn step_one(
        &self,
        board: &mut [u8],
        count: &BigUint,
        options: Options,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        let grid = self.size.centred();
        let pattern = pattern_of(board, self.size.columns()).translated(&grid.corner);
        let world =
            World { rule: self.rule.clone(), topology: self.topology(), ..World::of(pattern) };
        let mut simulation = Simulation::new(world, options);
        simulation.advance(count, observer).map_err(Error::halted)?;
        let later = Pattern::of(life_domain::Document::of(simulation.world().clone()));
        board.copy_from_slice(&later.states(&Bounds::of(grid))?);
        Ok(())
    }
}

struct Flag(AtomicBool);

impl Observer for Flag {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Does `work` on each of some threads, while this one watches for a cancellation.
fn on_threads(
    threads: usize,
    observer: &dyn Observer,
    work: impl Fn(&dyn Observer) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    if threads == 1 {
        return work(observer);
    }
    let (stop, (sender, outcomes)) = (Flag(false.into()), mpsc::channel());
    thread::scope(|scope| {
        let spawn = |_: &usize| {
            let (sender, work, stop) = (sender.clone(), &work, &stop);
            thread::Builder::new().spawn_scoped(scope, move || sender.send(work(stop))).is_ok()
        };
        let mut outcome =
            if (0..threads).take_while(spawn).count() == 0 { work(observer) } else { Ok(()) };
        drop(sender);
        loop {
            match outcomes.recv_timeout(Duration::from_millis(20)) {
                Ok(theirs) => outcome = outcome.and(theirs),
                Err(mpsc::RecvTimeoutError::Disconnected) => return outcome,
                Err(mpsc::RecvTimeoutError::Timeout) if observer.is_cancelled() => {
                    outcome = Err(Error::halted(Halt::Cancelled));
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            stop.0.store(outcome.is_err(), Relaxed);
        }
    })
}
