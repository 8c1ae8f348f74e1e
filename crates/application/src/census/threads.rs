//! Threads that search soups.
//!
//! Each keeps one searcher, takes a few soups whenever it is free, and sends their tally to the
//! calling thread, which alone holds the census. So no thread waits for another, nor for the disk.

use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use life_analysis::census::{Batch, Census, Root, Searcher, Symmetry};
use life_domain::TwoStateRule;
use life_engine::Options;

use super::CensusError;
use crate::ports::{Cancellation, OutputError};

/// What a searcher may take for the worst of soups.
const SEARCHER_BYTES: u64 = 64 << 20;

/// Enough that handing a batch over costs nothing beside searching it.
const MAX_BATCH: u64 = 128;

/// Batches that may wait while the census is being saved.
const BACKLOG: usize = 1024;

pub struct SearchThreads<'a> {
    rule: TwoStateRule,
    symmetry: Symmetry,
    root: &'a Root,
    threads: u64,
    /// The soups that nobody has taken, the first of them last.
    waiting: Mutex<Vec<Range<u64>>>,
    cancellation: &'a dyn Cancellation,
}

impl<'a> SearchThreads<'a> {
    /// For the soups of a root that the census lacks.
    pub fn new(
        census: &Census,
        root: &'a Root,
        options: &Options,
        cancellation: &'a dyn Cancellation,
    ) -> Self {
        let soups = census.roots[root].missing();
        let affordable = options.max_memory / SEARCHER_BYTES;
        let threads = (options.threads.get() as u64).min(affordable).min(soups.count());
        let mut waiting: Vec<_> = soups.ranges().collect();
        waiting.reverse();
        Self {
            rule: census.rule.clone(),
            symmetry: census.symmetry,
            root,
            threads: threads.max(1),
            waiting: waiting.into(),
            cancellation,
        }
    }

    pub fn count(&self) -> u64 {
        self.threads
    }

    /// Hands over each batch, in any order, until all are done, it is cancelled or `take` fails.
    pub fn search(
        &self,
        take: impl FnMut(Batch) -> Result<(), OutputError>,
    ) -> Result<(), CensusError> {
        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(BACKLOG);
            for started in 0..self.threads {
                let sender = sender.clone();
                match thread::Builder::new().spawn_scoped(scope, move || self.work(&sender)) {
                    Ok(_) => {}
                    Err(error) if started == 0 => {
                        return Err(CensusError::NoThread(error.to_string()));
                    }
                    Err(_) => break,
                }
            }
            drop(sender);
            Ok(batches.into_iter().try_for_each(take)?)
        })
    }

    fn work(&self, results: &SyncSender<Batch>) {
        let mut searcher = Searcher::new(&self.rule, self.symmetry);
        while let Some(indices) = self.next_indices() {
            let goes_on = || !self.cancellation.is_cancelled();
            if results.send(Batch::search(&mut searcher, self.root, indices, goes_on)).is_err() {
                return;
            }
        }
    }

    /// Batches shrink towards the end, so that the threads finish together.
    fn next_indices(&self) -> Option<Range<u64>> {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = waiting.pop().filter(|_| !self.cancellation.is_cancelled())?;
        let split = start + ((end - start) / (4 * self.threads)).clamp(1, MAX_BATCH);
        waiting.extend((split < end).then_some(split..end));
        Some(start..split)
    }
}
