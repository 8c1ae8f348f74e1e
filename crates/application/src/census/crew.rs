//! Threads that search soups.
//!
//! Each keeps one searcher, takes a few soups whenever it is free, and sends their tally to the
//! calling thread, which alone holds the census. So no thread waits for another, nor for the disk.

use std::fmt::Write;
use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use life_analysis::census::Searcher;
use rustc_hash::FxHashMap;

use super::{Indices, Root, SearchError, SearchRequest};
use crate::ports::{Cancellation, OutputError};

/// What a searcher may take for the worst of soups.
const SEARCHER_BYTES: u64 = 64 << 20;

/// Enough that handing a batch over costs nothing beside searching it.
const MAX_BATCH: u64 = 128;

/// Batches that may wait while the census is being saved.
const BACKLOG: usize = 1024;

/// What some consecutive soups left.
#[derive(Debug, Default)]
pub struct Batch {
    pub indices: Range<u64>,
    pub tallies: FxHashMap<Arc<str>, Tally>,
    /// For each soup that settled, roughly when, and its index.
    pub ages: Vec<(u64, u64)>,
}

#[derive(Debug)]
pub struct Tally {
    pub count: u64,
    /// The index of the first soup that gave it.
    pub first: u64,
}

pub struct Crew<'a> {
    request: &'a SearchRequest,
    root: &'a Root,
    threads: u64,
    /// The soups that nobody has taken, the first of them last.
    waiting: Mutex<Vec<Range<u64>>>,
    cancellation: &'a dyn Cancellation,
}

impl<'a> Crew<'a> {
    pub fn new(
        request: &'a SearchRequest,
        root: &'a Root,
        soups: &Indices,
        cancellation: &'a dyn Cancellation,
    ) -> Self {
        let affordable = request.options.max_memory / SEARCHER_BYTES;
        let threads = (request.options.threads.get() as u64).min(affordable).min(soups.count());
        let mut waiting: Vec<_> = soups.ranges().collect();
        waiting.reverse();
        Self { request, root, threads: threads.max(1), waiting: waiting.into(), cancellation }
    }

    pub fn threads(&self) -> u64 {
        self.threads
    }

    /// Hands over each batch, in any order, until all are done, it is cancelled or `take` fails.
    pub fn search(
        &self,
        take: impl FnMut(Batch) -> Result<(), OutputError>,
    ) -> Result<(), SearchError> {
        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(BACKLOG);
            for started in 0..self.threads {
                let sender = sender.clone();
                match thread::Builder::new().spawn_scoped(scope, move || self.work(&sender)) {
                    Ok(_) => {}
                    Err(error) if started == 0 => {
                        return Err(SearchError::NoThread(error.to_string()));
                    }
                    Err(_) => break,
                }
            }
            drop(sender);
            Ok(batches.into_iter().try_for_each(take)?)
        })
    }

    fn work(&self, results: &SyncSender<Batch>) {
        let mut searcher = Searcher::new(&self.request.rule, self.request.symmetry);
        while let Some(indices) = self.next_indices() {
            if results.send(self.batch(&mut searcher, indices)).is_err() {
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

    fn batch(&self, searcher: &mut Searcher, indices: Range<u64>) -> Batch {
        let mut batch = Batch { indices: indices.start..indices.start, ..Batch::default() };
        let mut seed = String::new();
        for index in indices.take_while(|_| !self.cancellation.is_cancelled()) {
            seed.clear();
            let _ = write!(seed, "{}{index}", self.root);
            let haul = searcher.search(&seed);
            for code in haul.codes {
                batch.tallies.entry(code).or_insert(Tally { count: 0, first: index }).count += 1;
            }
            batch.ages.extend(haul.generations.map(|age| (age, index)));
            batch.indices.end = index + 1;
        }
        batch
    }
}
