//! The rules that people know by name.

/// A name and a rule a line, after the credit.
const COMMUNITY: &str = include_str!("names.tsv");

/// The names that no rule file can take over, in their [`plain`] form.
const RESERVED: [(&[&str], &str); 32] = [
    (&["life", "conway", "conwaylife", "conwayslife", "gameoflife", "conwaysgameoflife"], "B3/S23"),
    (&["2x2"], "B36/S125"),
    (&["34life"], "B34/S34"),
    (&["amoeba"], "B357/S1358"),
    (&["anneal"], "B4678/S35678"),
    (&["antilife"], "B0123478/S01234678"),
    (&["assimilation"], "B345/S4567"),
    (&["coagulations"], "B378/S235678"),
    (&["coral"], "B3/S45678"),
    (&["dayandnight", "daynight"], "B3678/S34678"),
    (&["diamoeba"], "B35678/S5678"),
    (&["drylife"], "B37/S23"),
    (&["eightlife"], "B3/S238"),
    (&["fredkin"], "B1357/S02468"),
    (&["gnarl"], "B1/S1"),
    (&["highlife"], "B36/S23"),
    (&["honeylife"], "B38/S238"),
    (&["justfriends"], "B2-a/S12"),
    (&["lifewithoutdeath", "flakes"], "B3/S012345678"),
    (&["livefreeordie"], "B2/S0"),
    (&["longlife"], "B345/S5"),
    (&["maze"], "B3/S12345"),
    (&["mazectric"], "B3/S1234"),
    (&["morley", "move"], "B368/S245"),
    (&["pedestrianlife"], "B38/S23"),
    (&["pseudolife"], "B357/S238"),
    (&["replicator"], "B1357/S1357"),
    (&["seeds"], "B2/S"),
    (&["serviettes", "persianrug"], "B234/S"),
    (&["stains"], "B3678/S235678"),
    (&["tlife"], "B3/S2-i34q"),
    (&["walledcities"], "B45678/S2345"),
];

/// A name in lower case, without spaces or punctuation.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace(|it: char| it.is_whitespace() || "-_&'’".contains(it), "")
}

pub fn reserved(name: &str) -> Option<&'static str> {
    let plain = plain(name);
    RESERVED.iter().find(|(names, _)| names.contains(&plain.as_str())).map(|(_, rule)| *rule)
}

/// The rule that the community means by a name.
pub fn known(name: &str) -> Option<&'static str> {
    let wanted = plain(name);
    reserved(name).or_else(|| community().find(|(name, _)| plain(name) == wanted).map(|it| it.1))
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
    COMMUNITY.lines().filter_map(|line| line.split_once('\t'))
}
