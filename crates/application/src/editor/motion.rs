//! Running, stepping and jumping, forwards and back. Each is a journey to a generation.

use std::collections::VecDeque;
use std::time::Duration;

use life_domain::{Halt, Observer, brief};
use life_engine::Options;
use num_bigint::BigUint;

use super::history::Moment;
use super::lineage::{Revision, Snapshot};
use super::pace::{Due, Pace};
use super::worker::{Bell, Task, Worker};
use super::{Editor, Outcome, Speed, typed};
use crate::count::count;
use crate::simulation::Simulation;

/// A long way back leaves a checkpoint this far short of its goal, for the next steps back.
const RUN_UP: u32 = 64;

pub struct Motion {
    worker: Worker<Engine>,
    /// In order. Only a run that is behind time has more than one.
    journeys: VecDeque<Journey>,
    speed: Speed,
    is_running: bool,
    pace: Pace,
}

struct Journey {
    goal: BigUint,
    is_by_steps: bool,
    /// The world at each stop on the way.
    task: Task<Result<Vec<Snapshot>, Halt>>,
}

impl Motion {
    pub fn new(bell: &Bell) -> Self {
        let (worker, speed) = (Worker::spawn(bell), Speed::default());
        Self { worker, journeys: VecDeque::new(), speed, is_running: false, pace: Pace::default() }
    }

    pub fn drop_journeys(&mut self) {
        self.journeys.clear();
    }

    pub fn activity(&self) -> Option<String> {
        let Journey { goal, task, .. } = self.journeys.front()?;
        let reached = task.reached().map(|reached| format!(", now at {}", brief(&reached)));
        Some(format!("Going to generation {}{}", brief(goal), reached.unwrap_or_default()))
    }

    pub fn is_under_way(&self) -> bool {
        !self.journeys.is_empty()
    }
}

/// The simulation is kept between journeys, with all that its engine has learnt.
#[derive(Default)]
struct Engine(Option<(Revision, Simulation)>);

impl Engine {
    fn reach(
        &mut self,
        from: &Snapshot,
        goal: &BigUint,
        options: Options,
        observer: &dyn Observer,
    ) -> Result<Snapshot, Halt> {
        let on_the_way = self.0.take().filter(|(revision, simulation)| {
            *revision == from.revision
                && (from.generation()..=goal).contains(&&simulation.generation())
        });
        let afresh = || (from.revision, Simulation::new(from.world.clone(), options));
        let (_, simulation) = self.0.insert(on_the_way.unwrap_or_else(afresh));
        simulation.advance(&(goal - simulation.generation()), observer)?;
        Ok(Snapshot::new(simulation.world().clone(), from.revision))
    }
}

impl Editor {
    /// Whether it runs, or is on a jump that has taken a while.
    #[must_use]
    pub fn is_running(&self) -> bool {
        self.motion.is_running || self.motion.is_under_way() && self.has_waited
    }

    #[must_use]
    pub fn speed(&self) -> Speed {
        self.motion.speed
    }

    pub(super) fn toggle_run(&mut self) {
        if self.is_running() {
            self.pause();
        } else {
            self.motion.is_running = true;
        }
    }

    pub(super) fn pause(&mut self) {
        self.motion.drop_journeys();
        (self.motion.is_running, self.motion.pace) = (false, Pace::default());
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        if self.motion.is_running && speed.stride() < self.motion.speed.stride() {
            self.motion.drop_journeys();
        }
        self.motion.journeys.truncate(1);
        self.motion.speed = speed;
    }

    pub(super) fn step(&mut self) -> Outcome {
        self.step_to(self.heading() + 1u8)
    }

    pub(super) fn step_back(&mut self) -> Outcome {
        match self.heading() {
            first if first == BigUint::ZERO => Err("nothing comes before generation 0".into()),
            later => self.step_to(later - 1u8),
        }
    }

    pub(super) fn go_to_typed(&mut self, text: &str) -> Outcome {
        self.go_to(typed(text, "a generation", count)?)
    }

    pub(super) fn restart(&mut self) {
        let snapshot = self.present.lineage.start().clone();
        if snapshot.generation() == self.present.snapshot.generation() {
            return self.pause();
        }
        let lineage = self.present.lineage.restarted();
        self.begin(Moment { snapshot, lineage, ..self.present.clone() });
        self.mention_edits_left_behind();
    }

    /// Where the next step counts from. Quick presses add up, but a run or a jump is left.
    fn heading(&self) -> BigUint {
        match self.motion.journeys.front() {
            Some(journey) if journey.is_by_steps => journey.goal.clone(),
            _ => self.world().generation.clone(),
        }
    }

    fn step_to(&mut self, goal: BigUint) -> Outcome {
        self.go_to(goal)?;
        if let Some(journey) = self.motion.journeys.front_mut() {
            journey.is_by_steps = true;
        }
        Ok(())
    }

    fn go_to(&mut self, goal: BigUint) -> Outcome {
        let Moment { snapshot, lineage, .. } = &self.present;
        let from = if goal >= *snapshot.generation() {
            snapshot
        } else {
            let unknown = || format!("generation {} is before the history begins", brief(&goal));
            self.checkpoints.nearest(lineage.origin_of(&goal).ok_or_else(unknown)?, &goal)
        };
        let from = from.clone();
        self.pause();
        self.set_out(from, goal);
        Ok(())
    }

    fn set_out(&mut self, from: Snapshot, goal: BigUint) {
        let is_far_back = goal < self.world().generation && goal > from.generation() + RUN_UP;
        let run_up = is_far_back.then(|| &goal - RUN_UP);
        let (stops, options) = (run_up.into_iter().chain([goal.clone()]), self.options);
        let task = self.motion.worker.start(move |engine, observer| {
            stops.map(|stop| engine.reach(&from, &stop, options, observer)).collect()
        });
        self.motion.journeys.push_back(Journey { goal, is_by_steps: false, task });
    }

    /// Starts the run's steps that are due, or else says how long there is to wait.
    pub(super) fn keep_running(&mut self, now: Duration) -> Option<Duration> {
        // The cells hold still under a stroke or an edit, and behind a question.
        if self.gesture.is_some() || self.drafting.is_under_way() || self.question().is_some() {
            self.motion.pace.hold();
            return None;
        }
        if !self.motion.is_running || self.motion.is_under_way() {
            return None;
        }
        match self.motion.pace.take(now, self.speed().interval()) {
            Due::In(wait) => Some(wait),
            Due::Steps(steps) => {
                // A journey each, so that a slow engine still shows every step as it comes.
                for step in 1..=steps {
                    let goal = &self.world().generation + self.speed().stride() * step;
                    self.set_out(self.present.snapshot.clone(), goal);
                }
                None
            }
        }
    }

    /// Takes in the journeys that have ended, and says whether any has.
    pub(super) fn collect_steps(&mut self) -> bool {
        let before = self.motion.journeys.len();
        while let Some(arrival) = self.motion.journeys.front().and_then(|it| it.task.finished()) {
            self.motion.journeys.pop_front();
            match arrival {
                Ok(stops) => self.arrive(stops),
                Err(halt) => {
                    self.pause();
                    self.report(Err(explained(halt)));
                }
            }
        }
        self.motion.journeys.len() < before
    }

    fn arrive(&mut self, stops: Vec<Snapshot>) {
        self.history.before_travel(&self.present);
        let before = self.world().clone();
        for stop in stops {
            self.checkpoints.record(stop.clone());
            self.present.snapshot = stop;
        }
        self.present.lineage.rewind(self.present.snapshot.generation());
        self.series.record(&self.present.snapshot.world);
        self.follow(&before);
        if self.world().generation < before.generation {
            self.mention_edits_left_behind();
        }
    }
}

pub fn explained(halt: Halt) -> String {
    match halt {
        Halt::OutOfMemory => format!("{halt}; save, and start again with a larger --max-memory"),
        _ => halt.to_string(),
    }
}
