//! From a name that a person typed to the object.

/// Whether two names differ only in capitals, apostrophes, spaces and hyphens.
#[must_use]
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.trim().chars().filter(|letter| !matches!(letter, '\'' | '’' | ' ' | '-'));
        kept.map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Each common name whose apgcode holds the object's cells, with that code.
pub fn named_codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t'));
    rows.filter(|(code, _)| code.starts_with('x')).map(|(code, name)| (name, code))
}

/// The apgcode of the object with this [common name](crate::common_name).
#[must_use]
pub fn code_named(name: &str) -> Option<&'static str> {
    named_codes().find(|(known, _)| is_same_name(known, name)).map(|(_, code)| code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_it_is_typed() {
        for name in ["long boat", "long-boat", " Long Boat", "longboat"] {
            assert_eq!(code_named(name), Some("xs7_25ac"));
        }
        assert_eq!(code_named("koks galaxy"), code_named("Kok's-galaxy"));
        assert_eq!(code_named("long boats"), None);
    }

    #[test]
    fn no_two_objects_share_a_name() {
        assert!(named_codes().all(|(name, code)| code_named(name) == Some(code)));
    }
}
