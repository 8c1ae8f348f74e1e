//! Which soups two censuses share, and so whether they can be added up.

use std::borrow::Borrow;
use std::ops::Bound::{Excluded, Included};

use super::{Census, Coverage, Indices, Root};

/// Soups, by their roots.
pub type Soups = Vec<(Root, Indices)>;

impl Census {
    /// Why the two cannot be added up, if they have other settings or share a soup.
    #[must_use]
    pub fn conflict(&self, other: &Self) -> Option<String> {
        let (few, many) =
            if self.roots.len() < other.roots.len() { (self, other) } else { (other, self) };
        self.settings.difference(&other.settings).or_else(|| {
            few.roots.iter().find_map(|own| {
                let text: &str = own.0.borrow();
                // A colon is the character after the digits.
                let (first, end) = (format!("{text}1"), format!("{text}:"));
                let longer = many.roots.range::<_, str>((Included(&*first), Excluded(&*end)));
                let mut longer = many.roots.get_key_value(text).into_iter().chain(longer);
                let shorter = many.roots_before(text).find_map(|theirs| overlap(theirs, own));
                shorter.or_else(|| longer.find_map(|theirs| overlap(own, theirs)))
            })
        })
    }

    /// Its soups that the other has not searched.
    #[must_use]
    pub fn soups_beyond(&self, other: &Self) -> Soups {
        self.soups_by(|root, soups| {
            other.roots.get(root).map_or(soups.done.clone(), |kept| soups.done.without(&kept.done))
        })
    }

    /// Some of the soups of each root, without the roots that have none.
    pub fn soups_by(&self, choose: impl Fn(&Root, &Coverage) -> Indices) -> Soups {
        let chosen = self.roots.iter().map(|(root, soups)| (root.clone(), choose(root, soups)));
        chosen.filter(|(_, indices)| !indices.is_empty()).collect()
    }
}

/// Soups of a root that the same root or a longer one has too.
fn overlap(
    (root, soups): (&Root, &Coverage),
    (alias, theirs): (&Root, &Coverage),
) -> Option<String> {
    let shared = root.indices_of(alias, &theirs.done).shared_with(&soups.done);
    let alias =
        if alias == root { String::new() } else { format!(", whose seeds {alias} gives too") };
    (!shared.is_empty()).then(|| format!("they overlap in soups {shared} of root {root}{alias}"))
}
