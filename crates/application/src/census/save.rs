//! Writing a census where it loses no soup.

use life_analysis::census::{Census, Soups};

use crate::ports::{CensusStore, Destination, OutputError};
use crate::text::wording::soups_in_words;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveCensusError {
    #[error("{0}; it was left as it is, so remove it or choose another output")]
    Occupied(String),
    #[error("{destination} holds {}, which would be lost", soups_in_words(.soups))]
    WouldLose { destination: Destination, soups: Soups },
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Saves censuses.
pub struct SaveCensus<'a> {
    pub store: &'a dyn CensusStore,
}

impl SaveCensus<'_> {
    /// # Errors
    /// With nothing written, when the destination holds anything that the census does not, or is
    /// being written by another process.
    pub fn save(&self, census: &Census, destination: &Destination) -> Result<(), SaveCensusError> {
        let mut file = self.store.claim(destination)?;
        if let Some(old) = file.load().map_err(|it| SaveCensusError::Occupied(it.to_string()))? {
            if let Some(reason) = old.settings.difference(&census.settings) {
                let fault = format!("{destination} is a census of another kind: {reason}");
                return Err(SaveCensusError::Occupied(fault));
            }
            let soups = old.soups_beyond(census);
            if !soups.is_empty() {
                return Err(SaveCensusError::WouldLose { destination: destination.clone(), soups });
            }
        }
        Ok(file.save(census)?)
    }
}
