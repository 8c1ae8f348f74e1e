//! The flags that `life predecessor` and `life search` share, and how both end.

use std::time::Duration;

use life_application::ports::{Cancellation, Console};
use life_application::search::{SearchFailure, SearchRequest, Verdict};
use life_application::text::report::Style;
use life_search::{Limits, SearchError};

use super::{JsonFlag, OutputFlags, ResourceFlags, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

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
        Ok(SearchRequest {
            limits: Limits {
                threads: options.threads,
                max_memory: options.max_memory,
                timeout: self.timeout,
            },
            style: self.json.style(),
            output: self.output.or_standard_output()?,
        })
    }

    /// Says what no find says. `none` is what was ruled out, and how to look further.
    pub fn conclude(&self, verdict: Verdict, none: &str, wiring: &Wiring) -> Result<(), Failure> {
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

impl From<SearchFailure> for Failure {
    fn from(failure: SearchFailure) -> Self {
        match failure {
            SearchFailure::Output(error) => error.into(),
            SearchFailure::Search(error @ SearchError::TooLarge) => {
                Self::Failed(format!("{error}; make it smaller, or raise --max-memory"))
            }
            SearchFailure::Search(error) => Self::failed(error),
        }
    }
}
