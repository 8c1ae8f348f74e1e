//! A soup's seed is a root followed by an index in decimal.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use life_domain::printable::steers;
use rangemap::RangeSet;

/// The text that the seeds of a search begin with. It can stand in a TSV as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RootError {
    #[error("a root cannot be empty, nor begin or end with a space")]
    Blank,
    #[error("a root cannot hold a tab, a line break or another control character")]
    Control,
    #[error("a root cannot begin with {0}, which readers of a TSV do not take for text")]
    Marker(char),
}

impl FromStr for Root {
    type Err = RootError;

    fn from_str(text: &str) -> Result<Self, RootError> {
        match text.chars().next().filter(|_| text == text.trim()) {
            _ if text.contains(steers) => Err(RootError::Control),
            None => Err(RootError::Blank),
            Some(first) if "=+-@#\"'".contains(first) => Err(RootError::Marker(first)),
            Some(_) => Ok(Self(text.into())),
        }
    }
}

impl Borrow<str> for Root {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Root {
    /// `k_` and twelve letters, as on Catagolue. Having no digits, it shares no seed with another.
    #[must_use]
    pub fn drawn(chance: u64) -> Self {
        let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
        let places = std::iter::successors(Some(chance), |rest| Some(rest / 52));
        Self(
            "k_".chars().chain(places.take(12).map(|rest| letters[(rest % 52) as usize])).collect(),
        )
    }

    /// The index that makes `seed` of this root.
    #[must_use]
    pub fn index_of(&self, seed: &str) -> Option<u64> {
        let digits = seed.strip_prefix(&self.0)?;
        digits.parse().ok().filter(|index: &u64| index.to_string() == digits)
    }

    /// The indices under which this root gives the seeds that `other` gives for `indices`.
    /// Roots share seeds when one is the other and some digits: `a1` and 23 make `a123`.
    #[must_use]
    pub fn indices_of(&self, other: &Self, indices: &Indices) -> Indices {
        if self == other {
            return indices.clone();
        }
        let Some(head) = self.index_of(&other.0).filter(|&head| head > 0) else {
            return Indices::default();
        };
        let mut same = Indices::default();
        for limit in (1..=19).map(|digits| 10u64.pow(digits)) {
            let of_that_length = if limit == 10 { 0..limit } else { limit / 10..limit };
            let own = |index| head.saturating_mul(limit).saturating_add(index);
            for range in indices.shared_with(&of_that_length.into()).ranges() {
                same.insert(own(range.start)..own(range.end));
            }
        }
        same
    }
}

/// Ordered by root, then by index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed {
    pub root: Root,
    pub index: u64,
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.root, self.index)
    }
}

/// A set of indices, written with both ends included as `0..999,2000..2999`, or as `none`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indices(RangeSet<u64>);

impl Indices {
    pub fn insert(&mut self, range: Range<u64>) {
        if !range.is_empty() {
            self.0.insert(range);
        }
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    #[must_use]
    pub fn count(&self) -> u64 {
        self.ranges().map(|range| range.end - range.start).sum()
    }

    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[must_use]
    pub fn contains(&self, index: u64) -> bool {
        self.0.contains(&index)
    }

    #[must_use]
    pub fn shared_with(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }

    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().flat_map(|range| other.0.gaps(range)).collect())
    }

    /// Reads what `Display` writes.
    #[must_use]
    pub fn parse(text: &str) -> Option<Self> {
        let range = |text: &str| {
            let (first, last) = text.trim().split_once("..")?;
            let range = first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?;
            (!range.is_empty()).then_some(range)
        };
        match text {
            "none" => Some(Self::default()),
            _ => text.split(',').map(range).collect::<Option<_>>().map(Self),
        }
    }
}

impl From<Range<u64>> for Indices {
    fn from(range: Range<u64>) -> Self {
        let mut indices = Self::default();
        indices.insert(range);
        indices
    }
}

impl fmt::Display for Indices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges: Vec<_> =
            self.ranges().map(|range| format!("{}..{}", range.start, range.end - 1)).collect();
        if ranges.is_empty() { f.write_str("none") } else { f.write_str(&ranges.join(",")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn root(text: &str) -> Root {
        text.parse().unwrap()
    }

    #[test]
    fn a_root_is_text_that_a_table_keeps() {
        for text in ["k_test", "my root", "a#b=\"c\"", "Gödel", "7"] {
            assert_eq!(root(text).to_string(), text);
        }
        for (texts, error) in [
            (&["", " a", "a "][..], RootError::Blank),
            (&["a\tb", "a\n", "a\u{2028}b", "\x1b[2J"], RootError::Control),
            (&["=1+1"], RootError::Marker('=')),
            (&["#a"], RootError::Marker('#')),
            (&["\"a\""], RootError::Marker('"')),
        ] {
            assert!(texts.iter().all(|text| text.parse::<Root>() == Err(error)), "{texts:?}");
        }
    }

    #[test]
    fn a_drawn_root_is_all_letters() {
        assert_eq!(Root::drawn(2 + 51 * 52), root("k_cZaaaaaaaaaa"));
    }

    #[test]
    fn roots_share_exactly_the_seeds_that_read_the_same() {
        let shared = |other: &str| root("a").indices_of(&root(other), &(5..102).into()).to_string();
        assert_eq!(shared("a"), "5..101");
        assert_eq!(shared("a12"), "125..129,1210..1299,12100..12101");
        for other in ["b", "a0", "a01", "a+1", "a1x", "a9999999999999999999"] {
            assert_eq!(shared(other), "none", "{other}");
        }
    }

    #[test]
    fn indices_are_read_as_they_are_written() {
        for (text, count) in [("none", 0), ("7..7", 1), ("0..9,20..29", 20)] {
            let indices = Indices::parse(text).unwrap();
            assert_eq!((indices.to_string().as_str(), indices.count()), (text, count));
        }
        for text in ["", "7", "9..3", "0..9,", "0..18446744073709551615"] {
            assert_eq!(Indices::parse(text), None, "{text}");
        }
    }
}
