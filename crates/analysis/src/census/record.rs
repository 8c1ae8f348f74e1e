//! A census: which soups were searched, and what they left.

use std::cmp::Reverse;
use std::ops::Range;

use imbl::OrdMap;

use super::batch::Batch;
use super::seeds::{Indices, Root, Seed};
use super::settings::Settings;
use crate::common_name;

/// It depends on which soups were added, and not on their order. Clones share their maps, so that
/// adding many censuses up, each time into a new one, takes no longer than doing so in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub settings: Settings,
    pub roots: OrdMap<Root, Coverage>,
    /// By apgcode.
    pub finds: OrdMap<String, Find>,
    /// For a stream, the sum of a hash of each soup that is done. It tells the stream from others.
    pub digest: u64,
}

/// The soups of one root.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub requested: Range<u64>,
    pub done: Indices,
}

impl Coverage {
    #[must_use]
    pub fn missing(&self) -> Indices {
        Indices::from(self.requested.clone()).without(&self.done)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    pub count: u64,
    /// The first seed that gave it.
    pub sample: Seed,
}

/// A find as it is listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row<'a> {
    pub apgcode: &'a str,
    pub find: &'a Find,
    /// Its part of all the objects. An entry that describes a whole soup has none.
    pub share: Option<f64>,
    pub name: Option<&'static str>,
}

impl Census {
    #[must_use]
    pub fn new(settings: Settings) -> Self {
        Self { settings, roots: OrdMap::new(), finds: OrdMap::new(), digest: 0 }
    }

    /// How many were searched.
    #[must_use]
    pub fn soups(&self) -> u64 {
        self.roots.values().map(|soups| soups.done.count()).fold(0, u64::saturating_add)
    }

    /// A sample as it is written: its seed, or its index alone if all soups came from one stream.
    #[must_use]
    pub fn sample_text(&self, sample: &Seed) -> String {
        if self.has_bare_samples() { sample.index.to_string() } else { sample.to_string() }
    }

    pub(super) fn has_bare_samples(&self) -> bool {
        self.settings.is_of_a_stream() && self.roots.len() == 1
    }

    /// The roots that some digits make into this text, shortest first.
    pub(super) fn roots_before<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (&'a Root, &'a Coverage)> {
        let stem = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        (stem.len()..text.len()).filter_map(|end| self.roots.get_key_value(&text[..end]))
    }

    /// Commonest first, and ties by apgcode.
    #[must_use]
    #[expect(clippy::cast_precision_loss, reason = "a share needs few digits")]
    pub fn rows(&self) -> Vec<Row<'_>> {
        let objects = self.finds.iter().filter(|(code, _)| !describes_soup(code));
        let total: u128 = objects.map(|(_, find)| u128::from(find.count)).sum();
        let rows = self.finds.iter().map(|(apgcode, find)| Row {
            apgcode,
            find,
            share: (!describes_soup(apgcode)).then(|| find.count as f64 / total as f64),
            name: common_name(&self.settings.rule, apgcode),
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| Reverse(row.find.count));
        rows
    }

    /// Adds a census of other soups. A root's request then spans both, and any gap between them.
    pub fn absorb(&mut self, mut other: Self) {
        if other.roots.len() > self.roots.len() {
            std::mem::swap(self, &mut other);
        }
        self.digest = self.digest.wrapping_add(other.digest);
        for (root, Coverage { requested, done }) in other.roots {
            let fresh = Coverage { requested: requested.clone(), done: Indices::default() };
            let own = self.roots.entry(root).or_insert(fresh);
            own.requested =
                own.requested.start.min(requested.start)..own.requested.end.max(requested.end);
            for range in done.ranges() {
                own.done.insert(range);
            }
        }
        for (code, Find { count, sample }) in other.finds {
            self.add(&code, count, &sample.root, sample.index);
        }
    }

    pub fn add_batch(&mut self, root: &Root, batch: &Batch) {
        let Coverage { requested, done } = self.roots.entry(root.clone()).or_default();
        done.insert(batch.indices.clone());
        // Nobody knows beforehand how long a stream is.
        if !batch.indices.is_empty() {
            requested.end = requested.end.max(batch.indices.end);
        }
        self.digest = self.digest.wrapping_add(batch.digest);
        for (code, tally) in &batch.tallies {
            self.add(code, tally.count, root, tally.first);
        }
    }

    fn add(&mut self, code: &str, count: u64, root: &Root, index: u64) {
        let sample = || Seed { root: root.clone(), index };
        let Some(find) = self.finds.get_mut(code) else {
            self.finds.insert(code.into(), Find { count, sample: sample() });
            return;
        };
        find.count = find.count.saturating_add(count);
        if (root, index) < (&find.sample.root, find.sample.index) {
            find.sample = sample();
        }
    }
}

impl Row<'_> {
    /// What its code says: 1 for a still life, and nothing for what does not recur.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        let kind = self.apgcode.strip_prefix('x').or(self.apgcode.strip_prefix("ov_"))?;
        match kind.split('_').next()?.split_at_checked(1)? {
            ("s", _) => Some(1),
            ("p" | "q", period) => period.parse().ok(),
            _ => None,
        }
    }

    #[must_use]
    pub fn is_spaceship(&self) -> bool {
        self.apgcode.starts_with("xq") || self.apgcode.starts_with("ov_q")
    }
}

/// Whether a census entry describes a whole soup, and so is not one of its objects.
#[must_use]
pub fn describes_soup(code: &str) -> bool {
    ["methuselah_", "messless_", "megasized_"].iter().any(|prefix| code.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use crate::testing::census;

    #[test]
    fn rows_are_ranked_and_only_objects_have_shares() {
        let finds = [("xs4_33", 2), ("xp2_7", 2), ("methuselah_25k", 1), ("xs9_unnamed", 4)];
        let census = census("a", 0..9, &finds);
        let rows: Vec<_> =
            census.rows().iter().map(|row| (row.apgcode, row.share, row.name)).collect();
        let expected = [
            ("xs9_unnamed", Some(0.5), None),
            ("xp2_7", Some(0.25), Some("blinker")),
            ("xs4_33", Some(0.25), Some("block")),
            ("methuselah_25k", None, None),
        ];
        assert_eq!(rows, expected);
    }
}
