//! A search on a thread of its own, as an iterator.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use life_domain::{Document, Observer, World};
use life_search::{Conclusion, Ending};

use crate::search::unfinished;
use crate::{Error, Pattern, Run};

/// Hands over a find, and says whether more are wanted.
pub(crate) type Give<'a, T = World> = &'a dyn Fn(T) -> ControlFlow<()>;

/// The patterns that a search finds, as it finds them. They end when it is proved that there are no
/// more, or else with an error, as when it is cancelled or times out. Dropping this stops the search.
#[derive(Debug)]
pub struct Finds {
    /// Nothing, once the search has ended.
    results: Option<Receiver<Pattern>>,
    next: Option<Pattern>,
    thread: Option<JoinHandle<Result<Conclusion, Error>>>,
    is_dropped: Arc<AtomicBool>,
    run: Run,
    partial: Option<Pattern>,
}

impl Finds {
    pub(crate) fn start(
        run: &Run,
        search: impl FnOnce(&Run, Give) -> Result<Conclusion, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        Self::of_documents(run, |run, give| search(run, &|find| give(Document::of(find))))
    }

    /// The same for finds that have comments.
    pub(crate) fn of_documents(
        run: &Run,
        search: impl FnOnce(&Run, Give<Document>) -> Result<Conclusion, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let ((sender, results), is_dropped) = (mpsc::sync_channel(0), Arc::<AtomicBool>::default());
        let (flag, observer) = (is_dropped.clone(), run.observer.clone());
        let own = run
            .clone()
            .cancel_when(move || flag.load(Ordering::Relaxed) || observer.is_cancelled());
        let give = move |find| match sender.send(Pattern::of(find)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let thread = thread::Builder::new().spawn(move || search(&own, &give));
        let (results, thread) = (Some(results), Some(thread.map_err(Error::too_large)?));
        Ok(Self { results, next: None, thread, is_dropped, run: run.clone(), partial: None })
    }

    /// Waits this long at most, and says whether [`next`](Iterator::next) would answer at once.
    pub fn wait(&mut self, patience: Duration) -> bool {
        if let Some(results) = self.results.as_ref().filter(|_| self.next.is_none()) {
            match results.recv_timeout(patience) {
                Ok(find) => self.next = Some(find),
                Err(RecvTimeoutError::Disconnected) => self.results = None,
                Err(RecvTimeoutError::Timeout) => return false,
            }
        }
        true
    }

    /// The nearest that the search came to a find. A search for ships has one after it has ended,
    /// and a search in a box after it has timed out or been cancelled.
    #[must_use]
    pub fn partial(&self) -> Option<&Pattern> {
        self.partial.as_ref()
    }
}

impl Iterator for Finds {
    type Item = Result<Pattern, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.wait(Duration::MAX) {}
        if let Some(find) = self.next.take() {
            return Some(Ok(find));
        }
        match self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(Conclusion { ending, partial }) => {
                self.partial = partial.map(|world| Pattern::of(Document::of(world)));
                (ending == Ending::Unfinished).then(|| Err(unfinished(&self.run)))
            }
            Err(error) => Some(Err(error)),
        }
    }
}

/// It waits, so that a search's file is saved and free afterwards.
impl Drop for Finds {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        self.results = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
