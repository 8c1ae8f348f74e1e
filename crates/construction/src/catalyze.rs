//! Still lifes and oscillators that change a reaction, and are whole again afterwards.
//!
//! Catalysts are placed in the order in which the reaction comes near them, so each set is tried
//! once. The first is chosen on one thread, and all that can follow it is a task.

mod losses;
mod output;
mod places;
mod reaction;
mod sieve;

use std::ops::ControlFlow;

use life_domain::{Position, Rule, World};
use life_objects::Cells;

use crate::board::Board;
use crate::contact::Contacts;
use crate::form::Form;
use crate::input::{check_range, common_rule, listed, world_of};
use crate::workers::{Give, Workers};
use crate::{ConstructionError, Facts, Find, Take};
use losses::Losses;
use output::{Output, Outputs};
use places::{Kind, Places};
use reaction::Reaction;
use sieve::Sieve;

/// Most catalysts are whole again this soon. Seeking just those takes far less time, so it comes first.
const QUICK_RECOVERY: i64 = 8;

/// Catalysts must stay whole for this long, or it may be the chance of a moment.
const REST: i64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalyze {
    pub pattern: World,
    /// Still lifes and oscillators, each of which may be used any number of times.
    pub catalysts: Vec<World>,
    /// The most that are added.
    pub count: u32,
    /// The generation by which all are whole again.
    pub within: u32,
    /// The most generations in a row for which one may be broken, if there is a limit.
    pub recovery: Option<u32>,
    /// Keeps only those in which the rest becomes this, apart from ships that are leaving.
    pub make: Option<World>,
}

impl Catalyze {
    pub const USUAL_WITHIN: u32 = 100;

    /// With one catalyst.
    #[must_use]
    pub fn new(pattern: World, catalysts: Vec<World>) -> Self {
        Self {
            pattern,
            catalysts,
            count: 1,
            within: Self::USUAL_WITHIN,
            recovery: None,
            make: None,
        }
    }

    pub(crate) fn run(&self, workers: &Workers, take: Take) -> Result<(), ConstructionError> {
        check_range(self.count, self.within)?;
        let rule =
            &common_rule([&self.pattern].into_iter().chain(&self.catalysts).chain(&self.make))?;
        let bounds = self.pattern.seen_through_marks().pattern.bounds();
        let corner = &bounds.ok_or(ConstructionError::Empty)?.corner;
        let ((cells, phase), forms) = (listed(&self.pattern, rule)?, &self.forms(rule)?);
        let kinds: &Vec<_> = &forms.iter().map(|form| Kind::new(form, rule)).collect();
        let output = self.make.as_ref().map(|it| Output::new(it, rule)).transpose()?;
        let start = &Reaction::new(Board::of(&cells, rule), phase.index() as i64);
        let within = i64::from(self.within);
        let side = start.board.bounds().longer_side() + 2 * within * rule.reach() as i64;
        let layers = (self.count as usize + 1) * (forms.len() + 4 * start.board.layers.len());
        workers.check_room(side, layers)?;
        let slowest = self.recovery.map_or(within, i64::from);
        let rounds = [(-1, slowest.min(QUICK_RECOVERY)), (QUICK_RECOVERY, slowest)];
        for count in 1..=self.count as usize {
            for (known_recovery, recovery) in rounds.into_iter().filter(|(known, it)| known < it) {
                let (end, output) = (start.time + within, output.as_ref());
                let round = Round {
                    rule,
                    corner,
                    start,
                    kinds,
                    output,
                    count,
                    end,
                    known_recovery,
                    recovery,
                };
                if round.run(workers, take)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn forms(&self, rule: &Rule) -> Result<Vec<Form>, ConstructionError> {
        let mut species: Vec<Vec<Form>> = Vec::new();
        for (number, world) in (1..).zip(&self.catalysts) {
            let forms = Form::all(world, rule, format!("catalyst {number}"))?;
            if forms[0].moves() {
                return Err(ConstructionError::MovingCatalyst(number));
            } else if species.iter().all(|it| Form::species(it) != Form::species(&forms)) {
                species.push(forms);
            }
        }
        Ok(species.into_iter().flatten().collect())
    }
}

/// The search for one number of catalysts.
struct Round<'a> {
    rule: &'a Rule,
    /// Where the board's origin is.
    corner: &'a Position,
    start: &'a Reaction<'a>,
    kinds: &'a [Kind<'a>],
    output: Option<&'a Output>,
    count: usize,
    /// The time by which all must be whole.
    end: i64,
    /// Finds whose catalysts recover this soon came in the round before.
    known_recovery: i64,
    recovery: i64,
}

/// What a thread works with.
struct Tools<'a> {
    contacts: Contacts,
    outputs: Option<Outputs<'a>>,
    /// For the reactions that have all their catalysts.
    trial: Reaction<'a>,
    sieve: Sieve,
}

impl<'a> Round<'a> {
    fn run(&self, workers: &Workers, take: Take) -> Result<ControlFlow<()>, ConstructionError> {
        let mut contacts = Contacts::new(self.rule);
        let mut first = Places::new(self.start.clone(), self.kinds);
        let tasks = std::iter::from_fn(move || first.with_another(self, &mut contacts));
        let tools = || Tools {
            contacts: Contacts::new(self.rule),
            outputs: self.output.map(|it| Outputs::new(it, self.rule)),
            trial: self.start.clone(),
            sieve: Sieve::new(workers.bytes_each()),
        };
        let work = |tools: &mut _, task, give: Give<Find>| self.explore(task, tools, workers, give);
        Ok(workers.run(tasks, tools, work, take)?)
    }

    fn explore(
        &self,
        mut places: Places<'a>,
        tools: &mut Tools<'a>,
        workers: &Workers,
        give: Give<Find>,
    ) -> ControlFlow<()> {
        match self.count - places.reaction.catalysts.len() {
            0 => {
                tools.trial = places.reaction;
                self.judge(tools, give)?;
                workers.report(1)
            }
            1 => self.complete(places, tools, workers, give),
            _ => {
                while let Some(more) = places.with_another(self, &mut tools.contacts) {
                    self.explore(more, tools, workers, give)?;
                }
                workers.go_on()
            }
        }
    }

    /// Tries each place for the last catalyst. Nearly all are ruled out in batches, because an
    /// earlier catalyst is lost all the same.
    fn complete(
        &self,
        mut places: Places<'a>,
        tools: &mut Tools<'a>,
        workers: &Workers,
        give: Give<Find>,
    ) -> ControlFlow<()> {
        let mut reaction = places.reaction.clone();
        let losses = Losses::of(&reaction, self, &mut tools.contacts.stepper);
        let mut batch = Vec::with_capacity(Sieve::LANES);
        loop {
            let stepper = &mut tools.contacts.stepper;
            let next =
                std::iter::from_fn(|| Some((places.next(self, stepper)?, places.reaction.time)));
            let helpful = next.filter(|&(catalyst, time)| losses.are_in_reach_of(catalyst, time));
            batch.clear();
            batch.extend(helpful.take(Sieve::LANES));
            let Some(&(_, first)) = batch.first() else { return ControlFlow::Continue(()) };
            reaction.advance_to(first, stepper);
            let hopeful = tools.sieve.hopeful(&reaction, &batch, losses.first(), stepper);
            for (_, &(catalyst, time)) in (0..).zip(&batch).filter(|(it, _)| hopeful >> it & 1 == 1)
            {
                reaction.advance_to(time, &mut tools.contacts.stepper);
                if reaction.has_room_for(catalyst, &mut tools.contacts) {
                    tools.trial.clone_from(&reaction);
                    tools.trial.add(catalyst);
                    self.judge(tools, give)?;
                }
            }
            workers.report(batch.len())?;
        }
    }

    #[inline]
    fn is_over_for(&self, reaction: &Reaction) -> bool {
        reaction.time >= self.end || reaction.longest_recovery > self.recovery
    }

    /// Runs the trial, and gives it if it is a find.
    fn judge(&self, tools: &mut Tools<'a>, give: Give<Find>) -> ControlFlow<()> {
        let Tools { contacts: Contacts { stepper, .. }, outputs, trial, .. } = tools;
        while !self.is_over_for(trial) {
            trial.step(stepper);
            if !trial.has_recovered()
                || outputs.as_mut().is_some_and(|it| !it.is_made_by(trial, stepper))
                || !trial.stays_whole(REST, stepper)
            {
                continue;
            }
            let cells = self.start.with_all_of(trial).board.cells();
            let generation = (trial.time - self.start.time) as u64;
            let phase = stepper.phase(self.start.time);
            stepper.sandbox.load(&cells, phase);
            stepper.sandbox.advance(generation as usize);
            let is_true = stepper.sandbox.cells() == trial.board.cells();
            if is_true && trial.longest_recovery > self.known_recovery {
                let facts = Facts::Catalysis { catalysts: self.count, generation };
                return give(Find { world: self.in_place(&cells, phase), facts });
            }
            break;
        }
        ControlFlow::Continue(())
    }

    fn in_place(&self, cells: &Cells, phase: life_domain::Phase) -> World {
        let world = world_of(cells, self.rule, phase);
        World { pattern: world.pattern.translated(self.corner), ..world }
    }
}
