//! Making random patterns.

use life_analysis::census::{Fill, FillError, Settings, Symmetry};
pub use life_analysis::soup::Soup;
use life_analysis::soup::{self, catagolue_soup, with_random_states};
use life_domain::{Cell, Document, Rule, TooLarge, Topology};

use crate::open::{Misfit, OpenRequest};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoupError {
    #[error("a soup has from 2 to 256 states")]
    States,
    #[error(transparent)]
    Fill(#[from] FillError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// A rectangle of random cells, each in a state from 1 to `states` − 1, in the rule and on the grid
/// of the request.
///
/// # Errors
/// When the density or the states are out of range, or the soup fits neither the grid nor the memory.
pub fn random(soup: Soup, states: usize, request: &OpenRequest) -> Result<Document, SoupError> {
    if !(0.0..=1.0).contains(&soup.density) {
        return Err(FillError::Density.into());
    }
    let last = u8::try_from(states.saturating_sub(1)).ok().filter(|&last| last > 0);
    let (last, (rule, topology)) = (last.ok_or(SoupError::States)?, setting(request)?);
    Misfit::check_state(last.into(), &rule)?;
    let max_memory = request.read.max_memory;
    let mut document = soup.document(rule, topology, max_memory).map_err(|error| match error {
        soup::SoupError::TooLarge(cause) => SoupError::TooLarge(cause),
        soup::SoupError::DoesNotFit(cause) => Misfit::from(cause).into(),
    })?;
    let cells = &mut document.world.pattern;
    *cells = with_random_states(cells, Cell(last), soup.seed, max_memory)?;
    Ok(document)
}

/// The soup that a census makes of a seed.
///
/// # Errors
/// When the symmetry does not go with the fill, or the soup does not fit the grid.
pub fn of_seed(
    seed: &str,
    symmetry: Symmetry,
    fill: Fill,
    request: &OpenRequest,
) -> Result<Document, SoupError> {
    let (rule, topology) = setting(request)?;
    let settings = Settings::new(rule.clone(), symmetry, fill)?;
    Ok(catagolue_soup(seed, &settings, rule, topology).map_err(Misfit::from)?)
}

fn setting(request: &OpenRequest) -> Result<(Rule, Topology), Misfit> {
    let world = request.apply(Document::default())?.world;
    Ok((world.rule, world.topology))
}
