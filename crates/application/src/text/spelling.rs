//! Guessing what a mistyped word was meant to be.

const MAX_SUGGESTIONS: usize = 3;

/// The few `names` that are close to `word`, or that contain it, closest first.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let word = word.to_lowercase();
    let tolerance = (word.chars().count() / 3).max(1);
    let mut close: Vec<_> = names
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, name), name))
        .filter(|(distance, name)| *distance <= tolerance || word.len() > 2 && name.contains(&word))
        .collect();
    close.sort_unstable();
    close.into_iter().take(MAX_SUGGESTIONS).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(word: &str, expected: &[&str]) {
        assert_eq!(nearest(word, ["acorn", "glider", "gosper-glider-gun", "run"]), expected);
    }

    #[test]
    fn slips_and_capitals_are_forgiven() {
        check("gldier", &["glider"]);
        check("ACORN", &["acorn"]);
        check("rnu", &["run"]);
    }

    #[test]
    fn part_of_a_name_finds_it() {
        check("gosper", &["gosper-glider-gun"]);
        check("glide", &["glider", "gosper-glider-gun"]);
    }

    #[test]
    fn an_unrelated_word_finds_nothing() {
        check("spreadsheet", &[]);
        check("r", &[]);
    }
}
