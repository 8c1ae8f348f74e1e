//! What the searches for oscillators and for ships both need to know of a pattern that recurs.

use life_domain::{Coordinates, Edges, Orientation, Pattern, Position, Rule};

use crate::board::Board;
use crate::limits::SearchError;

/// A shorter period would divide this one by a prime, which would divide the movement too.
pub fn primes_dividing(period: i64, movement: Coordinates) -> impl Iterator<Item = i64> {
    let divides =
        move |part: &i64| [period, movement.x, movement.y].iter().all(|it| it % part == 0);
    let is_prime = |part: &i64| (2..=part.isqrt()).all(|factor| part % factor != 0);
    (2..=period).filter(divides).filter(is_prime)
}

/// A pattern and its next generations on the plane, by the definition of the game.
pub fn generations(
    start: &Pattern,
    rule: &Rule,
    count: usize,
) -> Result<Vec<Pattern>, SearchError> {
    let mut all = vec![start.clone()];
    while all.len() < count {
        let last = &all[all.len() - 1];
        let Some(around) = last.bounds().map(|it| it.grown(&1u8.into())) else { break };
        let size = around.size().ok_or(SearchError::TooLarge)?;
        let board = Board { corner: around.corner, size, edges: Edges::Dead };
        let next = board.generations(last, rule)?.nth(1);
        all.extend(next);
    }
    all.resize(count, Pattern::default());
    Ok(all)
}

/// The phases of a find, once it is seen to have this least period and movement.
pub fn checked_phases(
    find: &Pattern,
    rule: &Rule,
    period: usize,
    movement: Coordinates,
) -> Result<Vec<Pattern>, SearchError> {
    let mut phases = generations(find, rule, period + 1)?;
    let is_right = !find.is_empty()
        && phases.pop() == Some(find.translated(&Position::new(movement.x, movement.y)))
        && phases[1..].iter().all(|phase| find.shift_to(phase).is_none());
    if is_right { Ok(phases) } else { Err(SearchError::FalseFind) }
}

/// The same text for all of a pattern's places, orientations and phases.
pub fn least_form(phases: &[Pattern], orientations: &[Orientation]) -> Box<[u8]> {
    let form = |phase: &Pattern, orientation: Orientation| {
        let cells = phase.cells(&Position::default()).into_iter().flatten();
        let mut cells: Vec<_> =
            cells.map(|at| orientation.apply(at)).map(|at| (at.y, at.x)).collect();
        cells.sort_unstable();
        let first = cells.first().copied().unwrap_or_default();
        cells.into_iter().map(|(y, x)| (y - first.0, x - first.1)).collect::<Vec<_>>()
    };
    let forms = phases.iter().flat_map(|phase| orientations.iter().map(|&it| form(phase, it)));
    let least = forms.min().unwrap_or_default();
    // Steps from one cell to the next are short, and so take few digits.
    let steps = least.iter().zip(least.iter().skip(1)).map(|(from, to)| match to.0 - from.0 {
        0 => format!("{} ", to.1 - from.1),
        down => format!("{down},{} ", to.1),
    });
    steps.collect::<String>().into_bytes().into()
}
