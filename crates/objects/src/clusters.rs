//! Groups of cells that come too near each other to be sure that they do not interact.

use life_domain::rule::{CENTRE, NEIGHBOURHOODS};
use life_domain::{Coordinates, Rule};

use crate::Cells;
use crate::sandbox::Traced;

/// How far apart two cells can be and still affect one cell together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Reach {
    /// Along either axis.
    pub cells: i64,
    /// Whether that holds for both at once.
    pub has_corners: bool,
}

impl Reach {
    /// Where only state 1 counts, cells at opposite corners matter only where so few can give birth.
    pub fn of(rule: &Rule) -> Self {
        let base =
            if let Rule::Generations(it) = rule { Some(it.base()) } else { rule.as_two_state() };
        let has_corners = base.is_none_or(|rule| {
            let phases = rule.stored_phases();
            (0..NEIGHBOURHOODS)
                .filter(|index| index & CENTRE == 0 && index.count_ones() <= 2)
                .any(|index| phases.iter().any(|rule| rule.lives(index)))
        });
        Self { cells: 2 * rule.reach().cast_signed() as i64, has_corners }
    }
}

/// Items, numbered from 0, that are joined into ever larger sets.
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    fn first(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// The number of each item's set, and how many sets there are.
    pub fn numbered(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        for item in 0..self.0.len() {
            // An item points to an earlier one, which has its number by now.
            self.0[item] = if self.0[item] == item { count } else { self.0[self.0[item]] };
            count = count.max(self.0[item] + 1);
        }
        (self.0, count)
    }
}

/// The first generation's cells, in the clusters that they keep to for the whole trace.
pub(crate) fn of(traced: Traced, reach: Reach) -> Vec<Cells> {
    let (cells, ever_alive) = traced.lists();
    within(&cells, &ever_alive, reach)
}

/// The groups of cells as they stand, in each of which a step of at most `gap` leads from cell to cell.
#[must_use]
pub fn near(cells: &Cells, gap: i64) -> Vec<Cells> {
    within(cells, cells, Reach { cells: gap, has_corners: true })
}

fn within(cells: &Cells, ever_alive: &Cells, reach: Reach) -> Vec<Cells> {
    let mut sets = Sets::new(ever_alive.len());
    for rows_up in 0..=reach.cells {
        let width = reach.cells - i64::from(rows_up == reach.cells && !reach.has_corners);
        let shift = Coordinates::new(0, -rows_up);
        ever_alive.for_each_near(ever_alive, shift, width, |own, other| sets.join(own, other));
    }
    let (numbers, count) = sets.numbered();
    let mut places = ever_alive.iter().zip(numbers);
    cells.grouped(count, |index| {
        places.find(|(cell, _)| **cell == cells[index]).map_or(0, |(_, number)| number)
    })
}
