//! Edits whose cost grows with the pattern are made on a copy, in the background.
//!
//! Until the copy is adopted the world holds still. The view can be moved, and every other
//! command waits its turn, so quick keys give the same result as slow ones.

use std::collections::VecDeque;

use life_domain::{Observer, Position};

use crate::constructing::{CATALYZING, REWINDING, SYNTHESIZING};
use crate::executor::Queue;
use crate::history::Version;
use crate::parent::SEEKING;
use crate::pending_edit::{Change, PendingEdit};
use crate::task::Task;
use crate::{Command, CommandResult, Editor};

#[derive(Default)]
pub struct EditQueue {
    under_way: Option<(&'static str, Task<PendingEdit>)>,
    /// The command behind the edit, if its text was typed.
    pub typed: Option<Command>,
    waiting: VecDeque<Waiting>,
}

enum Waiting {
    Command(Command),
    /// Kept as a cell, since the view may move meanwhile.
    Pointer(Option<Position>),
}

impl EditQueue {
    pub fn activity(&self) -> Option<&'static str> {
        self.under_way.as_ref().map(|&(activity, _)| activity)
    }

    /// A search may never end, so nothing waits for it on leaving.
    fn is_searching(&self) -> bool {
        matches!(self.activity(), Some(SEEKING | SYNTHESIZING | CATALYZING | REWINDING))
    }

    /// Makes a command the next, ahead of those that wait.
    pub fn follow_with(&mut self, command: Command) {
        self.waiting.push_front(Waiting::Command(command));
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }
}

impl Editor {
    pub(crate) fn start_edit(
        &mut self,
        activity: &'static str,
        work: impl FnOnce(&mut PendingEdit) -> CommandResult + Send + 'static,
    ) {
        self.start_long_edit(activity, |pending, _| work(pending));
    }

    /// For work that stops when it is called off.
    pub(crate) fn start_long_edit(
        &mut self,
        activity: &'static str,
        work: impl FnOnce(&mut PendingEdit, &dyn Observer) -> CommandResult + Send + 'static,
    ) {
        let mut pending = PendingEdit {
            random_seed: self.ports.random_seed,
            parse_rule: self.ports.parse_rule,
            request: self.open_request(),
            revision: self.latest_revision.advance(),
            world: self.world().clone(),
            selection: self.present.selection.clone(),
            held: self.held.clone(),
            put_down: self.put_down.clone().filter(|it| it.edit == self.present.snapshot.revision),
            aim: self.aim(),
            mode: self.settings.paste_mode,
            options: self.options,
            wording: self.wording,
            offer: None,
            change: None,
            copied: None,
            notes: Vec::new(),
            then: None,
        };
        let task = self
            .start(Queue::Edits, move |observer| work(&mut pending, observer).map(|()| pending));
        (self.edit_queue.under_way, self.edit_queue.typed) = (Some((activity, task)), None);
    }

    /// Takes a command that comes while an edit is under way.
    pub(crate) fn take_during_edit(&mut self, command: Command) -> CommandResult {
        let is_next = self.edit_queue.waiting.is_empty() && self.gesture.is_none();
        let waiting = match command {
            // An Esc that comes before the work was mentioned is meant for something else.
            Command::Cancel if self.has_waited => {
                self.abandon_edit();
                return Ok(());
            }
            Command::Quit if self.edit_queue.is_searching() => {
                self.abandon_edit();
                return self.carry_out(command);
            }
            Command::PointAt(_) | Command::SetTool(_) | Command::Prefer(_) if is_next => {
                return self.execute(command);
            }
            Command::PointAt(point) => Waiting::Pointer(self.cell_at(point)),
            command if command.needs_no_cells() => return self.execute(command),
            command => Waiting::Command(command),
        };
        self.edit_queue.waiting.push_back(waiting);
        Ok(())
    }

    pub(crate) fn collect_edit(&mut self) {
        if let Some(result) =
            self.edit_queue.under_way.as_ref().and_then(|(_, task)| task.finished())
        {
            self.conclude_edit(result);
        }
    }

    /// Waits for the edits that were asked for.
    pub(crate) fn finish_edits(&mut self) {
        while self.edit_queue.is_under_way() {
            if self.edit_queue.is_searching() {
                return self.abandon_edit();
            }
            self.ports.executor.finish(Queue::Edits);
            self.collect_edit();
        }
    }

    fn abandon_edit(&mut self) {
        self.edit_queue.under_way = None;
        self.edit_queue.waiting.clear();
        self.gesture = None;
    }

    fn conclude_edit(&mut self, result: Result<PendingEdit, String>) {
        self.edit_queue.under_way = None;
        let result = result.map(|pending| self.adopt(pending));
        if result.is_err() {
            self.refused = self.edit_queue.typed.take();
            // What waits would only try again to put down what cannot be.
            if self.held.is_some() {
                self.edit_queue.waiting.clear();
                self.gesture = None;
            }
        }
        self.report(result);
        while !self.edit_queue.is_under_way() {
            match self.edit_queue.waiting.pop_front() {
                Some(Waiting::Pointer(cell)) => self.point_at(cell),
                Some(Waiting::Command(command)) => {
                    let result = self.carry_out(command);
                    self.report(result);
                }
                None => break,
            }
        }
    }

    fn adopt(&mut self, pending: PendingEdit) {
        let (topology, revision) = (self.world().topology, pending.revision);
        let is_change = pending.change.is_some();
        if self.held.is_none() {
            self.pointer.forget_aim();
        }
        match pending.change {
            Some(Change::Edit(snapshot)) => self.edit(*snapshot),
            Some(Change::Beginning(version)) => {
                let left_behind = self.work_to_leave_behind();
                self.begin(Version { left_behind, ..*version });
            }
            None => {}
        }
        (self.present.selection, self.held) = (pending.selection, pending.held);
        if self.is_lifted() {
            self.motion.drop_jumps();
        }
        if is_change {
            self.put_down = pending.put_down.filter(|it| it.edit == revision);
        }
        if let Some(copied) = pending.copied {
            self.clipboard.send(copied, is_change.then_some(revision));
        }
        if topology != self.world().topology {
            self.fit();
        }
        if !pending.notes.is_empty() {
            self.say(&pending.notes.join("\n"));
            self.offer(pending.offer);
        }
        if let Some(command) = pending.then {
            self.edit_queue.follow_with(command);
        }
    }
}
