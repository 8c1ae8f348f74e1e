//! How the spaceships of a census move, which their codes do not say.

use life_domain::{Position, Rule};
use life_formats::apgcode;
use life_objects::{Cells, Motion, Sandbox, Track, sandbox};

use super::Row;

pub struct Motions<'a> {
    rule: &'a Rule,
    /// Made for the first spaceship.
    universe: Option<Box<dyn Sandbox>>,
}

impl<'a> Motions<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        Self { rule, universe: None }
    }

    /// That of a spaceship whose code holds its cells.
    pub fn of(&mut self, row: &Row) -> Option<Motion> {
        let period = row.period().filter(|_| row.is_spaceship())?.try_into().ok()?;
        let pattern = apgcode::decode_in(row.apgcode, self.rule).ok()?;
        let cells = Cells::listed(&pattern, &Position::default())?;
        let universe = self.universe.get_or_insert_with(|| sandbox(self.rule));
        Some(Track::find(&mut **universe, &cells, self.rule.first_phase(), period)?.motion())
    }
}
