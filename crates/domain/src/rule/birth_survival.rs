//! Birth and survival, as in `B3/S23`, `B2/S34H` and `B2-a/S12`.

use std::collections::BTreeSet;

use super::hensel;
use super::neighbourhood::{CENTRE, NEIGHBOURHOODS, Neighbourhood};

/// The canonical counts and letters.
pub struct Halves {
    pub birth: String,
    pub survival: String,
}

/// For each arrangement of neighbours, whether one half of a rule lists it.
type Arrangements = [bool; NEIGHBOURHOODS];

/// Reads lower-case text without spaces, or says what is wrong with it.
pub fn parse(text: &str) -> Result<(impl Fn(usize) -> bool, Neighbourhood), String> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(text), _) => (text, Neighbourhood::Hexagonal),
        (_, Some(text)) => (text, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let (birth, survival) = halves(text).ok_or("it needs one B part and one S part")?;
    let (birth, survival) = (listed(birth, neighbourhood)?, listed(survival, neighbourhood)?);
    let lives = move |index: usize| {
        let half = if index & CENTRE == 0 { &birth } else { &survival };
        half[index & neighbourhood.mask()]
    };
    Ok((lives, neighbourhood))
}

/// Birth and survival, without their letters. Bare digits put survival first.
pub fn halves(text: &str) -> Option<(&str, &str)> {
    let second_letter = text.rfind(['b', 's']).filter(|&at| at > 0);
    let (first, second) = match (text.split_once(['/', '_']), second_letter) {
        (Some(halves), _) => halves,
        (None, Some(at)) => text.split_at(at),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);
    [birth, survival].iter().all(|half| !half.contains(['b', 's'])).then_some((birth, survival))
}

/// Reads counts, each with its letters. Programs disagree about a count that comes twice, unless it
/// is bare both times or lists letters both times.
fn listed(half: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, String> {
    let (mut listed, mut rest) = ([false; NEIGHBOURHOODS], half);
    let (most, mut forms) = (neighbourhood.mask().count_ones(), [None; 9]);
    while let Some(first) = rest.chars().next() {
        let count = first.to_digit(10).filter(|&count| count <= most);
        let count = count.ok_or_else(|| format!("{first:?} is not a count from 0 to {most}"))?;
        let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
        let (letters, negated) = match &rest[1..end] {
            "" => ("", true),
            "-" => return Err("a minus sign needs letters after it".into()),
            letters => letters.strip_prefix('-').map_or((letters, false), |rest| (rest, true)),
        };
        let form = (negated, if negated { letters } else { "" });
        if forms[count as usize].replace(form).is_some_and(|earlier| earlier != form) {
            return Err(format!(
                "the count {count} comes twice, which programs read in different ways; write it once"
            ));
        }
        let known = || letters_of(arrangements(count, neighbourhood), neighbourhood);
        if let Some(wrong) = letters.chars().find(|&letter| !known().contains(letter)) {
            return Err(format!("the count {count} cannot take {wrong:?}"));
        }
        for arrangement in arrangements(count, neighbourhood) {
            let is_its = |letter| hensel::letter(arrangement, neighbourhood) == Some(letter);
            listed[arrangement] |= letters.chars().any(is_its) != negated;
        }
        rest = &rest[end..];
    }
    Ok(listed)
}

fn arrangements(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = usize> {
    let mask = neighbourhood.mask();
    (0..NEIGHBOURHOODS).filter(move |it| it & !mask == 0 && it.count_ones() == count)
}

/// In alphabetical order.
fn letters_of(arrangements: impl Iterator<Item = usize>, neighbourhood: Neighbourhood) -> String {
    let letters = arrangements.filter_map(|it| hensel::letter(it, neighbourhood));
    letters.collect::<BTreeSet<_>>().into_iter().collect()
}

/// One half of the canonical form, unless a letter's arrangements do not all act alike.
fn half(
    lives: &dyn Fn(usize) -> bool,
    centre: usize,
    neighbourhood: Neighbourhood,
) -> Option<String> {
    let count_with_letters = |count| {
        let (live, dead): (Vec<_>, Vec<_>) =
            arrangements(count, neighbourhood).partition(|it| lives(it | centre));
        if live.is_empty() {
            return Some(String::new());
        }
        let is_whole = dead.is_empty();
        let [live, dead] = [live, dead].map(|it| letters_of(it.into_iter(), neighbourhood));
        match dead.len() {
            _ if live.chars().any(|letter| dead.contains(letter)) => None,
            0 => is_whole.then(|| count.to_string()),
            length if length + 1 < live.len() => Some(format!("{count}-{dead}")),
            _ => Some(format!("{count}{live}")),
        }
    };
    (0..=8).map(count_with_letters).collect()
}

pub fn halves_of(lives: &dyn Fn(usize) -> bool, neighbourhood: Neighbourhood) -> Option<Halves> {
    let birth = half(lives, 0, neighbourhood)?;
    Some(Halves { birth, survival: half(lives, CENTRE, neighbourhood)? })
}
