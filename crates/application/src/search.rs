//! Seeking a pattern's predecessor, or the periodic patterns that fit a box.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use life_domain::{Document, Position, Topology, Unobserved, World};
use life_engine::Options;
use life_formats::Warning;
use life_search::{Ancestry, Ending, Limits, PeriodicSearch, PredecessorSearch, SearchError};
use num_bigint::BigUint;

use crate::ports::{Monitor, Output, OutputError, PatternList, PatternStreams};
use crate::save::Save;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    pub limits: Limits,
    /// Where the finds are written, if anywhere.
    pub output: Option<Output>,
}

/// How a search came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found,
    /// There is a find, but the search ended before it was proved to be the smallest.
    PerhapsNotSmallest,
    None,
    GardenOfEden,
    /// It ended early, whatever it had found by then.
    Unknown,
}

/// A find, once it has been written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub document: Document,
    /// Whether it is proved to be the smallest, if that was asked.
    pub is_minimal: Option<bool>,
    /// About the output.
    pub warnings: Vec<Warning>,
}

/// Is told of each find, and fails if it wants to hear no more.
pub type Finds<'a> = &'a mut dyn FnMut(Find) -> Result<(), OutputError>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchFailure {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// The same search, in the rule of some cells and with those alive in the middle of its box.
///
/// # Errors
/// When they do not fit.
pub fn containing(
    search: &PeriodicSearch,
    cells: &Document,
) -> Result<PeriodicSearch, SearchError> {
    let cells = Document { world: cells.world.seen_through_marks(), ..cells.clone() };
    let placed = cells.placed_on(Topology::bounded(search.size));
    let World { pattern, rule, .. } = placed.map_err(|_| SearchError::DoesNotFit)?.world;
    let with = pattern.translated(&(&Position::default() - &search.size.centred().corner));
    Ok(PeriodicSearch { rule, with, ..*search })
}

/// Searches, and delivers the finds.
pub struct Search<'a> {
    pub save: Save<'a>,
    pub streams: &'a dyn PatternStreams,
    pub monitor: Monitor<'a>,
}

impl Search<'_> {
    /// # Errors
    /// When the search cannot start, or its find was not delivered.
    pub fn predecessor(
        &self,
        world: &World,
        search: &PredecessorSearch,
        request: &SearchRequest,
        finds: Finds,
    ) -> Result<Verdict, SearchFailure> {
        let ancestry =
            self.started(request, || search.run(world, request.limits, &self.monitor))??;
        Ok(match ancestry {
            Ancestry::Found { predecessor, is_minimal } => {
                let is_minimal = search.smallest.then_some(is_minimal);
                finds(Find { is_minimal, ..self.saved(predecessor, request.output.as_ref())? })?;
                if is_minimal == Some(false) { Verdict::PerhapsNotSmallest } else { Verdict::Found }
            }
            Ancestry::None => Verdict::None,
            Ancestry::GardenOfEden => Verdict::GardenOfEden,
            Ancestry::Unknown => Verdict::Unknown,
        })
    }

    /// Delivers the first find, or else all of them. Those are written as they come, as RLE, and
    /// are kept however the search ends.
    ///
    /// # Errors
    /// When the search cannot start or go on, or a find was not delivered.
    pub fn periodic(
        &self,
        search: &PeriodicSearch,
        wants_all: bool,
        request: &SearchRequest,
        finds: Finds,
    ) -> Result<Verdict, SearchFailure> {
        let (output, mut list) = (request.output.as_ref(), None);
        let mut deliver = |world| {
            let find = self.saved(world, output.filter(|_| !wants_all))?;
            if let Some(output) = output.filter(|_| wants_all) {
                let started = list.take().map_or_else(|| self.streams.save_each(output), Ok)?;
                list.insert(started).add(&find.document)?;
            }
            finds(find)
        };
        let mut delivered = None;
        let ending = self.started(request, || {
            search.run(request.limits, &self.monitor, |world| {
                let goes_on = delivered.insert(deliver(world)).is_ok() && wants_all;
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        list.map_or(Ok(()), PatternList::finish)?;
        let has_found = delivered.transpose()?.is_some();
        Ok(match ending? {
            Ending::Unfinished => Verdict::Unknown,
            _ if has_found => Verdict::Found,
            _ => Verdict::None,
        })
    }

    /// Checks the output, and then searches and shows the progress.
    fn started<T>(
        &self,
        request: &SearchRequest,
        search: impl FnOnce() -> T,
    ) -> Result<T, OutputError> {
        request.output.iter().try_for_each(|output| self.save.check(output).map(drop))?;
        Ok(self.monitor.during("dead ends", BigUint::ZERO..BigUint::ZERO, search))
    }

    fn saved(&self, world: World, output: Option<&Output>) -> Result<Find, OutputError> {
        let document = Document::of(world);
        let save = |output| self.save.save(&document, output, &Options::default(), &Unobserved);
        let warnings = output.map_or(Ok(Vec::new()), save)?;
        Ok(Find { document, is_minimal: None, warnings })
    }
}
