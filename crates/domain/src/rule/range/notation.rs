//! The three ways to write a range rule: `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's
//! `5,34,45,34,58`, and HROT's `R2,C3,S2,5-7,B3,9,NN`.

use std::ops::RangeInclusive;

use super::shapes::{Shape, hex_digits};
use super::{RangeRule, Sums};

const LAYOUT: &str = "its parts are R, C, S, B and N, in that order";

/// Whether text without spaces is meant as a range rule.
pub fn looks_like_one(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or_default();
    text.contains(',') && first.trim_start_matches(['r', 'R']).parse::<u64>().is_ok()
}

/// Reads text without spaces, or says what is wrong with it.
pub fn parse(text: &str) -> Result<RangeRule, String> {
    let text = text.to_uppercase();
    let Some(text) = text.strip_prefix('R') else {
        let [range, b1, b2, s1, s2] = text.split(',').collect::<Vec<_>>()[..] else {
            return Err(
                "it needs five numbers: the range, two for birth and two for survival".into()
            );
        };
        return parse(&format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"));
    };
    let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, birth) = text.split_once(",B").ok_or(LAYOUT)?;
    let (text, survival) = text.split_once(",S").ok_or(LAYOUT)?;
    let (range, states) = text.split_once(",C").ok_or(LAYOUT)?;
    let (states, middle) = match states.split_once(",M") {
        Some((states, middle @ ("0" | "1"))) => (states, Some(middle == "1")),
        Some(_) => return Err("M is 0 or 1".into()),
        None => (states, None),
    };
    let (range, states) = (number(range)?, number(states)?.max(2) as usize);
    if states > 256 {
        return Err("a rule has at most 256 states".into());
    }
    // State weights stand before a final letter for the lattice. Stored files have them after it too.
    let (shape, state_weights, neighbourhood) = match neighbourhood.split_once(',') {
        Some((shape, weights)) if shape.starts_with('W') => {
            let [bare_shape, bare_weights] =
                [shape, weights].map(|it| it.trim_end_matches(['H', 'L']));
            let letter = [&shape[bare_shape.len()..], &weights[bare_weights.len()..]].concat();
            let canonical = format!("{bare_shape},{bare_weights}{letter}");
            (format!("{bare_shape}{letter}"), Some(bare_weights), canonical)
        }
        _ => (neighbourhood.to_owned(), None, neighbourhood.to_owned()),
    };
    let (birth, survival) = (ranges(birth)?, ranges(survival)?);
    let mut rule = RangeRule {
        text: String::new(),
        shape: Shape::parse(&shape, range, middle == Some(true))?,
        state_weights: weights_of(state_weights, states)?,
        birth: Sums::new(birth.clone()),
        survival: Sums::new(survival.clone()),
    };
    check(&rule, birth.iter().chain(&survival))?;
    let start = format!("R{range},C{}", if states == 2 { 0 } else { states });
    rule.text = match (middle, rule.survival.ranges(), rule.birth.ranges()) {
        (Some(middle), [s], [b]) => {
            format!(
                "{start},M{},S{}..{},B{}..{},N{neighbourhood}",
                u8::from(middle),
                s.start(),
                s.end(),
                b.start(),
                b.end()
            )
        }
        (Some(_), ..) => return Err("with M, birth and survival are one range each".into()),
        (_, s, b) if neighbourhood == "M" => format!("{start},S{},B{}", listed(s), listed(b)),
        (_, s, b) => format!("{start},S{},B{},N{neighbourhood}", listed(s), listed(b)),
    };
    Ok(rule)
}

fn number(text: &str) -> Result<u32, String> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse()
        .ok()
        .filter(|_| is_plain)
        .ok_or_else(|| "a count in it is not a whole number".into())
}

fn ranges(list: &str) -> Result<Vec<RangeInclusive<i64>>, String> {
    let range = |item: &str| {
        let (least, most) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        Ok(number(least)?.into()..=number(most)?.into())
    };
    list.split(',').filter(|item| !item.is_empty()).map(range).collect()
}

fn weights_of(digits: Option<&str>, states: usize) -> Result<Vec<i64>, String> {
    let Some(digits) = digits else { return Ok((0..states).map(|it| (it == 1).into()).collect()) };
    let weights = hex_digits(digits).filter(|weights| weights.len() == states);
    let weights =
        weights.ok_or_else(|| format!("its {states} states take a hex digit each as weights"))?;
    Ok(weights.into_iter().map(i64::from).collect())
}

fn check<'a>(
    rule: &RangeRule,
    ranges: impl Iterator<Item = &'a RangeInclusive<i64>>,
) -> Result<(), String> {
    let most = *rule.possible_sums().end();
    for range in ranges {
        if range.is_empty() {
            return Err(format!("the range from {} to {} is reversed", range.start(), range.end()));
        } else if *range.end() > most {
            return Err(format!("its neighbourhood counts to {most}, not to {}", range.end()));
        }
    }
    if rule.states() > 2 && rule.lives_among_its_own(0) {
        return Err("a rule with more than two states cannot have B0".into());
    }
    Ok(())
}

fn listed(ranges: &[RangeInclusive<i64>]) -> String {
    let item = |range: &RangeInclusive<i64>| match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    };
    ranges.iter().map(item).collect::<Vec<_>>().join(",")
}
