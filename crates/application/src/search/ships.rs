//! Seeking ships of any length, with a file from which the search can go on.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use life_domain::printable::inline;
use life_domain::{Observer, World};
use life_search::{
    Conclusion, Ending, Hunt, Limits, SearchError, ShipSearch, Status, Step, UnusableState,
};

use super::SearchFailure;
use crate::ports::{OutputError, SearchStore, StateFile};

/// The least time between saves, which is also many times as long as the last one took.
const LEAST_PAUSE: Duration = Duration::from_secs(1);
const PAUSE_PER_SAVE: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipRequest {
    pub search: ShipSearch,
    /// Where the search is saved, and resumed from.
    pub state: Option<PathBuf>,
}

/// What a search has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The ships of the runs before this one. It comes first.
    Earlier(Vec<World>),
    Found(Box<World>),
    Status(Status),
}

/// Hears the news, and says whether the search is to go on.
pub type Listener<'a> = &'a mut dyn FnMut(News) -> Result<ControlFlow<()>, OutputError>;

pub struct SeekShips<'a> {
    pub store: &'a dyn SearchStore,
}

impl SeekShips<'_> {
    /// A find is saved only once it has been heard, so none is lost.
    ///
    /// # Errors
    /// When the search cannot start or go on, its file is not of this search or cannot be written,
    /// or the listener fails.
    pub fn run(
        &self,
        request: &ShipRequest,
        limits: Limits,
        observer: &dyn Observer,
        listener: Listener,
    ) -> Result<Conclusion, SearchFailure> {
        let mut hunt = Hunt::new(request.search.clone(), limits)?;
        let mut file = self.resume(&mut hunt, request, limits.max_memory)?;
        let mut due = save(&hunt, &mut file)?;
        let mut flow = listener(News::Earlier(hunt.finds().collect()))?;
        let ending = loop {
            if flow.is_break() {
                break Ok(Ending::Enough);
            }
            match hunt.advance(observer) {
                Ok(Step::Found(ship)) => {
                    flow = listener(News::Found(ship))?;
                    file.iter_mut().try_for_each(|file| file.append(&hunt.saved_find()))?;
                }
                Ok(Step::Working) => {
                    flow = hunt.status().map_or(Ok(flow), |it| listener(News::Status(it)))?;
                }
                Ok(Step::Complete) => break Ok(Ending::Complete),
                Ok(Step::Unfinished) => break Ok(Ending::Unfinished),
                Err(error) => break Err(error),
            }
            if hunt.elapsed() >= due {
                due = save(&hunt, &mut file)?;
            }
        };
        save(&hunt, &mut file)?;
        Ok(Conclusion { ending: ending?, partial: Some(hunt.partial()) })
    }

    fn resume(
        &self,
        hunt: &mut Hunt,
        request: &ShipRequest,
        max_memory: u64,
    ) -> Result<Option<Box<dyn StateFile>>, SearchFailure> {
        let Some(path) = &request.state else { return Ok(None) };
        let file = self.store.claim_state(path)?;
        let bytes = file.load(max_memory)?;
        match hunt.resume(&bytes) {
            Ok(()) => Ok(Some(file)),
            Err(_) if bytes.is_empty() => Ok(Some(file)),
            Err(UnusableState::Search(error)) => Err(error.into()),
            Err(UnusableState::Damaged) if bytes.len() as u64 == max_memory => {
                Err(SearchError::TooLarge.into())
            }
            Err(cause) => Err(SearchFailure::State { name: inline(path), cause }),
        }
    }
}

/// Returns the time for the next save.
fn save(hunt: &Hunt, file: &mut Option<Box<dyn StateFile>>) -> Result<Duration, OutputError> {
    let start = hunt.elapsed();
    file.iter_mut().try_for_each(|file| file.replace(&hunt.saved()))?;
    let end = hunt.elapsed();
    Ok(end + LEAST_PAUSE.max(end.saturating_sub(start) * PAUSE_PER_SAVE))
}
