//! Speeds that a rule cannot have, at any width.

use life_domain::{Coordinates, TwoStateRule};

use super::Speed;

/// Edges that face a ship's way, as the weights of left and up in the distance beyond them. In
/// Life the diagonal one gives the limit of c/4, and of c/2 for an orthogonal ship.
const EDGES: [(i64, i64, &str); 3] = [
    (0, 1, "the rows that it moves"),
    (1, 1, "the rows and columns that it moves, together,"),
    (1, 2, "twice the rows that it moves, plus the columns,"),
];

/// Why there is no such ship, if that can be told from the rule alone.
pub fn obstacle(rule: &TwoStateRule, speed: Speed) -> Option<String> {
    let [north_west, south_east, centre] = [1 << 8, 1, 1 << 4];
    if speed.up > speed.period {
        return Some("nothing moves more than one cell in a generation".into());
    }
    if rule.lives(north_west) && rule.lives(south_east) {
        return Some("a lone corner gives a birth, so every pattern grows for ever".into());
    }
    // The last live cell in reading order has only the four neighbours that come before it.
    if (0..16).all(|before| rule.lives(before << 5 | centre)) {
        return Some("the last cell at the back of a pattern can never die".into());
    }
    let (way, period) = (speed.movement(), i64::try_from(speed.period).ok()?);
    let limits = EDGES.into_iter().flat_map(|edge| [(edge, 1), (edge, 2)]);
    limits.into_iter().find_map(|((left, up, words), generations)| {
        let beyond = |at: Coordinates| -left * at.x - up * at.y;
        let most = furthest_birth(rule, generations, beyond);
        (beyond(way) * generations > most * period).then(|| match (most, generations) {
            (0, _) => "no pattern can grow past its own edge in that direction".into(),
            (1, 1) => format!("{words} cannot be more than the period"),
            (1, _) => format!("{words} cannot be more than half the period"),
            _ => format!("{words} cannot be more than {most}/{generations} of the period"),
        })
    })
}

/// How far beyond a straight edge a cell can live after some generations, by trying every case.
fn furthest_birth(
    rule: &TwoStateRule,
    generations: i64,
    beyond: impl Fn(Coordinates) -> i64,
) -> i64 {
    let reach = -generations..=generations;
    let around: Vec<_> =
        reach.clone().flat_map(|y| reach.clone().map(move |x| Coordinates::new(x, y))).collect();
    let can_live = |distance: &i64| {
        let behind: Vec<_> = around.iter().filter(|&&at| beyond(at) + distance <= 0).collect();
        (1..1u32 << behind.len()).any(|bits| {
            let lives = |at| behind.iter().position(|&&it| it == at).map(|it| bits >> it & 1 == 1);
            lives_after(rule, generations, Coordinates::default(), &|at| lives(at) == Some(true))
        })
    };
    (1..=beyond(around[0])).rev().find(can_live).unwrap_or(0)
}

fn lives_after(
    rule: &TwoStateRule,
    generations: i64,
    at: Coordinates,
    lives_now: &dyn Fn(Coordinates) -> bool,
) -> bool {
    if generations == 0 {
        return lives_now(at);
    }
    let cells = at.neighbourhood().map(|it| lives_after(rule, generations - 1, it, lives_now));
    rule.lives(cells.fold(0, |index, lives| index << 1 | usize::from(lives)))
}
