//! Rules with more states: the state to draw in, and cells that meet another rule.

use life_domain::rule::{Marks, Style};
use life_domain::{Cell, Pattern, Rule, World};

use crate::{CommandResult, Editor};

impl Editor {
    /// The rule's colours and names for its states.
    #[must_use]
    pub fn style(&self) -> Style {
        self.world().rule.style()
    }

    /// The states to choose from, of which a rule of two states has none.
    pub fn drawing_states(&self) -> impl Iterator<Item = Cell> + use<> {
        let states = self.world().rule.states();
        (1..=u8::MAX).take(if states > 2 { states - 1 } else { 0 }).map(Cell)
    }

    /// The state that the pen draws in.
    #[must_use]
    pub fn drawing_state(&self) -> Cell {
        if self.has_state(self.drawing_state) { self.drawing_state } else { Cell::ALIVE }
    }

    pub(crate) fn set_drawing_state(&mut self, state: Cell) -> CommandResult {
        if !self.has_state(state) {
            return Err(format!("this rule has no state {} to draw in", state.0));
        }
        self.drawing_state = state;
        Ok(())
    }

    /// Goes round the live states, by one forwards or back.
    pub(crate) fn cycle_drawing_state(&mut self, by: i16) {
        let last = self.drawing_states().last().unwrap_or(Cell::ALIVE);
        let index = (i16::from(self.drawing_state().0) - 1 + by).rem_euclid(last.0.into());
        self.drawing_state = Cell(u8::try_from(index + 1).unwrap_or(1));
    }

    fn has_state(&self, state: Cell) -> bool {
        state.is_alive() && usize::from(state.0) < self.world().rule.states()
    }
}

pub fn only(state: Cell, pattern: &Pattern) -> Pattern {
    pattern.with_states(|cell| if cell == state { cell } else { Cell::DEAD })
}

/// A world's cells in the states that another rule has. Marks are dropped from under a rule that
/// has none, and a state that is too high becomes the highest.
pub fn cells_for(rule: &Rule, world: &World) -> Pattern {
    let odd_is_alive =
        |rule: &Rule| matches!(rule, Rule::Marked(it) if it.marks() != Marks::Investigator);
    let (was_marked, stays_marked) = (odd_is_alive(&world.rule), odd_is_alive(rule));
    let highest = u8::try_from(rule.states() - 1).unwrap_or(u8::MAX);
    world.pattern.with_states(|Cell(state)| {
        let loses_mark = was_marked && (!stays_marked || state > highest);
        Cell(if loses_mark { state % 2 } else { state.min(highest) })
    })
}
