//! Seeking a pattern's predecessor, the periodic patterns that fit a box, or ships.

mod ships;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use life_construction::ConstructionError;
use life_domain::{Document, Position, Topology, Unobserved, World};
use life_engine::Options;
use life_formats::Warning;
use life_search::{
    Ancestry, Conclusion, Ending, Limits, PeriodicSearch, PredecessorSearch, SearchError, Status,
    Template, UnusableState,
};
use num_bigint::BigUint;

use crate::ports::{
    Medium, Monitor, Output, OutputError, PatternList, PatternStreams, SearchStore, Source,
};
use crate::save::Save;
pub use ships::{Listener, News, SeekShips, ShipRequest};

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

/// How a search for many patterns came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub verdict: Verdict,
    /// The nearest that it came to a find.
    pub partial: Option<Document>,
    /// The finds of this run, and of the runs that it resumed.
    pub new: usize,
    pub earlier: usize,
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
    #[error(transparent)]
    Construction(#[from] ConstructionError),
    #[error("{name}: {cause}; it was left as it is, so choose another file")]
    State { name: String, cause: UnusableState },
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
    Ok(PeriodicSearch { rule, with, ..search.clone() })
}

/// The template that a file holds.
///
/// # Errors
/// With the file's name and what is wrong.
pub fn template(
    store: &dyn SearchStore,
    source: &Source,
    max_memory: u64,
) -> Result<Template, String> {
    // No search has room for a box whose text takes a hundredth of the memory.
    let most = max_memory / 100;
    let fault = |cause: &dyn Display| format!("{source}: {cause}");
    let text = store.text(source, most).map_err(|cause| fault(&cause))?;
    if text.len() as u64 >= most {
        return Err(fault(&SearchError::TooLarge));
    }
    text.parse().map_err(|cause| fault(&cause))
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
        let ancestry = self
            .started(request, "dead ends", || search.run(world, request.limits, &self.monitor))??;
        Ok(match ancestry {
            Ancestry::Found { predecessor, is_minimal } => {
                let is_minimal = search.smallest.then_some(is_minimal);
                finds(Find {
                    is_minimal,
                    ..self.saved(Document::of(predecessor), request.output.as_ref())?
                })?;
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
    ) -> Result<Answer, SearchFailure> {
        let most = if wants_all { usize::MAX } else { 1 };
        let (mut delivery, mut failure) = (Delivery::new(self, request, most, finds), None);
        let conclusion = self.started(request, "dead ends", || {
            search.run(request.limits, &self.monitor, |world| {
                delivery.deliver(Document::of(world)).unwrap_or_else(|error| {
                    failure = Some(error.into());
                    ControlFlow::Break(())
                })
            })
        })?;
        delivery.finish(failure.map_or(conclusion.map_err(SearchFailure::from), Err))
    }

    /// Delivers ships until there are `count`, in the same way. Those of earlier runs are counted,
    /// and written again to a file, which would otherwise lose them.
    ///
    /// # Errors
    /// As for [`SeekShips::run`].
    pub fn ships(
        &self,
        seek: &SeekShips,
        (ships, count): (&ShipRequest, NonZeroUsize),
        request: &SearchRequest,
        finds: Finds,
        show: &dyn Fn(Status),
    ) -> Result<Answer, SearchFailure> {
        let mut delivery = Delivery::new(self, request, count.get(), finds);
        let listener = &mut |news| match news {
            News::Earlier(ships) => delivery.carry_over(ships),
            News::Found(ship) => delivery.deliver(Document::of(*ship)),
            News::Status(status) => {
                show(status);
                Ok(ControlFlow::Continue(()))
            }
        };
        let conclusion = self.started(request, "ships", || {
            seek.run(ships, request.limits, &self.monitor, listener)
        })?;
        delivery.finish(conclusion)
    }

    /// Checks the output, and then searches and shows the progress.
    pub(crate) fn started<T>(
        &self,
        request: &SearchRequest,
        unit: &str,
        search: impl FnOnce() -> T,
    ) -> Result<T, OutputError> {
        request.output.iter().try_for_each(|output| self.save.check(output).map(drop))?;
        Ok(self.monitor.during(unit, BigUint::ZERO..BigUint::ZERO, search))
    }

    fn saved(&self, document: Document, output: Option<&Output>) -> Result<Find, OutputError> {
        let save = |output| self.save.save(&document, output, &Options::default(), &Unobserved);
        let warnings = output.map_or(Ok(Vec::new()), save)?;
        Ok(Find { document, is_minimal: None, warnings })
    }
}

/// Finds on their way out. A single one may be in any format, and several are a list of RLE.
pub(crate) struct Delivery<'a> {
    search: &'a Search<'a>,
    output: Option<&'a Output>,
    most: usize,
    finds: Finds<'a>,
    list: Option<Box<dyn PatternList>>,
    new: usize,
    earlier: usize,
}

impl<'a> Delivery<'a> {
    pub(crate) fn new(
        search: &'a Search,
        request: &'a SearchRequest,
        most: usize,
        finds: Finds<'a>,
    ) -> Self {
        Self {
            search,
            output: request.output.as_ref(),
            most,
            finds,
            list: None,
            new: 0,
            earlier: 0,
        }
    }

    fn carry_over(&mut self, worlds: Vec<World>) -> Result<ControlFlow<()>, OutputError> {
        (self.earlier, self.most) = (worlds.len(), self.most.max(worlds.len()));
        if let Some(output) = self.output
            && self.search.save.check(output)? == Medium::File
        {
            worlds.into_iter().try_for_each(|world| self.write(Document::of(world)).map(drop))?;
        }
        Ok(self.flow())
    }

    pub(crate) fn deliver(&mut self, document: Document) -> Result<ControlFlow<()>, OutputError> {
        let find = self.write(document)?;
        self.new += 1;
        (self.finds)(find).map(|()| self.flow())
    }

    fn write(&mut self, document: Document) -> Result<Find, OutputError> {
        let find = self.search.saved(document, self.output.filter(|_| self.most == 1))?;
        if let Some(output) = self.output.filter(|_| self.most > 1) {
            let list =
                self.list.take().map_or_else(|| self.search.streams.save_each(output), Ok)?;
            self.list.insert(list).add(&find.document)?;
        }
        Ok(find)
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.earlier + self.new < self.most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Keeps the list, however the search ended.
    pub(crate) fn finish(
        self,
        conclusion: Result<Conclusion, SearchFailure>,
    ) -> Result<Answer, SearchFailure> {
        let Self { list, new, earlier, .. } = self;
        list.map_or(Ok(()), PatternList::finish)?;
        let Conclusion { ending, partial } = conclusion?;
        let verdict = match ending {
            Ending::Unfinished => Verdict::Unknown,
            _ if earlier + new > 0 => Verdict::Found,
            _ => Verdict::None,
        };
        Ok(Answer { verdict, partial: partial.map(Document::of), new, earlier })
    }
}
