//! Seeking a pattern's predecessor, or the periodic patterns that fit a box.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use life_domain::{Document, Unobserved, World};
use life_engine::Options;
use life_formats::OutputFormat;
use life_search::{Ancestry, Ending, Limits, PeriodicSearch, PredecessorSearch, SearchError};
use num_bigint::BigUint;
use serde::Serialize;

use crate::ports::{Console, Destination, Monitor, Output, OutputError};
use crate::save::Save;
use crate::text::json::{self, Exact};
use crate::text::report::{JsonBounds, Style};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRequest {
    pub limits: Limits,
    pub style: Style,
    pub output: Output,
}

/// How a search came out. The front end puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Found,
    /// There is a find, but the search ended before it was proved to be the smallest.
    #[serde(rename = "found")]
    PerhapsNotSmallest,
    None,
    GardenOfEden,
    /// It ended early, whatever it had found by then.
    Unknown,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchFailure {
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Searches, and delivers the finds.
pub struct Search<'a> {
    pub save: Save<'a>,
    pub console: &'a dyn Console,
    pub monitor: Monitor<'a>,
}

#[derive(Serialize)]
struct JsonAnswer {
    result: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    population: Option<Exact<BigUint>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<JsonBounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
}

impl Search<'_> {
    /// # Errors
    /// When the search cannot start, or its find was not delivered.
    pub fn predecessor(
        &self,
        world: &World,
        search: &PredecessorSearch,
        request: &SearchRequest,
    ) -> Result<Verdict, SearchFailure> {
        self.save.check(&request.output)?;
        let ancestry =
            self.showing_progress(|| search.run(world, request.limits, &self.monitor))?;
        let (find, minimal) = match ancestry {
            Ancestry::Found { predecessor, is_minimal } => {
                (Document::of(predecessor), search.smallest.then_some(is_minimal))
            }
            Ancestry::None => return self.conclude(Verdict::None, request),
            Ancestry::GardenOfEden => return self.conclude(Verdict::GardenOfEden, request),
            Ancestry::Unknown => return self.conclude(Verdict::Unknown, request),
        };
        self.deliver(&find, minimal, request)?;
        Ok(if minimal == Some(false) { Verdict::PerhapsNotSmallest } else { Verdict::Found })
    }

    /// Delivers the first find, or else all of them. Those are shown as they come, and a file of
    /// them, which is RLE, is written however the search ends.
    ///
    /// # Errors
    /// When the search cannot start, or a find was not delivered.
    pub fn periodic(
        &self,
        search: &PeriodicSearch,
        wants_all: bool,
        request: &SearchRequest,
    ) -> Result<Verdict, SearchFailure> {
        self.save.check(&request.output)?;
        let owes_list = wants_all && !request.is_to_console();
        let (mut list, mut has_found, mut delivered) = (Vec::new(), false, Ok(()));
        let ending = self.showing_progress(|| {
            search.run(request.limits, &self.monitor, |find| {
                let find = Document::of(find);
                has_found = true;
                if owes_list {
                    delivered = self.report(&find, None, request);
                    list.push(find);
                } else {
                    delivered = self.deliver(&find, None, request);
                }
                let goes_on = wants_all && delivered.is_ok();
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        if !list.is_empty() {
            self.save.store.save_all(&list, &request.output)?;
        }
        delivered?;
        match ending? {
            Ending::Unfinished => self.conclude(Verdict::Unknown, request),
            _ if has_found => Ok(Verdict::Found),
            _ => self.conclude(Verdict::None, request),
        }
    }

    fn showing_progress<T>(&self, search: impl FnOnce() -> T) -> T {
        self.monitor.during("dead ends", BigUint::ZERO..BigUint::ZERO, search)
    }

    fn deliver(
        &self,
        find: &Document,
        minimal: Option<bool>,
        request: &SearchRequest,
    ) -> Result<(), OutputError> {
        if request.style == Style::Words || !request.is_to_console() {
            self.save.save(find, &request.output, &Options::default(), &Unobserved)?;
        }
        self.report(find, minimal, request)
    }

    fn report(
        &self,
        find: &Document,
        minimal: Option<bool>,
        request: &SearchRequest,
    ) -> Result<(), OutputError> {
        if request.style == Style::Words {
            return Ok(());
        }
        let mut rle = Vec::new();
        life_formats::write(find, OutputFormat::Rle, &mut rle)
            .map_err(|error| OutputError::Unsuitable(error.to_string()))?;
        self.console.print(&json::line(&JsonAnswer {
            result: Verdict::Found,
            population: Some(Exact(find.world.pattern.population())),
            bounds: find.world.pattern.bounds().map(JsonBounds::from),
            rle: Some(String::from_utf8_lossy(&rle).into_owned()),
            minimal,
        }))
    }

    fn conclude(&self, result: Verdict, request: &SearchRequest) -> Result<Verdict, SearchFailure> {
        if request.style == Style::Json {
            let bare =
                JsonAnswer { result, population: None, bounds: None, rle: None, minimal: None };
            self.console.print(&json::line(&bare))?;
        }
        Ok(result)
    }
}

impl SearchRequest {
    fn is_to_console(&self) -> bool {
        self.output.destination == Destination::StandardOutput
    }
}
