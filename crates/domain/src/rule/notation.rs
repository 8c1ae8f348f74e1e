//! Birth and survival, as in `B3/S23`, `B2/S34H` and `B2-a/S12`.

use std::collections::BTreeSet;
use std::fmt;

use super::neighbourhood::Neighbourhood;
use super::{CENTRE, NEIGHBOURHOODS, Rule, hensel, map};

/// How a rule was written, and so how it is written again.
#[derive(Clone, Copy, Debug)]
pub enum Notation {
    BirthSurvival(Neighbourhood),
    Map(Neighbourhood),
}

impl Default for Notation {
    fn default() -> Self {
        Self::BirthSurvival(Neighbourhood::Moore)
    }
}

/// The arrangements of neighbours that one half of a rule lists.
type Arrangements = BTreeSet<usize>;

/// Reads lower-case text without spaces, or says what is wrong with it.
pub fn parse(text: &str) -> Result<Rule, String> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(text), _) => (text, Neighbourhood::Hexagonal),
        (_, Some(text)) => (text, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let (birth, survival) = halves(text).ok_or("it needs one B part and one S part")?;
    let (birth, survival) = (listed(birth, neighbourhood)?, listed(survival, neighbourhood)?);
    let rule = Rule::from_fn(|index| {
        let half = if index & CENTRE == 0 { &birth } else { &survival };
        half.contains(&(index & neighbourhood.mask()))
    });
    Ok(Rule { notation: Notation::BirthSurvival(neighbourhood), ..rule })
}

/// Birth and survival, without their letters. Bare digits put survival first.
fn halves(text: &str) -> Option<(&str, &str)> {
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

/// Reads counts, each with its letters. A repeated count gives the union.
fn listed(half: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, String> {
    let (mut listed, mut rest) = (Arrangements::new(), half);
    let most = neighbourhood.mask().count_ones();
    while let Some(first) = rest.chars().next() {
        let count = first.to_digit(10).filter(|&count| count <= most);
        let count = count.ok_or_else(|| format!("{first:?} is not a count from 0 to {most}"))?;
        let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
        let (letters, negated) = match &rest[1..end] {
            "" => ("", true),
            "-" => return Err("a minus sign needs letters after it".into()),
            letters => letters.strip_prefix('-').map_or((letters, false), |rest| (rest, true)),
        };
        let known = letters_of(arrangements(count, neighbourhood), neighbourhood);
        if let Some(wrong) = letters.chars().find(|&letter| !known.contains(letter)) {
            return Err(format!("the count {count} cannot take {wrong:?}"));
        }
        let named = |&it: &usize| hensel::letter(it).is_some_and(|it| letters.contains(it));
        listed.extend(arrangements(count, neighbourhood).filter(|it| named(it) != negated));
        rest = &rest[end..];
    }
    Ok(listed)
}

fn arrangements(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = usize> {
    let mask = neighbourhood.mask();
    (0..NEIGHBOURHOODS).filter(move |it| it & !mask == 0 && it.count_ones() == count)
}

/// In alphabetical order. Only the Moore neighbourhood has letters.
fn letters_of(arrangements: impl Iterator<Item = usize>, neighbourhood: Neighbourhood) -> String {
    let lettered = arrangements.filter(|_| neighbourhood == Neighbourhood::Moore);
    lettered.filter_map(hensel::letter).collect::<BTreeSet<_>>().into_iter().collect()
}

/// One half of the canonical form, unless a letter's arrangements do not all act alike.
fn half(rule: &Rule, centre: usize, neighbourhood: Neighbourhood) -> Option<String> {
    let count_with_letters = |count| {
        let (live, dead): (Vec<_>, Vec<_>) =
            arrangements(count, neighbourhood).partition(|it| rule.lives(it | centre));
        if live.is_empty() {
            return Some(String::new());
        }
        let [live, dead] = [live, dead].map(|it| letters_of(it.into_iter(), neighbourhood));
        match dead.len() {
            _ if live.chars().any(|letter| dead.contains(letter)) => None,
            0 => Some(count.to_string()),
            length if length + 1 < live.len() => Some(format!("{count}-{dead}")),
            _ => Some(format!("{count}{live}")),
        }
    };
    (0..=8).map(count_with_letters).collect()
}

/// The canonical form, which is also Golly's.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Notation::BirthSurvival(neighbourhood) | Notation::Map(neighbourhood)) = self.notation;
        if let Notation::BirthSurvival(_) = self.notation
            && let Some(birth) = half(self, 0, neighbourhood)
            && let Some(survival) = half(self, CENTRE, neighbourhood)
        {
            write!(f, "B{birth}/S{survival}{}", neighbourhood.suffix())
        } else {
            write!(f, "MAP{}", map::data(self, neighbourhood))
        }
    }
}
