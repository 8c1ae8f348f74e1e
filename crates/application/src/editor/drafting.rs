//! Edits whose cost grows with the pattern are made on a draft, on a thread of their own.
//!
//! Until the draft is adopted the world holds still. The view can be moved, and every other
//! command waits its turn, so quick keys give the same result as slow ones.

use std::collections::VecDeque;
use std::sync::Arc;

use life_domain::Position;

use super::editing::{Change, Draft};
use super::worker::{Bell, Task, Worker};
use super::{Command, Editor, Outcome};

pub struct Drafting {
    worker: Worker<()>,
    under_way: Option<(&'static str, Task<Result<Draft, String>>)>,
    waiting: VecDeque<Waiting>,
}

enum Waiting {
    Command(Command),
    /// Kept as a cell, since the view may move meanwhile.
    Pointer(Option<Position>),
}

impl Drafting {
    pub fn new(bell: &Bell) -> Self {
        Self { worker: Worker::spawn(bell), under_way: None, waiting: VecDeque::new() }
    }

    pub fn activity(&self) -> Option<&'static str> {
        self.under_way.as_ref().map(|&(activity, _)| activity)
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }
}

impl Editor {
    pub(super) fn draft(
        &mut self,
        activity: &'static str,
        work: impl FnOnce(&mut Draft) -> Outcome + Send + 'static,
    ) {
        let mut draft = Draft {
            ports: Arc::clone(&self.ports),
            read: self.read_request(),
            revision: self.latest_revision.advance(),
            world: self.world().clone(),
            selection: self.present.selection.clone(),
            floating: self.floating.clone(),
            change: None,
            copied: None,
            notes: Vec::new(),
        };
        let task = self.drafting.worker.start(move |(), _| work(&mut draft).map(|()| draft));
        self.drafting.under_way = Some((activity, task));
    }

    /// Takes a command that comes while a draft is being made.
    pub(super) fn interject(&mut self, command: Command) -> Outcome {
        let is_next = self.drafting.waiting.is_empty() && self.gesture.is_none();
        let waiting = match command {
            // An Esc that comes before the work was mentioned is meant for something else.
            Command::Cancel if self.has_waited => {
                self.abandon_draft();
                return Ok(());
            }
            Command::PointAt(_) | Command::SetTool(_) | Command::SetDensity(_) if is_next => {
                return self.obey(command);
            }
            Command::PointAt(point) => Waiting::Pointer(self.cell_at(point)),
            command if command.needs_no_cells() => return self.obey(command),
            command => Waiting::Command(command),
        };
        self.drafting.waiting.push_back(waiting);
        Ok(())
    }

    pub(super) fn collect_draft(&mut self) {
        if let Some(result) = self.drafting.under_way.as_ref().and_then(|(_, task)| task.finished())
        {
            self.conclude_draft(result);
        }
    }

    /// Waits for the edits that were asked for.
    pub(super) fn finish_drafts(&mut self) {
        while let Some(result) = self.drafting.under_way.as_ref().and_then(|(_, task)| task.wait())
        {
            self.conclude_draft(result);
        }
    }

    fn abandon_draft(&mut self) {
        self.drafting.under_way = None;
        self.drafting.waiting.clear();
        self.release();
    }

    fn conclude_draft(&mut self, result: Result<Draft, String>) {
        self.drafting.under_way = None;
        let outcome = result.map(|draft| self.adopt(draft));
        self.report(outcome);
        while !self.drafting.is_under_way() {
            match self.drafting.waiting.pop_front() {
                Some(Waiting::Pointer(cell)) => self.point_at(cell),
                Some(Waiting::Command(command)) => {
                    let outcome = self.obey(command);
                    self.report(outcome);
                }
                None => break,
            }
        }
    }

    fn adopt(&mut self, draft: Draft) {
        let topology = self.world().topology;
        match draft.change {
            Some(Change::Edit(snapshot)) => self.edit(*snapshot),
            Some(Change::Beginning(moment)) => self.begin(*moment),
            None => {}
        }
        (self.present.selection, self.floating) = (draft.selection, draft.floating);
        self.copied = draft.copied.or(self.copied.take());
        if topology != self.world().topology {
            self.fit();
        }
        if !draft.notes.is_empty() {
            self.say(&draft.notes.join("\n"));
        }
    }
}
