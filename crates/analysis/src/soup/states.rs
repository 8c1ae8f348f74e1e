//! Random states for the cells of a soup.

use life_domain::{Cell, Pattern, PatternBuilder, TooLarge};

use super::generator::SplitMix64;

/// The same cells, each in a state from 1 to `last`, evenly. They draw in reading order.
///
/// # Errors
/// When they need more than `max_memory` bytes.
pub fn with_random_states(
    soup: &Pattern,
    last: Cell,
    seed: u64,
    max_memory: u64,
) -> Result<Pattern, TooLarge> {
    let Some(live) = soup.bounds().filter(|_| last > Cell::ALIVE) else { return Ok(soup.clone()) };
    // Another generator than the one that placed the cells.
    let mut generator = SplitMix64(!seed);
    let mut builder = PatternBuilder::within(max_memory);
    for at in soup.cells(&live.corner)? {
        let below_last = (generator.draw() % u64::from(last.0)).to_le_bytes()[0];
        builder.add_cells(at, 1, Cell(below_last + 1));
    }
    Ok(builder.finish()?.translated(&live.corner))
}

#[cfg(test)]
mod tests {
    use life_domain::Position;

    use super::*;
    use crate::testing::size;

    #[test]
    fn the_cells_stay_and_the_states_are_even() {
        let full = Pattern::filled(&size(300, 100).at(Position::new(-7, 5)));
        let soup = with_random_states(&full, Cell(3), 1, u64::MAX).unwrap();
        assert_eq!(soup.with_states(|_| Cell::ALIVE), full);
        let counts = soup.populations();
        assert_eq!(counts.keys().copied().collect::<Vec<_>>(), [Cell(1), Cell(2), Cell(3)]);
        assert!(counts.values().all(|count| u32::try_from(count).unwrap().abs_diff(10_000) < 400));
        assert_ne!(with_random_states(&full, Cell(3), 2, u64::MAX).unwrap(), soup);
    }
}
