//! Edits whose cost grows with the pattern are made on a copy, in the background.
//!
//! Until the copy is adopted the world holds still. The view can be moved, and every other
//! command waits its turn, so quick keys give the same result as slow ones.

use std::collections::VecDeque;

use life_domain::Position;

use crate::editing::{Change, PendingEdit};
use crate::executor::Queue;
use crate::task::Task;
use crate::{Command, CommandResult, Editor};

#[derive(Default)]
pub struct EditQueue {
    under_way: Option<(&'static str, Task<PendingEdit>)>,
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
        let mut pending = PendingEdit {
            random_seed: self.ports.random_seed,
            parse_rule: self.ports.parse_rule,
            read: self.read_options(),
            revision: self.latest_revision.advance(),
            world: self.world().clone(),
            selection: self.present.selection.clone(),
            floating: self.floating.clone(),
            change: None,
            copied: None,
            notes: Vec::new(),
        };
        let task = self.start(Queue::Edits, move |_| work(&mut pending).map(|()| pending));
        self.edit_queue.under_way = Some((activity, task));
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
            Command::PointAt(_) | Command::SetTool(_) | Command::SetDensity(_) if is_next => {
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
            self.ports.executor.finish(Queue::Edits);
            self.collect_edit();
        }
    }

    fn abandon_edit(&mut self) {
        self.edit_queue.under_way = None;
        self.edit_queue.waiting.clear();
        self.release();
    }

    fn conclude_edit(&mut self, result: Result<PendingEdit, String>) {
        self.edit_queue.under_way = None;
        let result = result.map(|pending| self.adopt(pending));
        self.report(result);
        while !self.edit_queue.is_under_way() {
            match self.edit_queue.waiting.pop_front() {
                Some(Waiting::Pointer(cell)) => self.point_at(cell),
                Some(Waiting::Command(command)) => {
                    let result = self.execute(command);
                    self.report(result);
                }
                None => break,
            }
        }
    }

    fn adopt(&mut self, pending: PendingEdit) {
        let topology = self.world().topology;
        match pending.change {
            Some(Change::Edit(snapshot)) => self.edit(*snapshot),
            Some(Change::Beginning(version)) => self.begin(*version),
            None => {}
        }
        (self.present.selection, self.floating) = (pending.selection, pending.floating);
        self.copied = pending.copied.or(self.copied.take());
        if topology != self.world().topology {
            self.fit();
        }
        if !pending.notes.is_empty() {
            self.say(&pending.notes.join("\n"));
        }
    }
}
