//! The spelling of each of `MCell`'s families, in lower case and without spaces.

use std::ops::RangeInclusive;

use super::{Cyclic, Summed};
use crate::printable::excerpt;
use crate::rule::generations::decayed;

const MIDDLE: usize = 4;

fn number(text: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
    text.parse().ok().filter(|it| range.contains(it)).ok_or_else(|| {
        format!("{:?} is not a number from {} to {}", excerpt(text), range.start(), range.end())
    })
}

fn byte(text: &str, range: RangeInclusive<u8>) -> Result<u8, String> {
    number(text, (*range.start()).into()..=(*range.end()).into()).map(|it| it.to_le_bytes()[0])
}

fn numbers(list: &str) -> Result<Vec<i64>, String> {
    list.split(';').filter(|it| !it.is_empty()).map(|it| number(it, -9999..=9999)).collect()
}

/// Gives `take` each part of a rule, as the first of the keys that it starts with and the rest.
fn each_part<'a>(
    text: &'a str,
    keys: &[&'static str],
    mut take: impl FnMut(&'static str, &'a str) -> Result<(), String>,
) -> Result<(), String> {
    text.split([',', '/']).filter(|it| !it.is_empty()).try_for_each(|part| {
        let known = keys.iter().find_map(|&key| Some((key, part.strip_prefix(key)?)));
        let (key, value) = known.ok_or_else(|| format!("it has no part {:?}", excerpt(part)))?;
        take(key, value)
    })
}

/// Below 3, a count of states means two.
fn decaying(
    states: u8,
    weight: impl Fn(usize, u8) -> i64,
    lives: impl Fn(usize, i64) -> bool,
) -> Result<Summed, String> {
    let last_state = states.max(2) - 1;
    let result = |state: u8, sum| decayed(state, state < 2 && lives(state.into(), sum), last_state);
    Summed::new(usize::from(last_state) + 1, weight, result)
}

/// `46789` lists the totals of nine cells that give a live one.
pub fn vote(text: &str) -> Result<Summed, String> {
    let totals = text.matches(|it| !",/".contains(it)).map(|digit| number(digit, 0..=9));
    let totals = totals.collect::<Result<Vec<_>, _>>()?;
    decaying(2, |_, state| state.into(), |_, sum| totals.contains(&sum))
}

/// As in `nw2,nn1,ne2,ww1,me0,ee1,sw2,ss1,se2,hi5,rs3,rs4,rb3`.
pub fn weighted_life(text: &str) -> Result<Summed, String> {
    const KEYS: [&str; 12] =
        ["nw", "nn", "ne", "ww", "me", "ee", "sw", "ss", "se", "rb", "rs", "hi"];
    let (mut weights, mut sums, mut states) = ([1, 1, 1, 1, 0, 1, 1, 1, 1], [vec![], vec![]], 2);
    each_part(text, &KEYS, |key, value| {
        match KEYS.iter().position(|&it| it == key) {
            Some(place @ ..9) => weights[place] = number(value, -256..=256)?,
            Some(half @ ..11) => sums[half - 9].push(number(value, 0..=9999)?),
            _ => states = byte(value, 0..=255)?,
        }
        Ok(())
    })?;
    sums[0].retain(|&sum| sum != 0);
    let weight = |place: usize, state| weights[place] * i64::from(state == 1);
    decaying(states, weight, |state, sum| sums[state].contains(&sum.max(0)))
}

/// As in `weightedgen,c4,sw0;2;1;0,pw1;1;1;1;1;1;1;1,rs5;6,rb4`.
pub fn weighted_generations(text: &str) -> Result<Summed, String> {
    let (mut of_states, mut of_places, mut sums, mut states) =
        (vec![], vec![1; 8], [vec![], vec![]], 2);
    each_part(text, &["weightedgen", "c", "sw", "pw", "rb", "rs"], |key, value| {
        match key {
            "c" => states = byte(value, 0..=16)?,
            "sw" => of_states = numbers(value)?,
            "pw" => of_places = numbers(value)?,
            _ => sums[usize::from(key == "rs")].extend(numbers(value)?),
        }
        Ok(())
    })?;
    if of_places.len() != 8 || of_states.len() < states.max(2).into() {
        return Err("PW takes eight weights, and SW one for each state".into());
    }
    of_places.insert(MIDDLE, 0);
    let weight = |place: usize, state: u8| of_places[place] * of_states[usize::from(state)];
    decaying(states, weight, |state, sum| sums[state].contains(&sum))
}

/// Three flags, and then for each state what it becomes at the counts from 0 to 9.
pub fn rules_table(text: &str) -> Result<Summed, String> {
    let entries = text.split(',').map(|it| byte(it, 0..=255)).collect::<Result<Vec<_>, _>>()?;
    let [shape, middle, odd_states, _, table @ ..] = &entries[..] else {
        return Err("it takes three flags and then a table".into());
    };
    let table = [&[0], table].concat();
    let highest = table.iter().copied().map(usize::from).fold(table.len().div_ceil(10), usize::max);
    let weight = |place: usize, state: u8| {
        let is_seen = if place == MIDDLE { *middle == 1 } else { *shape != 2 || place % 2 == 1 };
        i64::from(is_seen && (state == 1 || *odd_states == 1 && state % 2 == 1))
    };
    let result = |state: u8, sum| {
        usize::try_from(10 * i64::from(state) + sum)
            .ok()
            .and_then(|it| table.get(it).copied())
            .unwrap_or(0)
    };
    Summed::new(highest.min(255) + 1, weight, result)
}

/// As in `c4,nn,s16a,baabab11a`, with a letter for each arrangement of neighbours.
pub fn general_binary(text: &str) -> Result<Summed, String> {
    const CLOCKWISE: [[i64; 9]; 2] =
        [[128, 1, 2, 64, 0, 4, 32, 16, 8], [0, 1, 0, 8, 0, 2, 0, 4, 0]];
    let (mut weights, mut halves, mut states) = (CLOCKWISE[0], [vec![], vec![]], 2);
    each_part(text, &["c", "nm", "nn", "b", "s"], |key, value| {
        match key {
            "c" => states = byte(value, 0..=255)?,
            "nm" | "nn" => weights = CLOCKWISE[usize::from(key == "nn")],
            _ => halves[usize::from(key == "s")] = chosen(value)?,
        }
        Ok(())
    })?;
    let weight = |place: usize, state| weights[place] * i64::from(state == 1);
    decaying(states, weight, |state, sum| halves[state].contains(&sum))
}

/// The places of the letters `b`, among runs of `a` and `b`.
fn chosen(runs: &str) -> Result<Vec<i64>, String> {
    let (mut places, mut start) = (Vec::new(), 0);
    for run in runs.split_inclusive(['a', 'b']) {
        let count = run.strip_suffix(['a', 'b']).ok_or("each run ends with a or b")?;
        let end = start + if count.is_empty() { 1 } else { number(count, 1..=256)? };
        places.extend((start..end.min(256)).filter(|_| run.ends_with('b')));
        start = end;
    }
    Ok(places)
}

/// The count of states, and then the next state for each value of the middle cell and of those to its
/// north, east, south and west, read as one number.
pub fn neumann_binary(text: &str) -> Result<Summed, String> {
    let fault = "it takes a 2 and 32 digits, or a 3 and 243";
    let (base, digits) = text.split_at_checked(1).ok_or(fault)?;
    let base = byte(base, 2..=3)?;
    let table =
        digits.matches(|_| true).map(|it| byte(it, 0..=base - 1)).collect::<Result<Vec<_>, _>>()?;
    if table.len() != usize::from(base).pow(5) {
        return Err(fault.into());
    }
    let powers = [None, Some(3), None, Some(0), Some(4), Some(2), None, Some(1), None];
    let weight = |place: usize, state| {
        powers[place].map_or(0, |it| i64::from(base).pow(it) * i64::from(state))
    };
    let result = |_, sum| usize::try_from(sum).map_or(0, |it: usize| table[it]);
    let mut rule = Summed::new(base.into(), weight, result)?;
    rule.mirrors_the_middle = true;
    Ok(rule)
}

/// As in `r2/t5/c3/nn/gh`.
pub fn cyclic(text: &str) -> Result<Cyclic, String> {
    let mut rule =
        Cyclic { range: 1, threshold: 3, states: 3, is_diamond: false, always_ages: false };
    each_part(text, &["r", "t", "c", "nm", "nn", "gh"], |key, value| {
        match key {
            "r" => rule.range = byte(value, 1..=10)?.into(),
            "t" => rule.threshold = number(value, 1..=440)?.try_into().unwrap_or(u16::MAX),
            "c" => rule.states = byte(value, 2..=255)?,
            "gh" => rule.always_ages = true,
            _ => rule.is_diamond = key == "nn",
        }
        Ok(())
    })?;
    Ok(rule)
}
