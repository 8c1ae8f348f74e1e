//! Threads that search soups.
//!
//! Each keeps one searcher, takes a few soups whenever it is free, and sends their tally to the
//! calling thread, which alone holds the census. So no thread waits for another, nor for the disk.

use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use life_domain::Observer;
use life_engine::Options;

use super::{Batch, Census, Feed, Root, Searcher, Settings};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot start a thread: {0}")]
pub struct NoThread(String);

impl From<std::io::Error> for NoThread {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

/// What a searcher may take for the worst of soups.
const SEARCHER_BYTES: u64 = 64 << 20;

/// Enough that handing a batch over costs nothing beside searching it.
const MAX_BATCH: u64 = 128;

/// Batches that may wait while the census is being saved.
const BACKLOG: usize = 1024;

pub struct SearchThreads<'a> {
    settings: Settings,
    root: &'a Root,
    threads: u64,
    /// The soups that nobody has taken, the first of them last.
    waiting: Mutex<Vec<Range<u64>>>,
    /// Gives the soups instead, if they come from a stream.
    feed: Option<&'a Feed>,
    observer: &'a dyn Observer,
}

impl<'a> SearchThreads<'a> {
    /// For the soups of a root that the census lacks.
    pub fn new(
        census: &Census,
        (root, feed): (&'a Root, Option<&'a Feed>),
        options: &Options,
        observer: &'a dyn Observer,
    ) -> Self {
        let soups = census.roots[root].missing();
        let affordable = options.max_memory / SEARCHER_BYTES;
        let threads = (options.threads.get() as u64)
            .min(affordable)
            .min(feed.map_or(soups.count(), |_| u64::MAX));
        let mut waiting: Vec<_> = soups.ranges().collect();
        waiting.reverse();
        Self {
            settings: census.settings.clone(),
            root,
            threads: threads.max(1),
            waiting: waiting.into(),
            feed,
            observer,
        }
    }

    #[must_use]
    pub fn count(&self) -> u64 {
        self.threads
    }

    /// Hands over each batch, in any order, until all are done, it is cancelled or `take` fails.
    ///
    /// # Errors
    /// When `take` fails, or no thread starts.
    pub fn search<E: From<NoThread>>(
        &self,
        take: impl FnMut(Batch) -> Result<(), E>,
    ) -> Result<(), E> {
        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(BACKLOG);
            for started in 0..self.threads {
                let sender = sender.clone();
                match thread::Builder::new().spawn_scoped(scope, move || self.work(&sender)) {
                    Ok(_) => {}
                    Err(error) if started == 0 => {
                        return Err(NoThread::from(error).into());
                    }
                    Err(_) => break,
                }
            }
            drop(sender);
            batches.into_iter().try_for_each(take)
        })
    }

    fn work(&self, results: &SyncSender<Batch>) {
        let mut searcher = Searcher::new(&self.settings);
        while let Some(batch) = self.next_batch(&mut searcher) {
            if results.send(batch).is_err() {
                return;
            }
        }
    }

    fn next_batch(&self, searcher: &mut Searcher) -> Option<Batch> {
        let goes_on = || !self.observer.is_cancelled();
        Some(match self.feed {
            Some(feed) => Batch::search_given(searcher, goes_on().then(|| feed.next())??, goes_on),
            None => Batch::search(searcher, self.root, self.next_indices()?, goes_on),
        })
    }

    /// Batches shrink towards the end, so that the threads finish together.
    fn next_indices(&self) -> Option<Range<u64>> {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = waiting.pop().filter(|_| !self.observer.is_cancelled())?;
        let most = (MAX_BATCH * 256 / self.settings.fill.size().area()).clamp(1, MAX_BATCH);
        let split = start + ((end - start) / (4 * self.threads)).clamp(1, most);
        waiting.extend((split < end).then_some(split..end));
        Some(start..split)
    }
}
