//! The names that Catagolue and lifelib give to range rules.
//!
//! Larger than Life is `r5b34t45s34t58`, and any other totalistic rule is `r2b0000c0s0000b1z`. A
//! prefix such as `g4` gives more states. In files they are `2,5,7,6,11/4` and `2,0000c0,0000b1z`.

/// The same rule in Golly's notation, if lower-case text without spaces is such a name.
pub fn respelled(text: &str) -> Option<String> {
    let (states, fields): (_, Vec<_>) = if text.contains(',') {
        let (fields, states) = text.split_once('/').unwrap_or((text, "0"));
        (states, fields.split(',').collect())
    } else {
        let (states, rest) = text.split_once('r')?;
        let (range, rest) = rest.split_once('b')?;
        let (birth, survival) = rest.split_once('s')?;
        let fields = [range].into_iter().chain(birth.split('t')).chain(survival.split('t'));
        (if states.is_empty() { "0" } else { states.strip_prefix('g')? }, fields.collect())
    };
    let (states, range) = (states.parse::<u16>().ok()?, fields[0].parse::<u16>().ok()?);
    match fields[1..] {
        [b1, b2, s1, s2] if fields.iter().all(|it| it.parse::<u32>().is_ok()) => {
            Some(format!("R{range},C{states},M1,S{s1}..{s2},B{b1}..{b2},NM"))
        }
        [birth, survival] => {
            let (survival, zero) =
                survival.strip_suffix('z').map_or((survival, ""), |it| (it, "0,"));
            let (birth, survival) = (counts(birth, range)?, counts(survival, range)?);
            Some(format!("R{range},C{states},S{zero}{survival},B{birth}"))
        }
        _ => None,
    }
}

/// Bit k of a hexadecimal number, from the lowest, stands for k + 1 neighbours.
fn counts(number: &str, range: u16) -> Option<String> {
    let digits = super::shapes::hex_digits(number)?;
    let is_whole = digits.len() == usize::from(range) * (usize::from(range) + 1);
    let bits = digits.iter().rev().flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1));
    let counts =
        (1..).zip(bits).filter(|&(_, bit)| bit == 1).map(|(count, _): (u32, _)| count.to_string());
    is_whole.then(|| counts.collect::<Vec<_>>().join(","))
}
