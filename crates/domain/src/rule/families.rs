//! The members of wider families that have just two states and the nearest neighbours.

/// The birth and survival of such a rule, from lower-case text without spaces.
pub fn narrowed(text: &str) -> Option<String> {
    generations(text).or_else(|| larger_than_life(text))
}

/// As in `23/3/2`, `B2/S34/C2H` and `g2b3s23`.
fn generations(text: &str) -> Option<String> {
    if let Some(rule) = text.strip_prefix("g2b") {
        return Some(format!("b{rule}"));
    }
    let (rule, states) = text.rsplit_once(['/', '_'])?;
    let neighbourhood = states.trim_start_matches(['c', 'g']).strip_prefix('2')?;
    (rule.contains(['/', '_']) && matches!(neighbourhood, "" | "h" | "v"))
        .then(|| format!("{rule}{neighbourhood}"))
}

/// As in `R1,C0,M1,S3..4,B3..3,NM`, where `M1` counts a live cell among its own neighbours.
fn larger_than_life(text: &str) -> Option<String> {
    let fields: Vec<_> = text.split(',').collect();
    let ["r1", "c0" | "c1" | "c2", middle @ ("m0" | "m1"), survival, birth, neighbourhood] =
        fields[..]
    else {
        return None;
    };
    let (neighbours, suffix) = match neighbourhood {
        "nm" => (8, ""),
        "nn" => (4, "v"),
        _ => return None,
    };
    let counts = |range: &str, own: u8| {
        let (least, most) = range.split_once("..")?;
        let range = least.parse::<u8>().ok()?..=most.parse().ok()?;
        let counts = (0..=neighbours).filter(|count| range.contains(&(count + own)));
        Some(counts.map(|count| char::from(b'0' + count)).collect::<String>())
    };
    let birth = counts(birth.strip_prefix('b')?, 0)?;
    let survival = counts(survival.strip_prefix('s')?, u8::from(middle == "m1"))?;
    Some(format!("b{birth}/s{survival}{suffix}"))
}
