//! Counting what soups leave, with the count saved as it grows.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use life_analysis::census::{
    Census, Coverage, Explodes, Fill, FillError, Highlights, Lattice, NoThread, Root,
    SearchThreads, Searcher, Seed, Settings, Symmetry,
};
use life_domain::{Observer, Size, TwoStateRule};
use life_engine::Options;

use crate::ports::{
    CensusFile, CensusStore, Console, Destination, Logger, Medium, Monitor, OutputError, Sleeper,
};

/// The least time between saves, and so about the most work that a crash loses.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// On a slow disk, the search runs this many times as long as a save took before the next one.
const SEARCH_PER_SAVE: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct CensusRequest {
    /// Without these four, those of an existing census, or else the defaults.
    pub rule: Option<TwoStateRule>,
    pub symmetry: Option<Symmetry>,
    pub size: Option<Size>,
    pub density: Option<f64>,
    /// The root and the first index. Without them, those of an existing census.
    pub first: Option<Seed>,
    /// Serves if there is no root by either way.
    pub spare_root: Root,
    pub soups: u64,
    pub destination: Destination,
    pub options: Options,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error(transparent)]
    Explodes(#[from] Explodes),
    #[error("{0}")]
    Unreadable(String),
    #[error("{file} holds a census with other settings")]
    OtherSettings { file: Destination, difference: Difference },
    #[error("the last soup's index would pass {}", u64::MAX)]
    TooManySoups,
    #[error(transparent)]
    Fill(#[from] FillError),
    #[error(transparent)]
    NoThread(#[from] NoThread),
    #[error("interrupted after {done} of {soups} soups")]
    /// `file` is where they are saved, unless they went to a stream.
    Interrupted { done: u64, soups: u64, file: Option<Destination> },
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// The setting of a stored census that keeps it from being continued as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    SeveralRoots,
    Rule(String),
    Symmetry(Symmetry),
    Fill(Fill),
    Root(Root),
    Start(u64),
    Soups(u64),
}

/// Takes censuses.
pub struct TakeCensus<'a> {
    pub store: &'a dyn CensusStore,
    pub console: &'a dyn Console,
    pub logger: &'a dyn Logger,
    pub clock: &'a dyn Sleeper,
    pub monitor: Monitor<'a>,
}

impl TakeCensus<'_> {
    /// Searches the soups that the destination does not hold yet.
    ///
    /// # Errors
    /// Before the search, when the rule or the destination does not suit. After it, when it was
    /// interrupted or the census was not written.
    pub fn search(&self, request: &CensusRequest) -> Result<(), CensusError> {
        let mut file = self.store.claim(&request.destination)?;
        let earlier = file.load().map_err(CensusError::Unreadable)?;
        let (mut census, root) = self.starting_point(earlier, request)?;
        let settings = &census.settings;
        Searcher::new(settings).check_rule()?;
        if settings.lattice != Lattice::of(settings.rule.neighbourhood()) {
            self.logger.warn(
                "this census was begun by release 1.0.0, and goes on with its hexagonal soups and \
                 apgcodes, which are not Catagolue's",
            );
        }

        let searched = self.monitor.during("soup", 0u8.into()..request.soups.into(), || {
            self.complete(&mut census, &root, request, &mut *file)
        });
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
            return Err(CensusError::Interrupted { done, soups, file });
        }
        self.console.tell(&highlights.text(&census));
        Ok(())
    }

    /// The census to add to, with the request recorded under its one root.
    fn starting_point(
        &self,
        earlier: Option<Census>,
        request: &CensusRequest,
    ) -> Result<(Census, Root), CensusError> {
        let mut census = match earlier {
            Some(census) => census,
            None => Census::new(Settings::new(
                request.rule.clone().unwrap_or_default(),
                request.symmetry.unwrap_or_default(),
                Fill::new(request.size, request.density)?,
            )?),
        };
        let recorded = census.roots.first_key_value();
        let recorded =
            recorded.map(|(root, soups)| Seed { root: root.clone(), index: soups.requested.start });
        let Seed { root, index } = request.first.clone().or(recorded).unwrap_or_else(|| {
            self.console.tell(&format!("the root is {}\n", request.spare_root));
            Seed { root: request.spare_root.clone(), index: 0 }
        });
        let requested = index..index.checked_add(request.soups).ok_or(CensusError::TooManySoups)?;
        if let Some(difference) = difference(&census, request, &root, &requested) {
            let file = request.destination.clone();
            return Err(CensusError::OtherSettings { file, difference });
        }
        census.roots.entry(root.clone()).or_default().requested = requested;
        Ok((census, root))
    }

    fn complete(
        &self,
        census: &mut Census,
        root: &Root,
        request: &CensusRequest,
        file: &mut dyn CensusFile,
    ) -> Result<Highlights, CensusError> {
        let threads = SearchThreads::new(census, root, &request.options, &self.monitor);
        let (done, count) = (census.soups(), threads.count());
        self.logger.info(&format!("soups already done: {done}; threads: {count}"));
        let (mut highlights, mut save_at) =
            (Highlights::new(&census.settings, root.clone()), Duration::ZERO);
        self.save_if_due(census, file, &mut save_at)?;
        threads.search(|batch| {
            census.add_batch(root, &batch);
            highlights.note(&batch);
            self.monitor.reached(&census.soups().into());
            self.save_if_due(census, file, &mut save_at).map_err(CensusError::from)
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
    request: &CensusRequest,
    root: &Root,
    requested: &Range<u64>,
) -> Option<Difference> {
    let (recorded, Coverage { requested: before, done }) = census.roots.first_key_value()?;
    let beyond = done.without(&requested.clone().into());
    let Settings { rule, symmetry, fill, .. } = &census.settings;
    Some(if census.roots.len() > 1 {
        Difference::SeveralRoots
    } else if request.rule.as_ref().is_some_and(|asked| asked != rule) {
        Difference::Rule(rule.to_string())
    } else if request.symmetry.is_some_and(|asked| asked != *symmetry) {
        Difference::Symmetry(*symmetry)
    } else if request.size.is_some_and(|asked| asked != fill.size())
        || request.density.is_some_and(|asked| asked.total_cmp(&fill.density()).is_ne())
    {
        Difference::Fill(*fill)
    } else if recorded != root {
        Difference::Root(recorded.clone())
    } else if before.start != requested.start {
        Difference::Start(before.start)
    } else if !beyond.is_empty() {
        Difference::Soups(before.end - before.start)
    } else {
        return None;
    })
}
