//! Counting what soups leave, with the count saved as it grows.

mod crew;
mod highlights;
mod record;
mod seeds;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use life_analysis::census::{Explodes, Searcher, Symmetry};
use life_domain::Rule;
use life_engine::Options;

use crate::ports::{
    Cancellation, CensusFile, CensusStore, Console, Destination, Logger, Medium, OutputError,
    Progress, Sleeper,
};
use crew::Crew;
use highlights::Highlights;
pub use record::{Census, Coverage, Find, Row};
pub use seeds::{Indices, Root, RootError, Seed};

/// The least time between saves, and so about the most work that a crash loses.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// On a slow disk, the search runs this many times as long as a save took before the next one.
const SEARCH_PER_SAVE: u32 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    pub rule: Rule,
    pub symmetry: Symmetry,
    /// The root and the first index. Without them, those of an existing census.
    pub first: Option<Seed>,
    /// Serves if there is no root by either way.
    pub spare_root: Root,
    pub soups: u64,
    pub destination: Destination,
    pub options: Options,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Explodes(#[from] Explodes),
    #[error("{0}\nIt is left as it was; name another file with -o.")]
    Unreadable(String),
    #[error("{file} holds a census {difference}; ask for the same, or name another file with -o")]
    OtherSettings { file: Destination, difference: String },
    #[error("--start and --soups may add up to {} at most", u64::MAX)]
    TooManySoups,
    #[error("cannot start a thread: {0}")]
    NoThread(String),
    #[error("interrupted after {done} of {soups} soups; {}", cure(.file.as_ref()))]
    Interrupted { done: u64, soups: u64, file: Option<Destination> },
    #[error(transparent)]
    Output(#[from] OutputError),
}

fn cure(file: Option<&Destination>) -> String {
    match file {
        Some(file) => format!("they are saved in {file}, and the same command resumes"),
        None => "the census is of those, and resumes from a file that -o names".into(),
    }
}

/// Takes censuses.
pub struct Search<'a> {
    pub store: &'a dyn CensusStore,
    pub console: &'a dyn Console,
    pub logger: &'a dyn Logger,
    pub progress: &'a dyn Progress,
    pub clock: &'a dyn Sleeper,
    pub cancellation: &'a dyn Cancellation,
}

impl Search<'_> {
    /// Searches the soups that the destination does not hold yet.
    ///
    /// # Errors
    /// Before the search, when the rule or the destination does not suit. After it, when it was
    /// interrupted or the census was not written.
    pub fn search(&self, request: &SearchRequest) -> Result<(), SearchError> {
        let mut file = self.store.claim(&request.destination)?;
        let earlier = file.load().map_err(SearchError::Unreadable)?;
        let (mut census, root) = self.starting_point(earlier, request)?;
        Searcher::new(&request.rule, request.symmetry).check_rule()?;

        self.progress.begin("soup", 0u8.into()..request.soups.into());
        let searched = self.complete(&mut census, &root, request, &mut *file);
        self.progress.end();
        let highlights = searched?;

        let is_file = file.medium() == Medium::File;
        match file.save(&census) {
            // A signal abandons the write that it falls in, but not the next.
            Err(OutputError::Interrupted) if is_file => file.save(&census),
            saved => saved,
        }?;
        let (done, soups) = (census.soups(), request.soups);
        if done < soups {
            let file = is_file.then(|| request.destination.clone());
            return Err(SearchError::Interrupted { done, soups, file });
        }
        self.console.tell(&highlights.text(&census, &root));
        Ok(())
    }

    /// The census to add to, with the request recorded under its one root.
    fn starting_point(
        &self,
        earlier: Option<Census>,
        request: &SearchRequest,
    ) -> Result<(Census, Root), SearchError> {
        let mut census =
            earlier.unwrap_or_else(|| Census::new(request.rule.clone(), request.symmetry));
        let recorded = census.roots.first_key_value();
        let recorded =
            recorded.map(|(root, soups)| Seed { root: root.clone(), index: soups.requested.start });
        let Seed { root, index } = request.first.clone().or(recorded).unwrap_or_else(|| {
            self.console.tell(&format!("the root is {}\n", request.spare_root));
            Seed { root: request.spare_root.clone(), index: 0 }
        });
        let requested = index..index.checked_add(request.soups).ok_or(SearchError::TooManySoups)?;
        if let Some(difference) = difference(&census, request, &root, &requested) {
            let file = request.destination.clone();
            return Err(SearchError::OtherSettings { file, difference });
        }
        census.roots.entry(root.clone()).or_default().requested = requested;
        Ok((census, root))
    }

    fn complete(
        &self,
        census: &mut Census,
        root: &Root,
        request: &SearchRequest,
        file: &mut dyn CensusFile,
    ) -> Result<Highlights, SearchError> {
        let crew = Crew::new(request, root, &census.roots[root].missing(), self.cancellation);
        let (done, threads) = (census.soups(), crew.threads());
        self.logger.info(&format!("soups already done: {done}; threads: {threads}"));
        let (mut highlights, mut save_at) = (Highlights::default(), Duration::ZERO);
        self.save_if_due(census, file, &mut save_at)?;
        crew.search(|batch| {
            census.add_batch(root, &batch);
            highlights.note(&batch);
            self.progress.reached(&census.soups().into());
            self.save_if_due(census, file, &mut save_at)
        })?;
        Ok(highlights)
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

/// What keeps a census from being continued as asked.
fn difference(
    census: &Census,
    request: &SearchRequest,
    root: &Root,
    requested: &Range<u64>,
) -> Option<String> {
    let (recorded, Coverage { requested: before, done }) = census.roots.first_key_value()?;
    let beyond = done.without(&requested.clone().into());
    Some(if census.roots.len() > 1 {
        "of several roots, which only `life merge` adds to".into()
    } else if census.rule != request.rule {
        format!("with --rule {}", census.rule)
    } else if census.symmetry != request.symmetry {
        format!("with --symmetry {}", census.symmetry)
    } else if recorded != root {
        format!("with --root {recorded}")
    } else if before.start != requested.start {
        format!("with --start {}", before.start)
    } else if !beyond.is_empty() {
        format!("with --soups {}", before.end - before.start)
    } else {
        return None;
    })
}
