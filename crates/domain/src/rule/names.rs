//! The rules that people know by name.

/// A name and a rule a line, after the credit.
const COMMUNITY: &str = include_str!("names.tsv");

const FURTHER: [(&str, &str); 2] = [("ConwayLife", "B3/S23"), ("Game of Life", "B3/S23")];

/// A name in lower case, without the spaces and punctuation between its words.
pub fn plain(name: &str) -> String {
    let words = name.trim_end_matches('-');
    let is_gap = |it: char| it.is_whitespace() || "-_&'’".contains(it);
    words.to_lowercase().replace(is_gap, "") + &name[words.len()..]
}

/// The rule that the community means by a name. A closer spelling wins, and one that is as close
/// to two rules means neither.
pub fn known(name: &str) -> Option<&'static str> {
    let spellings: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, plain];
    let matches = spellings.into_iter().map(|spelled| {
        let wanted = spelled(name);
        community().filter(|(name, _)| spelled(name) == wanted).map(|(_, rule)| rule).collect()
    });
    let rules: Vec<_> = matches.into_iter().find(|rules: &Vec<_>| !rules.is_empty())?;
    rules.iter().all(|rule| *rule == rules[0]).then_some(rules[0])
}

/// The name, of the community's or of `others`, of which this is most likely a misspelling.
pub fn suggestion(name: &str, others: &[&'static str]) -> Option<&'static str> {
    let wanted = Some(plain(name)).filter(|name| name.len() < 64)?;
    let names = others.iter().copied().chain(community().map(|(name, _)| name));
    let distances = names.map(|name| (strsim::damerau_levenshtein(&plain(name), &wanted), name));
    let (distance, nearest) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= (wanted.len() / 4).min(3)).then_some(nearest)
}

fn community() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMUNITY.lines().filter_map(|line| line.split_once('\t')).chain(FURTHER)
}
