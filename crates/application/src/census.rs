//! Counting what soups leave, in memory or with the count saved as it grows.

mod plan;
mod save;
mod stream;
#[cfg(test)]
mod tests;

use std::time::Duration;

use life_analysis::census::{
    Batch, Census, Explodes, Feed, FillError, LongLived, NoThread, SearchThreads, Seed,
    StreamError, Symmetry,
};
use life_domain::{Lattice, Observer};
use life_engine::Options;

use crate::ports::{
    CensusFile, CensusStore, Destination, Medium, Monitor, OutputError, Sleeper, UnreadCensus,
};
pub use plan::{CensusRequest, Difference, Plan};
pub use save::{SaveCensus, SaveCensusError};
pub use stream::{StreamRequest, count_stream};

/// The least time between saves, and so about the most work that a crash loses.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// On a slow disk, the search runs this many times as long as a save took before the next one.
const SEARCH_PER_SAVE: u32 = 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error("a census cannot take {0}, which has triangles, walls or a range above 16")]
    Rule(String),
    #[error("the rule's cells are {lattice}, which do not have the symmetry {symmetry}")]
    Symmetry { symmetry: Symmetry, lattice: Lattice },
    #[error(transparent)]
    Explodes(#[from] Explodes),
    #[error(transparent)]
    Unreadable(#[from] UnreadCensus),
    #[error("the file holds a census with other settings")]
    OtherSettings(Difference),
    #[error("the last soup's index would pass {}", u64::MAX)]
    TooManySoups,
    #[error(transparent)]
    Fill(#[from] FillError),
    #[error(transparent)]
    NoThread(#[from] NoThread),
    /// `medium` is where those soups went, if anywhere.
    #[error("interrupted after {done} of {soups} soups")]
    Interrupted { done: u64, soups: u64, medium: Option<Medium> },
    #[error(transparent)]
    Stream(#[from] StreamError),
    /// A signal came before the stream ended.
    #[error("interrupted after {done} soups")]
    StreamInterrupted { done: u64, medium: Option<Medium> },
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Takes a census, and keeps it nowhere.
///
/// # Errors
/// Before the search, when the request does not suit. After it, when it was interrupted.
pub fn count(request: &CensusRequest, observer: &dyn Observer) -> Result<Census, CensusError> {
    let census = search(request.plan(None)?, None, &request.options, observer, |_, _| Ok(()))?;
    check_whole(&census, request, None).map(|()| census)
}

/// Adds the soups that the census lacks, until they are done or it is cancelled.
fn search(
    Plan { mut census, root }: Plan,
    feed: Option<&Feed>,
    options: &Options,
    observer: &dyn Observer,
    mut after_batch: impl FnMut(&Census, &Batch) -> Result<(), OutputError>,
) -> Result<Census, CensusError> {
    SearchThreads::new(&census, (&root, feed), options, observer).search(|batch| {
        census.add_batch(&root, &batch);
        observer.reached(&census.soups().into());
        // Some observers learn of a signal only on the thread that called.
        _ = observer.is_cancelled();
        after_batch(&census, &batch).map_err(CensusError::from)
    })?;
    Ok(census)
}

fn check_whole(
    census: &Census,
    request: &CensusRequest,
    medium: Option<Medium>,
) -> Result<(), CensusError> {
    let (done, soups) = (census.soups(), request.soups);
    if done < soups { Err(CensusError::Interrupted { done, soups, medium }) } else { Ok(()) }
}

fn save_last(census: &Census, file: &mut dyn CensusFile) -> Result<(), OutputError> {
    match file.save(census) {
        // A signal abandons the write that it falls in, but not the next.
        Err(OutputError::Interrupted) if file.medium() == Medium::File => file.save(census),
        saved => saved,
    }
}

/// A finished census.
#[derive(Debug, PartialEq, Eq)]
pub struct Counted {
    pub census: Census,
    /// The longest-lived of the soups that were searched this time, with their lifespans.
    pub long_lived: Vec<(Seed, u64)>,
}

/// Takes censuses that are kept outside the program.
pub struct TakeCensus<'a> {
    pub store: &'a dyn CensusStore,
    pub clock: &'a dyn Sleeper,
    pub monitor: Monitor<'a>,
}

impl TakeCensus<'_> {
    /// Searches the soups that the destination does not hold yet. `starting` is told first.
    ///
    /// # Errors
    /// Before the search, when the request or the destination does not suit. After it, when it was
    /// interrupted or the census was not written.
    pub fn search(
        &self,
        request: &CensusRequest,
        destination: &Destination,
        starting: impl FnOnce(&Plan),
    ) -> Result<Counted, CensusError> {
        let mut file = self.store.claim(destination)?;
        let plan = request.plan(file.load()?)?;
        starting(&plan);
        let mut long_lived = LongLived::new(&plan.census.settings, plan.root.clone());
        self.monitor.during("soup", 0u8.into()..request.soups.into(), || {
            let mut save_at = Duration::ZERO;
            self.save_if_due(&plan.census, &mut *file, &mut save_at)?;
            let census = search(plan, None, &request.options, &self.monitor, |census, batch| {
                long_lived.note(batch, &self.monitor);
                self.save_if_due(census, &mut *file, &mut save_at)
            })?;
            save_last(&census, &mut *file)?;
            check_whole(&census, request, Some(file.medium()))?;
            let long_lived = long_lived.ranked(&self.monitor);
            if self.monitor.is_cancelled() {
                return Err(OutputError::Interrupted.into());
            }
            Ok(Counted { census, long_lived })
        })
    }

    fn save_if_due(
        &self,
        census: &Census,
        file: &mut dyn CensusFile,
        due: &mut Duration,
    ) -> Result<(), OutputError> {
        let start = self.clock.now();
        if start < *due || file.medium() == Medium::Stream {
            return Ok(());
        }
        match file.save(census) {
            // The search is about to stop, and saves then.
            Ok(()) | Err(OutputError::Interrupted) => {}
            Err(error) => return Err(error),
        }
        let end = self.clock.now();
        *due = end + SAVE_INTERVAL.max(end.saturating_sub(start) * SEARCH_PER_SAVE);
        Ok(())
    }
}
