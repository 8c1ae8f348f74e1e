//! A rectangle that holds all that a search can touch, and the check of a find on it.

use life_domain::{Coordinates, Edges, Grid, Pattern, Position, Rule, Size, next_generation};

use crate::limits::SearchError;

/// Its cells count from its own top-left corner.
pub struct Board {
    pub corner: Position,
    pub size: Size,
    pub edges: Edges,
}

impl Board {
    pub fn pattern(&self, cells: &[Coordinates]) -> Pattern {
        cells.iter().copied().collect::<Pattern>().translated(&self.corner)
    }

    pub fn grid(&self, pattern: &Pattern) -> Result<Grid, SearchError> {
        pattern.to_grid(&self.corner, self.size).map_err(|_| SearchError::TooLarge)
    }

    /// The pattern and each later generation, by the definition of the game.
    pub fn generations<'a>(
        &'a self,
        start: &Pattern,
        rule: &'a Rule,
    ) -> Result<impl Iterator<Item = Pattern> + use<'a>, SearchError> {
        let mut grid = self.grid(start)?;
        let later = std::iter::repeat_with(move || {
            grid = next_generation(&grid, rule, self.edges);
            Pattern::from_grid(&grid, &self.corner)
        });
        Ok(std::iter::once(start.clone()).chain(later))
    }
}
