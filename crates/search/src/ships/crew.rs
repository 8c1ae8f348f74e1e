//! The threads that work on one lane, each with a lookahead of its own.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::columns::Columns;
use super::frontier::{Frontier, Report};
use super::lane::Lane;
use super::sets::Sets;
use super::tree::Task;
use super::walk::{Errand, Walk, Walker};

/// How long they work before anything else is seen to.
const SHIFT: Duration = Duration::from_millis(40);

/// An errand is about a millisecond of work, so that the queue is seldom locked.
const TASKS_PER_ERRAND: usize = 64;
const STEPS_PER_ERRAND: usize = 1 << 13;

/// An errand's fronts take a small part of the memory, if it has a step for this many bytes.
const BYTES_PER_STEP: usize = 1 << 12;

pub struct Crew {
    lane: Arc<Lane>,
    /// More are made when there is work for them.
    walkers: Vec<Box<dyn Walk>>,
    most_walkers: usize,
    memory_each: usize,
    steps: usize,
}

/// A frontier that threads share, and how many of them are out on an errand.
type Shared<'a> = Mutex<(&'a mut Frontier, usize)>;

impl Crew {
    /// Nothing, if the memory is too little for even one walker.
    pub fn new(lane: Arc<Lane>, threads: usize, memory: usize) -> Option<Self> {
        // Sets on a few threads are quicker than columns on many.
        let counts = || std::iter::successors(Some(threads), |&it| (it > 1).then_some(it / 2));
        let with = |make: fn(&Arc<Lane>, usize) -> _| {
            counts().find_map(|count| Some((count, make(&lane, memory / count)?)))
        };
        let (most_walkers, first) = with(with_sets).or_else(|| with(with_columns))?;
        let steps = (memory / BYTES_PER_STEP).min(STEPS_PER_ERRAND).max(4 * lane.longest_walk());
        Some(Self {
            lane,
            walkers: vec![first],
            most_walkers,
            memory_each: memory / most_walkers,
            steps,
        })
    }

    /// Works for a moment, or until the frontier is empty or needs a pause.
    pub fn work(&mut self, frontier: &mut Frontier) {
        let (most, steps, end) = (self.most_walkers, self.steps, Instant::now() + SHIFT);
        let worth = move |frontier: &Frontier| most.min(1 + frontier.waiting() / TASKS_PER_ERRAND);
        while self.walkers.len() < worth(frontier) {
            let (lane, memory) = (&self.lane, self.memory_each);
            let Some(walker) = with_sets(lane, memory).or_else(|| with_columns(lane, memory))
            else {
                break;
            };
            self.walkers.push(walker);
        }
        let count = worth(frontier).min(self.walkers.len());
        let is_over = |frontier: &Frontier| {
            frontier.needs_a_pause() || worth(frontier) >= 2 * count || Instant::now() >= end
        };
        let shared = Mutex::new((frontier, 0));
        let work =
            |walker: &mut Box<dyn Walk>| run_errands(&mut **walker, &shared, steps, &is_over);
        let [own, others @ ..] = &mut self.walkers[..count] else { return };
        std::thread::scope(|scope| {
            for walker in others {
                // The others do the work of a thread that cannot start.
                _ = std::thread::Builder::new().spawn_scoped(scope, || work(walker));
            }
            work(own);
        });
    }
}

fn run_errands(
    walker: &mut dyn Walk,
    shared: &Shared,
    steps: usize,
    is_over: &(dyn Fn(&Frontier) -> bool + Sync),
) {
    let (mut errand, mut tasks, mut reports) = (Errand::default(), Vec::<Task>::new(), Vec::new());
    loop {
        {
            let (frontier, out) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let is_back = !reports.is_empty();
            *out -= usize::from(is_back);
            tasks.drain(..).for_each(|task| frontier.put(task));
            frontier.receive(reports.drain(..), &mut errand);
            // Everybody makes one errand at least, however slow the machine.
            if (is_back || *out > 0) && is_over(frontier) {
                return;
            }
            let count = TASKS_PER_ERRAND.min(1 + frontier.waiting() / 4);
            tasks.extend(std::iter::from_fn(|| frontier.take()).take(count));
            tasks.reverse();
            *out += usize::from(!tasks.is_empty());
            if *out == 0 {
                return;
            }
            (errand.split, errand.record) =
                (frontier.knowledge.split, frontier.knowledge.longest.len());
        }
        if tasks.is_empty() {
            std::thread::yield_now();
        }
        errand.steps = steps;
        while errand.steps > 0
            && let Some(mut task) = tasks.pop()
        {
            let (was_begun, before) = (!task.cursor.is_empty(), errand.fronts.len());
            let is_finished = walker.walk(&mut task, &mut errand);
            reports.push(Report {
                task,
                was_begun,
                is_finished,
                fronts: errand.fronts.len() - before,
            });
        }
    }
}

pub fn with_sets(lane: &Arc<Lane>, memory: usize) -> Option<Box<dyn Walk>> {
    fn with<const WORDS: usize>(lane: &Arc<Lane>, memory: usize) -> Option<Box<dyn Walk>> {
        Some(Box::new(Walker::new(lane.clone(), Sets::<WORDS>::new(lane, memory)?)))
    }
    match lane.strip.columns {
        // At the speed of light, a row's choices are not known before it is taken.
        _ if lane.strip.rise() == lane.strip.period() => None,
        ..=6 => with::<1>(lane, memory),
        7 => with::<2>(lane, memory),
        8 => with::<4>(lane, memory),
        9 => with::<8>(lane, memory),
        10 => with::<16>(lane, memory),
        11 => with::<32>(lane, memory),
        _ => None,
    }
}

pub fn with_columns(lane: &Arc<Lane>, memory: usize) -> Option<Box<dyn Walk>> {
    let walker = || Box::new(Walker::new(lane.clone(), Columns::new(lane))) as Box<dyn Walk>;
    (Columns::bytes(lane) <= memory).then(walker)
}
