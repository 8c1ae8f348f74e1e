//! Consecutive soups, searched and tallied together.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::searcher::Searcher;
use super::seeds::Root;
use super::stream::Soup;

/// What some consecutive soups left.
#[derive(Debug, Default)]
pub struct Batch {
    pub indices: Range<u64>,
    pub tallies: FxHashMap<Arc<str>, Tally>,
    /// For each soup that settled, roughly when, and its index.
    pub ages: Vec<(u64, u64)>,
    /// Its part of the [census's](super::Census::digest).
    pub digest: u64,
}

#[derive(Debug)]
pub struct Tally {
    pub count: u64,
    /// The index of the first soup that gave it.
    pub first: u64,
}

impl Batch {
    /// Searches the soups in order, for as long as `goes_on` says so.
    pub fn search(
        searcher: &mut Searcher,
        root: &Root,
        indices: Range<u64>,
        goes_on: impl Fn() -> bool,
    ) -> Self {
        let mut batch = Self { indices: indices.start..indices.start, ..Self::default() };
        let mut seed = String::new();
        for index in indices.take_while(|_| goes_on()) {
            seed.clear();
            let _ = write!(seed, "{root}{index}");
            let result = searcher.search(&seed);
            batch.ages.extend(result.generations.map(|age| (age, index)));
            batch.add(result.codes);
        }
        batch
    }

    /// The same for soups of a stream, from this index on. They cannot be had again, and so are
    /// not ranked by age.
    pub(super) fn search_given(
        searcher: &mut Searcher,
        (first, soups): (u64, Vec<Soup>),
        goes_on: impl Fn() -> bool,
    ) -> Self {
        let mut batch = Self { indices: first..first, ..Self::default() };
        for Soup { cells, phase, digest } in soups.into_iter().take_while(|_| goes_on()) {
            batch.add(searcher.search_cells(&cells, phase).codes);
            batch.digest = batch.digest.wrapping_add(digest);
        }
        batch
    }

    fn add(&mut self, codes: Vec<Arc<str>>) {
        let first = self.indices.end;
        for code in codes {
            self.tallies.entry(code).or_insert(Tally { count: 0, first }).count += 1;
        }
        self.indices.end += 1;
    }
}
