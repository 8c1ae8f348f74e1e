//! A census of the soups in a stream.

use life_analysis::census::{Census, Feed, Root, Seed, Stream, StreamError, Symmetry};
use life_domain::{Observer, World};
use life_engine::Options;

use super::{CensusError, CensusRequest, Plan, TakeCensus, save_last, search};
use crate::ports::{Destination, Medium};

#[derive(Clone, Debug, PartialEq)]
pub struct StreamRequest {
    /// A name for the stream. Without one, that of an existing census, or one from its first soup.
    pub root: Option<Root>,
    /// The index of the first soup to search, and the most to search.
    pub start: Option<u64>,
    pub soups: Option<u64>,
    pub options: Options,
}

impl StreamRequest {
    fn plan<I: Iterator<Item = Result<World, String>>>(
        &self,
        open: impl FnOnce() -> I + Send + 'static,
        earlier: Option<Census>,
        observer: &dyn Observer,
    ) -> Result<(Plan, Feed), CensusError> {
        let stream = Stream::open::<CensusError, I>(open, observer)?;
        let stream = stream.ok_or(CensusError::StreamInterrupted { done: 0, medium: None })?;
        let recorded = earlier.as_ref().and_then(|census| census.roots.get_min());
        let root = self.root.as_ref().or(recorded.map(|it| &it.0)).unwrap_or(&stream.root).clone();
        let index = self.start.or(recorded.map(|it| it.1.requested.start)).unwrap_or(0);
        let request = CensusRequest {
            rule: Some(stream.rule.clone()),
            symmetry: Some(Symmetry::STREAM),
            size: None,
            density: None,
            first: Some(Seed { root: root.clone(), index }),
            spare_root: root,
            soups: self.soups.unwrap_or(u64::MAX - index),
            options: self.options,
        };
        if stream.rule.has_marks() {
            return Err(CensusError::Rule(stream.rule.to_string()));
        }
        let plan = request.plan(earlier)?;
        let feed = Feed::new(stream, index..index + request.soups, &plan.census, &plan.root);
        Ok((plan, feed))
    }
}

/// Takes a census of the worlds that `open` gives on another thread, and keeps it nowhere.
///
/// # Errors
/// When there is no soup, one of them does not suit, or it was interrupted.
pub fn count_stream<I: Iterator<Item = Result<World, String>>>(
    request: &StreamRequest,
    open: impl FnOnce() -> I + Send + 'static,
    observer: &dyn Observer,
) -> Result<Census, CensusError> {
    let (plan, feed) = request.plan(open, None, observer)?;
    let census = search(plan, Some(&feed), &request.options, observer, |_, _| Ok(()))?;
    finished(census, &feed, observer, None)
}

/// `medium` is where the census went, if anywhere.
fn finished(
    census: Census,
    feed: &Feed,
    observer: &dyn Observer,
    medium: Option<Medium>,
) -> Result<Census, CensusError> {
    match feed.outcome().filter(|_| !observer.is_cancelled()) {
        None => Err(CensusError::StreamInterrupted { done: census.soups(), medium }),
        Some(Err(fault)) => Err(fault.into()),
        Some(Ok(())) if census.soups() == 0 => Err(StreamError::Empty.into()),
        Some(Ok(())) => Ok(census),
    }
}

impl TakeCensus<'_> {
    /// Searches those of the worlds from `open` that the destination does not hold yet.
    ///
    /// # Errors
    /// As [`Self::search`] and [`count_stream`]. The soups before a faulty one are saved.
    pub fn search_stream<I: Iterator<Item = Result<World, String>>>(
        &self,
        request: &StreamRequest,
        open: impl FnOnce() -> I + Send + 'static,
        destination: &Destination,
    ) -> Result<Census, CensusError> {
        let mut file = self.store.claim(destination)?;
        let (plan, feed) = request.plan(open, file.load()?, &self.monitor)?;
        let is_worth_saving = |census: &Census| feed.is_confirmed() && census.soups() > 0;
        self.monitor.during("soup", 0u8.into()..request.soups.unwrap_or(0).into(), || {
            let mut save_at = std::time::Duration::ZERO;
            let census =
                search(plan, Some(&feed), &request.options, &self.monitor, |census, _| {
                    if !is_worth_saving(census) {
                        return Ok(());
                    }
                    self.save_if_due(census, &mut *file, &mut save_at)
                })?;
            let is_saved = is_worth_saving(&census);
            if is_saved {
                save_last(&census, &mut *file)?;
            }
            finished(census, &feed, &self.monitor, is_saved.then(|| file.medium()))
        })
    }
}
