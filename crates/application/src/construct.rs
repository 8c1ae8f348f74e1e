//! Seeking collisions, syntheses and catalysts.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ops::ControlFlow;

use life_analysis::Deadline;
use life_construction::{Construction, ConstructionError, Facts};
use life_domain::{Document, Halt, Metadata, Observer};
use life_engine::Options;
use life_search::{Conclusion, Ending, Limits};

use crate::ports::OutputError;
use crate::search::{Delivery, Find, Search, SearchFailure, SearchRequest, Verdict};

/// Gives each find, with a comment that tells its facts, until `take` has had enough.
///
/// # Errors
/// When the patterns do not suit, or memory runs out.
pub fn seek(
    construction: &Construction,
    limits: Limits,
    observer: &dyn Observer,
    take: &mut dyn FnMut(Document, Facts) -> ControlFlow<()>,
) -> Result<Conclusion, ConstructionError> {
    let options =
        Options { max_memory: limits.max_memory, ..Options::with_threads(limits.threads) };
    let (deadline, mut ending) = (Deadline::after(limits.timeout, observer), Ending::Complete);
    let outcome = construction.run(options, &deadline, &mut |find| {
        let metadata =
            Metadata { comments: Vec::from_iter(told(&find.facts)), ..Metadata::default() };
        let flow = take(Document { metadata, ..Document::of(find.world) }, find.facts);
        ending = if flow.is_break() { Ending::Enough } else { Ending::Complete };
        flow
    });
    match outcome {
        Err(ConstructionError::Halt(Halt::Cancelled)) => ending = Ending::Unfinished,
        outcome => outcome?,
    }
    Ok(Conclusion { ending, partial: None })
}

/// The facts of a synthesis or of catalysts, in a sentence.
#[must_use]
pub fn told(facts: &Facts) -> Option<String> {
    Some(match *facts {
        Facts::Collision(_) => return None,
        Facts::Synthesis { ships: 1, generation } => {
            format!("The ship is the pattern at generation {generation}.")
        }
        Facts::Synthesis { ships, generation } => {
            format!("The {ships} ships have made the pattern at generation {generation}.")
        }
        Facts::Catalysis { catalysts: 1, generation } => {
            format!("The catalyst is whole again at generation {generation}.")
        }
        Facts::Catalysis { catalysts, generation } => {
            format!("The {catalysts} catalysts are whole again at generation {generation}.")
        }
    })
}

impl Search<'_> {
    /// Delivers the one synthesis, or else each find as it comes. Those are written as RLE, and are
    /// kept however the search ends.
    ///
    /// # Errors
    /// When the search cannot start or go on, or a find was not delivered.
    pub fn construct(
        &self,
        construction: &Construction,
        request: &SearchRequest,
        finds: &mut dyn FnMut(Find, Facts) -> Result<(), OutputError>,
    ) -> Result<Verdict, SearchFailure> {
        let most = if matches!(construction, Construction::Synthesize(_)) { 1 } else { usize::MAX };
        let latest = Cell::new(None);
        let finds = &mut |find| latest.take().map_or(Ok(()), |facts| finds(find, facts));
        let (mut delivery, mut failure) = (Delivery::new(self, request, most, finds), None);
        let conclusion = self.started(request, "arrangements", || {
            seek(construction, request.limits, &self.monitor, &mut |document, facts| {
                latest.set(Some(facts));
                delivery.deliver(document).unwrap_or_else(|error| {
                    failure = Some(error.into());
                    ControlFlow::Break(())
                })
            })
        })?;
        let conclusion = failure.map_or(conclusion.map_err(SearchFailure::from), Err);
        delivery.finish(conclusion).map(|answer| answer.verdict)
    }
}
