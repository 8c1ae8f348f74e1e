//! Running, stepping and jumping, forwards and back. Each is a jump to a generation.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use life_application::text::count::count;
use life_domain::{Halt, Observer, brief};
use life_engine::{Options, Simulation};
use num_bigint::BigUint;

use crate::executor::Queue;
use crate::pace::{Due, Pace};
use crate::snapshots::{Revision, Snapshot};
use crate::task::Task;
use crate::{CommandResult, Editor, Speed, typed};

/// A long way back leaves a checkpoint this far short of its goal, for the next steps back.
const RUN_UP: u32 = 64;

#[derive(Default)]
pub struct Motion {
    kept: Arc<Mutex<KeptSimulation>>,
    /// In order. Only a run that is behind time has more than one.
    jumps: VecDeque<Jump>,
    speed: Speed,
    /// Generations in a step, if not one.
    step_size: Option<BigUint>,
    is_running: bool,
    pace: Pace,
}

struct Jump {
    goal: BigUint,
    way: Way,
    /// The world at each stop on the way.
    task: Task<Vec<Snapshot>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Direct,
    Steps,
    /// To where a link or a draft begins, which is then brought into view.
    Arrival,
}

impl Motion {
    pub fn drop_jumps(&mut self) {
        self.jumps.clear();
    }

    /// The generation that a link or a draft is on its way to.
    pub fn arriving_at(&self) -> Option<&BigUint> {
        self.jumps.front().filter(|jump| jump.way == Way::Arrival).map(|jump| &jump.goal)
    }

    pub fn activity(&self) -> Option<String> {
        let Jump { goal, task, .. } = self.jumps.front()?;
        let reached = task.reached().map(|reached| format!(", now at {}", brief(&reached)));
        Some(format!("Going to generation {}{}", brief(goal), reached.unwrap_or_default()))
    }

    pub fn is_under_way(&self) -> bool {
        !self.jumps.is_empty()
    }
}

/// The simulation is kept between jumps, with all that its engine has learnt.
#[derive(Default)]
struct KeptSimulation(Option<(Revision, Simulation)>);

impl KeptSimulation {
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
        let (revision, mut simulation) = on_the_way.unwrap_or_else(afresh);
        let reached = simulation.advance(&(goal - simulation.generation()), observer);
        let reached = reached.map(|()| Snapshot::new(simulation.world().clone(), revision));
        // It is put back only now, so that a panic leaves no half-stepped engine to go on from.
        self.0 = Some((revision, simulation));
        reached
    }
}

impl Editor {
    /// Whether it runs, or is on a jump that has taken a while.
    pub(crate) fn is_running(&self) -> bool {
        self.motion.is_running || self.motion.is_under_way() && self.has_waited
    }

    pub(crate) fn speed(&self) -> Speed {
        self.motion.speed
    }

    /// Generations in a step.
    pub(crate) fn step_size(&self) -> BigUint {
        self.motion.step_size.clone().unwrap_or_else(|| 1u8.into())
    }

    pub(crate) fn set_step_size(&mut self, text: &str) -> CommandResult {
        let size = typed(text, "a step size", count)?;
        if size == BigUint::ZERO {
            return Err("a step is at least one generation".into());
        }
        if self.motion.is_running {
            self.motion.drop_jumps();
        }
        self.motion.step_size = Some(size);
        Ok(())
    }

    pub(crate) fn toggle_run(&mut self) {
        if self.is_running() {
            self.pause();
        } else {
            self.motion.is_running = true;
        }
    }

    pub(crate) fn pause(&mut self) {
        self.motion.drop_jumps();
        (self.motion.is_running, self.motion.pace) = (false, Pace::default());
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        if self.motion.is_running && speed.stride() < self.motion.speed.stride() {
            self.motion.drop_jumps();
        }
        self.motion.jumps.truncate(1);
        self.motion.speed = speed;
    }

    pub(crate) fn step(&mut self) -> CommandResult {
        self.step_to(self.step_base() + self.step_size())
    }

    pub(crate) fn step_back(&mut self) -> CommandResult {
        let first = self.present.edit_log.start().generation().clone();
        if self.step_base() > first {
            let size = self.step_size();
            return self.step_to(self.step_base().max(first + &size) - size);
        }
        // Quick presses that run past the start stop there, and rewind nothing unseen.
        if self.world().generation == first {
            self.rewind(self.step_size());
        }
        Ok(())
    }

    pub(crate) fn go_to_typed(&mut self, text: &str) -> CommandResult {
        self.go_to(typed(text, "a generation", count)?, Way::Direct)
    }

    pub(crate) fn arrive_at(&mut self, goal: BigUint) -> CommandResult {
        if goal == self.world().generation {
            return Ok(());
        }
        self.go_to(goal, Way::Arrival)
    }

    /// Where the next step counts from. Quick presses add up, but a run or a jump is left.
    pub(crate) fn step_base(&self) -> BigUint {
        match self.motion.jumps.front() {
            Some(jump) if jump.way == Way::Steps => jump.goal.clone(),
            _ => self.world().generation.clone(),
        }
    }

    fn step_to(&mut self, goal: BigUint) -> CommandResult {
        self.go_to(goal, Way::Steps)
    }

    pub(crate) fn go_along_timeline(&mut self, goal: BigUint) -> CommandResult {
        if goal == self.step_base() && !self.motion.is_running {
            return Ok(());
        }
        self.step_to(goal)
    }

    fn go_to(&mut self, goal: BigUint, way: Way) -> CommandResult {
        let from = self.starting_point(&goal);
        let from =
            from.ok_or(format!("generation {} is before the history begins", brief(&goal)))?;
        self.pause();
        self.start_jump(from, goal, way);
        Ok(())
    }

    /// The latest world that a generation follows from. Edits are part of the run, so that going
    /// back and forth loses none.
    fn starting_point(&self, goal: &BigUint) -> Option<Snapshot> {
        let (now, origin) = (&self.present.snapshot, self.present.edit_log.origin_of(goal)?);
        let kept = self.checkpoints.nearest(origin, goal);
        let is_nearer = (kept.generation()..=goal).contains(&now.generation());
        Some(if is_nearer && now.revision == origin.revision { now } else { kept }.clone())
    }

    fn start_jump(&mut self, from: Snapshot, goal: BigUint, way: Way) {
        let is_far_back = goal < self.world().generation && goal > from.generation() + RUN_UP;
        let stops: Vec<_> =
            is_far_back.then(|| &goal - RUN_UP).into_iter().chain([goal.clone()]).collect();
        let (kept, options, wording) = (Arc::clone(&self.motion.kept), self.options, self.wording);
        let task = self.start(Queue::Generations, move |observer| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            let worlds = stops.iter().map(|stop| kept.reach(&from, stop, options, observer));
            worlds.collect::<Result<_, _>>().map_err(|halt| wording.halt(halt))
        });
        self.motion.jumps.push_back(Jump { goal, way, task });
    }

    /// Starts the run's steps that are due, or else says how long there is to wait.
    pub(crate) fn keep_running(&mut self, now: Duration) -> Option<Duration> {
        // The cells hold still under a stroke or an edit, and behind a question.
        let is_editing =
            self.gesture.is_some() || self.edit_queue.is_under_way() || self.is_lifted();
        if is_editing || self.question().is_some() {
            self.motion.pace.hold();
            return None;
        }
        if !self.motion.is_running || self.motion.is_under_way() {
            return None;
        }
        match self.motion.pace.take(now, self.speed().interval()) {
            Due::In(wait) => Some(wait),
            Due::Steps(steps) => {
                // A jump each, so that a slow engine still shows every step as it comes.
                for step in 1..=steps {
                    let goal =
                        &self.world().generation + self.speed().stride() * self.step_size() * step;
                    self.start_jump(self.starting_point(&goal)?, goal, Way::Direct);
                }
                None
            }
        }
    }

    /// Takes in the jumps that have ended, and says whether any has.
    pub(crate) fn collect_steps(&mut self) -> bool {
        let before = self.motion.jumps.len();
        while let Some(arrival) = self.motion.jumps.front().and_then(|it| it.task.finished()) {
            let way = self.motion.jumps.pop_front().map_or(Way::Direct, |jump| jump.way);
            match arrival {
                Ok(stops) => self.finish_jump(stops, way),
                Err(fault) => {
                    self.pause();
                    self.report(Err(fault));
                }
            }
        }
        self.motion.jumps.len() < before
    }

    fn finish_jump(&mut self, stops: Vec<Snapshot>, way: Way) {
        self.history.before_travel(&self.present);
        let before = self.world().clone();
        for stop in stops {
            self.checkpoints.record(stop.clone());
            self.present.snapshot = stop;
        }
        self.extend_timeline();
        self.follow(&before);
        if way == Way::Arrival {
            self.bring_back_into_view();
        }
        if self.world().generation < before.generation && self.present.is_before_an_edit() {
            let edited = brief(self.present.edit_log.last_edited());
            self.say(&format!(
                "This is from before your edit at generation {edited}, which returns as you go on."
            ));
        }
    }
}
