//! What is worth a look after a search: the rare finds and the long-lived soups.

use std::cmp::Reverse;

use super::{Batch, Census, Root, Row, Searcher, Seed};

const MAX_RARE: usize = 8;
const MAX_LONG_LIVED: usize = 3;

/// A find is rare if it takes this many soups to give one.
const SOUPS_PER_RARITY: u64 = 1000;

#[derive(Debug, Default)]
pub struct Highlights {
    /// Rough ages with their indices, oldest first.
    oldest: Vec<(Reverse<u64>, u64)>,
}

impl Highlights {
    pub fn note(&mut self, batch: &Batch) {
        for &(age, index) in &batch.ages {
            let place = self.oldest.partition_point(|&older| older < (Reverse(age), index));
            self.oldest.insert(place, (Reverse(age), index));
            self.oldest.truncate(MAX_LONG_LIVED);
        }
    }

    /// A line for each.
    #[must_use]
    pub fn text(&self, census: &Census, root: &Root) -> String {
        let searcher = Searcher::new(&census.rule, census.symmetry);
        let seeds = self.oldest.iter().map(|&(_, index)| Seed { root: root.clone(), index });
        let mut lives: Vec<_> = seeds
            .filter_map(|seed| Some((Reverse(searcher.lifespan(&seed.to_string())?), seed)))
            .collect();
        lives.sort();
        let lives = lives.iter().map(|(Reverse(lifespan), seed)| {
            format!("long-lived: {seed} lasts {lifespan} generations\n")
        });
        let finds = rare(census).into_iter().map(|Row { apgcode, find, name, .. }| {
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            format!("rare: {} x {apgcode}{name}, first in {}\n", find.count, find.sample)
        });
        finds.chain(lives).collect()
    }
}

/// The rarest finds. Still lifes come last, since most rarities are those.
fn rare(census: &Census) -> Vec<Row<'_>> {
    let most = census.soups() / SOUPS_PER_RARITY;
    let mut rows = census.rows();
    // In a census too small to tell, the look of an object has to serve.
    rows.retain(|row| row.find.count <= most || row.find.count == 1 && !looks_ordinary(row));
    rows.sort_by_key(|row| {
        (row.apgcode.starts_with("xs"), row.find.count, Reverse(row.apgcode.len()))
    });
    rows.truncate(MAX_RARE);
    rows
}

fn looks_ordinary(row: &Row) -> bool {
    row.name.is_some() && ["xs", "xp2_", "xq4_153"].iter().any(|kind| row.apgcode.starts_with(kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::census;

    #[test]
    fn rarity_depends_on_the_size_of_the_census() {
        let finds = [("xs4_33", 900), ("xs6_bd", 1), ("xp2_2a54", 2), ("xs20_unnamed", 1)];
        let codes = |soups| {
            let census = census("a", 0..soups, &finds);
            rare(&census).iter().map(|row| row.apgcode).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(codes(10), "xs20_unnamed");
        assert_eq!(codes(2000), "xp2_2a54 xs20_unnamed xs6_bd");
    }

    #[test]
    fn the_oldest_soups_are_kept_whatever_the_order_of_batches() {
        let mut highlights = Highlights::default();
        for ages in [vec![(60, 7), (900, 8), (120, 9)], vec![(120, 1), (30, 2), (500, 3)]] {
            highlights.note(&Batch { ages, ..Batch::default() });
        }
        assert_eq!(highlights.oldest, [(Reverse(900), 8), (Reverse(500), 3), (Reverse(120), 1)]);
    }
}
