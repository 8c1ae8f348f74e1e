//! Whether two censuses can be added up.

use super::{Census, Root};

impl Census {
    /// Why the two cannot be added up, if they have other settings or share a soup.
    #[must_use]
    pub fn conflict(&self, other: &Self) -> Option<String> {
        let settings = self.settings.difference(&other.settings);
        settings.or_else(|| overlap(self, other)).or_else(|| overlap(other, self))
    }
}

/// Soups of `one` that `other` has too, under the same root or a longer one.
fn overlap(one: &Census, other: &Census) -> Option<String> {
    let describe = |root: &Root, alias: &Root, shared| {
        let alias =
            if alias == root { String::new() } else { format!(", whose seeds {alias} gives too") };
        format!("they overlap in soups {shared} of root {root}{alias}")
    };
    one.roots.iter().find_map(|(root, soups)| {
        other.roots.iter().find_map(|(alias, theirs)| {
            let shared = root.indices_of(alias, &theirs.done).shared_with(&soups.done);
            (!shared.is_empty()).then(|| describe(root, alias, shared))
        })
    })
}
