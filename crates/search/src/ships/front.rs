//! The first rows of a ship, as a user gives them, and the ways in which they can lie in a strip.

use std::collections::BTreeSet;

use life_domain::{Coordinates, Pattern, Position, Rule};

use super::lane::Given;
use super::strip::{MAX_COLUMNS, Row, Strip, signed};
use crate::cycle::generations;
use crate::limits::SearchError;

const MOST_ROWS: i64 = 2000;

pub struct Front {
    /// For each generation, the cells of those rows that do not depend on the rest of the ship.
    phases: Vec<Vec<Coordinates>>,
    height: i64,
}

impl Front {
    pub fn new(pattern: &Pattern, rule: &Rule, period: usize) -> Result<Self, SearchError> {
        let Some(bounds) = pattern.bounds() else {
            return Ok(Self { phases: Vec::new(), height: 0 });
        };
        let size = bounds.size().filter(|it| it.width().max(it.height()) <= MOST_ROWS);
        let height = size.ok_or(SearchError::FrontDoesNotFit)?.height();
        let certain = |(generation, phase): (i64, Pattern)| {
            let cells = phase.cells(&Position::default()).into_iter().flatten();
            cells.filter(|at| at.y < height - generation).collect()
        };
        let phases = (0..).zip(generations(&pattern.at_origin(), rule, period)?).map(certain);
        Ok(Self { phases: phases.collect(), height })
    }

    /// The rows that it gives, for each place in the strip at which it fits.
    pub fn placings(&self, strip: Strip) -> impl Iterator<Item = Given> {
        let leftmost = self.phases.iter().flatten().map(|at| at.x - strip.left(at.y)).min();
        let shifts = -signed(MAX_COLUMNS) - 2..=signed(MAX_COLUMNS);
        // The ship may reach a row further up in each generation.
        let tops = (0..signed(strip.stair())).map(move |step| signed(strip.period()) + step);
        let places = tops.flat_map(move |y| {
            let x = leftmost.map(|leftmost| strip.left(y) - leftmost);
            shifts.clone().filter_map(move |shift| Some(Coordinates::new(x? + shift, y)))
        });
        let free = self.phases.is_empty().then(Given::new);
        free.into_iter().chain(places.filter_map(move |corner| self.given(&strip, corner)))
    }

    fn given(&self, strip: &Strip, corner: Coordinates) -> Option<Given> {
        let mut given = Given::new();
        for (generation, cells) in (0..).zip(&self.phases).take(strip.period()) {
            let mut all = BTreeSet::new();
            for at in cells.iter().map(|&at| at + corner) {
                let bit =
                    (0..strip.columns).find(|&bit| strip.columns_of(bit, at.y).contains(&at.x))?;
                all.insert((at.y, at.x, bit));
            }
            for y in -signed(strip.rise())..corner.y + self.height - generation {
                let cells = all.range((y, i64::MIN, 0)..(y + 1, i64::MIN, 0));
                let is_whole = |&(_, _, bit): &(i64, i64, usize)| {
                    strip.columns_of(bit, y).iter().all(|&x| all.contains(&(y, x, bit)))
                };
                cells.clone().all(is_whole).then_some(())?;
                if let Ok(index) = usize::try_from(strip.place(generation, y).index) {
                    given.resize(given.len().max(index + 1), None);
                    given[index] = Some(cells.fold(0, |row: Row, &(_, _, bit)| row | 1 << bit));
                }
            }
        }
        Some(given)
    }
}
