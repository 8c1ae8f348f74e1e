//! The rules that people know by name.

/// Names are in lower case, without spaces or punctuation.
const NAMES: [(&[&str], &str); 32] = [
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

/// The B/S form of a rule's name, in any case and with any spacing.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let plain = name.to_lowercase().replace([' ', '-', '_', '&', '\'', '’'], "");
    NAMES.iter().find(|(names, _)| names.contains(&plain.as_str())).map(|(_, notation)| *notation)
}
