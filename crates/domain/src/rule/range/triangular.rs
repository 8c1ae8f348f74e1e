//! `LifeViewer`'s notation for triangles, as in `B456/S34L` and `34/456/4LE`.

use super::shapes::Shape;
use super::{RangeRule, Sums};

/// Each suffix with its neighbours: how far to the side they lie above, beside and below a triangle
/// that points down.
const NEIGHBOURHOODS: [(&str, [&[i32]; 3]); 7] = [
    ("l", [&[0, 1, 2], &[1, 2], &[0, 1]]),
    ("le", [&[0], &[1], &[]]),
    ("lv", [&[1, 2], &[2], &[0, 1]]),
    ("li", [&[0, 2], &[1], &[0]]),
    ("lo", [&[1], &[2], &[1]]),
    ("lb", [&[0, 1], &[1, 2], &[1]]),
    ("lr", [&[2], &[], &[0]]),
];

const COUNTS: &str = "0123456789xyz";

/// Nothing, unless lower-case text without spaces is meant as such a rule.
pub fn parse(text: &str) -> Option<Result<RangeRule, String>> {
    let (body, suffix) = text.split_at(text.rfind('l')?);
    let (_, rows) = NEIGHBOURHOODS.into_iter().find(|&(name, _)| name == suffix)?;
    let is_notation = body.chars().all(|it| COUNTS.contains(it) || "bscg/_".contains(it))
        && body.contains(|it: char| it.is_ascii_digit() || it == '/');
    is_notation.then(|| rule(body, &suffix.to_uppercase(), Shape::of_triangles(rows)))
}

fn rule(body: &str, suffix: &str, shape: Shape) -> Result<RangeRule, String> {
    let (body, states) = match body.rsplit_once('/').filter(|(halves, _)| halves.contains('/')) {
        Some((halves, states)) => (halves, states.trim_start_matches(['c', 'g']).parse().ok()),
        None => (body, Some(2)),
    };
    let states =
        states.filter(|it| (2..=256).contains(it)).ok_or("a rule has from 2 to 256 states")?;
    let (birth, survival) =
        crate::rule::birth_survival::halves(body).ok_or("it needs one B part and one S part")?;
    let most = shape.weights().iter().filter(|&&weight| weight != 0).count();
    let allowed = || (0..).zip(COUNTS[..=most].chars());
    if let Some(wrong) =
        [birth, survival].concat().chars().find(|&it| !COUNTS[..=most].contains(it))
    {
        return Err(format!("{wrong:?} is not a count from 0 to {most}"));
    }
    let [(birth, births), (survival, survivals)] = [birth, survival].map(|half| {
        let (counts, letters): (Vec<i64>, String) =
            allowed().filter(|&(_, it)| half.contains(it)).unzip();
        (Sums::new(counts.into_iter().map(|it| it..=it).collect()), letters.to_uppercase())
    });
    if states > 2 && birth.contains(0) {
        return Err("a rule with more than two states cannot have B0".into());
    }
    let text = match states {
        2 => format!("B{births}/S{survivals}{suffix}"),
        _ => format!("{survivals}/{births}/{states}{suffix}"),
    };
    let state_weights = (0..states).map(|it| (it == 1).into()).collect();
    Ok(RangeRule { text, shape, state_weights, birth, survival })
}
