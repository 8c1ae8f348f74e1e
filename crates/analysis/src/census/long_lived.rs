//! The soups of a search that lasted longest.

use std::cmp::Reverse;

use life_domain::Observer;

use super::{Batch, Root, Searcher, Seed, Settings};

const MAX_LONG_LIVED: usize = 3;

/// Lifespans are dear, so they are worked out only when this many soups are waiting.
const MAX_CANDIDATES: usize = 1 << 16;

/// Ranks the longer life first, and then the earlier soup.
type Rank = (Reverse<u64>, u64);

/// The soups that lasted longest.
pub struct LongLived {
    searcher: Searcher,
    root: Root,
    /// By exact lifespan, in order.
    longest: Vec<Rank>,
    /// By the age at which they were seen to have settled, which no lifespan exceeds.
    candidates: Vec<Rank>,
}

impl LongLived {
    #[must_use]
    pub fn new(settings: &Settings, root: Root) -> Self {
        Self {
            searcher: Searcher::new(settings),
            root,
            longest: Vec::new(),
            candidates: Vec::new(),
        }
    }

    pub fn note(&mut self, batch: &Batch, observer: &dyn Observer) {
        let last = self.last_place();
        let ranks = batch.ages.iter().map(|&(age, index)| (Reverse(age), index));
        self.candidates.extend(ranks.filter(|&rank| last.is_none_or(|last| rank < last)));
        if self.candidates.len() >= MAX_CANDIDATES {
            self.rank_candidates(observer);
        }
    }

    fn last_place(&self) -> Option<Rank> {
        self.longest.get(MAX_LONG_LIVED - 1).copied()
    }

    fn rank_candidates(&mut self, observer: &dyn Observer) {
        self.candidates.sort_unstable();
        let candidates = std::mem::take(&mut self.candidates).into_iter();
        for rank @ (Reverse(age), index) in candidates.take_while(|_| !observer.is_cancelled()) {
            let seed = format!("{}{index}", self.root);
            if let Some(last @ (Reverse(lifespan), last_index)) = self.last_place() {
                let to_beat = lifespan.saturating_sub((index < last_index).into());
                if rank > last || self.searcher.has_settled_by(&seed, to_beat, age) {
                    continue;
                }
            }
            self.longest.extend(self.searcher.lifespan(&seed, age).map(|it| (Reverse(it), index)));
            self.longest.sort_unstable();
            self.longest.truncate(MAX_LONG_LIVED);
        }
    }

    /// Each with its lifespan, the longest first. If the work is called off, they may not be the longest.
    #[must_use]
    pub fn ranked(mut self, observer: &dyn Observer) -> Vec<(Seed, u64)> {
        self.rank_candidates(observer);
        let seed = |index| Seed { root: self.root.clone(), index };
        self.longest.iter().map(|&(Reverse(lifespan), index)| (seed(index), lifespan)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_lives_are_found_however_late_other_soups_are_seen_to_settle() {
        let (settings, root) = (crate::testing::settings("B2-a/S12"), "k_u".parse().unwrap());
        let mut searcher = Searcher::new(&settings);
        let mut highlights = LongLived::new(&settings, Root::clone(&root));
        for indices in [12..20, 0..12] {
            highlights.note(
                &Batch::search(&mut searcher, &root, indices, || true),
                &life_domain::Unobserved,
            );
            highlights.rank_candidates(&life_domain::Unobserved);
        }
        let rank = |index| Some((Reverse(searcher.lifespan(&format!("k_u{index}"), 0)?), index));
        let mut all: Vec<_> = (0..20).filter_map(rank).collect();
        all.sort_unstable();
        assert_eq!((all[0], &all[..3]), ((Reverse(121), 10), &highlights.longest[..]));
    }
}
