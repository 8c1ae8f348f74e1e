//! The flags that the searches share, and how they end.

use std::time::Duration;

use life_application::ports::{Cancellation, Console, Destination, Output, OutputError};
use life_application::search::{Answer, Find, SearchFailure, SearchRequest, Verdict};
use life_domain::Document;
use life_formats::OutputFormat;
use life_search::{Limits, SearchError};
use num_bigint::BigUint;
use serde::Serialize;

use super::{JsonFlag, OutputFlags, ResourceFlags, values};
use crate::failure::Failure;
use crate::output::Style;
use crate::output::json::{self, Exact, JsonBounds};
use crate::wiring::{Wiring, warn};

#[derive(Serialize)]
struct JsonAnswer<T> {
    result: &'static str,
    #[serde(flatten)]
    find: Option<JsonFind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<String>,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize)]
struct JsonFind {
    population: Exact<BigUint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<JsonBounds>,
    rle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// Give up after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

impl SearchFlags {
    pub fn request(&self) -> Result<SearchRequest, Failure> {
        let options = self.resources.options()?;
        let output = self.output.or_standard_output()?;
        let is_in_json =
            self.json.style() == Style::Json && output.destination == Destination::StandardOutput;
        Ok(SearchRequest {
            limits: Limits {
                threads: options.threads,
                max_memory: options.max_memory,
                timeout: self.timeout,
            },
            output: (!is_in_json).then_some(output),
        })
    }

    /// Refuses an output that cannot hold the many finds for which a flag asks.
    pub fn check_list(&self, flag: &str) -> Result<(), Failure> {
        let Output { destination, format } = self.output.or_standard_output()?;
        match format.or_else(|| destination.path().and_then(OutputFormat::from_path)) {
            None | Some(OutputFormat::Rle) => Ok(()),
            Some(_) => Err(Failure::Usage(format!(
                "{flag} writes one pattern after another, as only RLE can"
            ))),
        }
    }

    pub fn style(&self) -> Style {
        self.json.style()
    }

    /// Says what there is to say of a find that has been written.
    pub fn report(&self, find: &Find, wiring: &Wiring) -> Result<(), OutputError> {
        self.report_with(find, (), wiring)
    }

    /// The same, with more keys for its JSON.
    pub fn report_with(
        &self,
        find: &Find,
        more: impl Serialize,
        wiring: &Wiring,
    ) -> Result<(), OutputError> {
        warn(&find.warnings);
        if self.json.style() == Style::Words {
            return Ok(());
        }
        let cells = &find.document.world.pattern;
        let find = Some(JsonFind {
            population: Exact(cells.population()),
            bounds: cells.bounds().map(JsonBounds::from),
            rle: rle(&find.document)?,
            minimal: find.is_minimal,
        });
        wiring.console.print(&json::line(&JsonAnswer {
            result: "found",
            find,
            partial: None,
            more,
        }))
    }

    /// Says what no find says. `none` is what was ruled out, and how to look further.
    pub fn conclude(&self, verdict: Verdict, none: &str, wiring: &Wiring) -> Result<(), Failure> {
        self.conclude_with(&Answer { verdict, partial: None, new: 0, earlier: 0 }, none, wiring)
    }

    /// The same, with the nearest that the search came to a find. In words that goes to standard
    /// error, so that nothing takes it for one.
    pub fn conclude_with(
        &self,
        answer: &Answer,
        none: &str,
        wiring: &Wiring,
    ) -> Result<(), Failure> {
        let (verdict, partial) = (answer.verdict, answer.partial.as_ref());
        let result = match verdict {
            Verdict::Found | Verdict::PerhapsNotSmallest => None,
            Verdict::None => Some("none"),
            Verdict::GardenOfEden => Some("garden-of-eden"),
            Verdict::Unknown => Some("unknown"),
        };
        if let Some(result) = result.filter(|_| self.json.style() == Style::Json) {
            let partial = partial.map(rle).transpose()?;
            wiring.console.print(&json::line(&JsonAnswer {
                result,
                find: None,
                partial,
                more: (),
            }))?;
        } else if let Some(partial) = result.and(partial).filter(|it| !it.world.pattern.is_empty())
        {
            wiring.console.tell(&format!("the longest partial:\n{}", rle(partial)?));
        }
        let words = match verdict {
            _ if wiring.signals.is_cancelled() => return Err(Failure::Interrupted),
            Verdict::Found => return Ok(()),
            Verdict::PerhapsNotSmallest => {
                wiring.console.tell("warning: the time ran out, so a smaller one may exist\n");
                return Ok(());
            }
            Verdict::Unknown => {
                return Err(Failure::Failed("unknown: the time ran out; raise --timeout".into()));
            }
            Verdict::None => format!("none: {none}\n"),
            Verdict::GardenOfEden => "garden-of-eden: it has no parent, however large\n".into(),
        };
        match self.json.style() {
            Style::Words => wiring.console.print(&words)?,
            Style::Json => wiring.console.tell(&words),
        }
        Ok(())
    }
}

fn rle(document: &Document) -> Result<String, OutputError> {
    let mut bytes = Vec::new();
    life_formats::write(document, OutputFormat::Rle, &mut bytes)
        .map_err(|error| OutputError::unsuitable(error.to_string()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl From<SearchFailure> for Failure {
    fn from(failure: SearchFailure) -> Self {
        match failure {
            SearchFailure::Output(error) => error.into(),
            SearchFailure::Construction(error) => error.into(),
            SearchFailure::Search(error @ (SearchError::TooLarge | SearchError::TooManyFinds)) => {
                Self::Failed(format!("{error}; make it smaller, or raise --max-memory"))
            }
            error => Self::failed(error),
        }
    }
}
