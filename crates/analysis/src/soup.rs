//! Rectangles of random cells that a seed gives again, on every machine and in every release.

mod catagolue;
mod generator;
mod states;

use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::{
    Bounds, Document, DoesNotFit, Metadata, Node, Pattern, Position, Rule, Size, TooLarge,
    Topology, World,
};

pub use catagolue::catagolue_soup;
use generator::SplitMix64;
pub use states::with_random_states;

/// All that decides a soup's cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub size: Size,
    /// The chance that a cell lives, from 0 to 1.
    pub density: f64,
    pub seed: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoupError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    DoesNotFit(#[from] DoesNotFit),
}

impl Soup {
    /// The soup centred on a surface.
    ///
    /// # Errors
    /// When it is larger than the surface, or needs more than `max_memory` bytes.
    pub fn document(
        &self,
        rule: Rule,
        topology: Topology,
        max_memory: u64,
    ) -> Result<Document, SoupError> {
        let size = self.size;
        let corner = corner_on(topology, &size.at(Position::default()))?;
        let pattern = self.pattern(max_memory)?.translated(&corner);
        Ok(Document {
            world: World { rule, topology, ..World::of(pattern) },
            metadata: Metadata::default(),
            frame: Some(size.at(corner)),
        })
    }

    /// The cells, with the top-left one at the origin. The seed's generator gives each row, from
    /// the top, the seed of its own generator, which gives that row's words from the left.
    ///
    /// # Errors
    /// When they need more than `max_memory` bytes.
    pub fn pattern(&self, max_memory: u64) -> Result<Pattern, TooLarge> {
        let (columns, rows) = (self.size.columns() as u64, self.size.rows() as u64);
        let blocks = columns.div_ceil(64) * rows.div_ceil(64);
        if blocks * (Node::LEAF_BYTES + Node::BRANCH_BYTES) > max_memory.min(MAX_PACKED_BYTES) {
            return Err(TooLarge::Grid { columns, rows });
        }
        let mut seeds = SplitMix64(self.seed);
        let mut leaves = Vec::new();
        for (y, height) in blocks_along(rows) {
            let mut band: Vec<_> = (0..height).map(|_| SplitMix64(seeds.draw())).collect();
            for (x, width) in blocks_along(columns) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(&mut band) {
                    *word = row.cells(self.density) & u64::MAX >> (64 - width);
                }
                leaves.push(((x, y), Node::leaf(&block)));
            }
        }
        Ok(Pattern::from_leaves(leaves))
    }
}

/// The whole rectangle is placed, so that where a soup lies does not depend on its seed.
fn corner_on(topology: Topology, rectangle: &Bounds) -> Result<Position, DoesNotFit> {
    let placed = World::of(Pattern::filled(rectangle)).placed_on(topology, None)?;
    Ok(placed.pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default())
}

/// Each block's number along a side, and how many of the side's cells it holds.
fn blocks_along(side: u64) -> impl Iterator<Item = (i64, u64)> {
    (0..).zip((0..side).step_by(64).map(move |first| (side - first).min(64)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::size;

    fn cells(columns: u64, rows: u64, density: f64) -> Pattern {
        Soup { size: size(columns, rows), density, seed: 1 }.pattern(u64::MAX).unwrap()
    }

    #[test]
    fn a_seed_gives_the_same_cells_for_good() {
        assert_eq!(cells(12, 3, 0.5), Pattern::drawn("#....###.### ###.#..####. #....###.###"));
        assert_eq!(cells(12, 3, 0.3), Pattern::drawn("#........### #......##.#. #....#.#.###"));
        assert_eq!(cells(1000, 700, 0.37).population(), 258_927u32.into());
    }

    #[test]
    fn the_extremes_of_density_are_exact() {
        assert!(cells(70, 130, 0.0).is_empty());
        assert_eq!(cells(70, 130, 1.0), Pattern::filled(&size(70, 130).at(Position::default())));
    }

    #[test]
    fn the_share_of_live_cells_is_the_density() {
        for per_mille in [1, 125, 500, 777, 999] {
            let population = cells(1000, 1000, f64::from(per_mille) / 1000.0).population();
            let population = u32::try_from(population).unwrap();
            assert!(population.abs_diff(per_mille * 1000) < 2000, "{population} at {per_mille}");
        }
    }

    #[test]
    fn a_soup_is_centred_on_a_grid_by_its_full_size() {
        let soup = Soup { size: size(5, 4), density: 0.25, seed: 1 };
        let document = soup.document(Rule::life(), Topology::torus(size(10, 4)), u64::MAX).unwrap();
        let corner = Position::new(-3, -2);
        assert_eq!(document.world.pattern, cells(5, 4, 0.25).translated(&corner));
        assert_eq!(document.frame, Some(Bounds::new(corner, 5u8, 4u8)));
    }

    #[test]
    fn a_soup_must_fit_its_grid_and_the_memory() {
        let soup = Soup { size: size(500, 4), density: 0.0, seed: 1 };
        let failure = |topology, memory| soup.document(Rule::life(), topology, memory).unwrap_err();
        assert!(matches!(failure(Topology::torus(size(9, 9)), u64::MAX), SoupError::DoesNotFit(_)));
        assert!(matches!(failure(Topology::Plane, 1000), SoupError::TooLarge(_)));
    }
}
