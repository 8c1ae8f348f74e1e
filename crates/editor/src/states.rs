//! Rules with more states: the state to draw in, and cells that meet another rule.

use life_domain::rule::Marks;
use life_domain::{Cell, Pattern, Rule};

use crate::{CommandResult, Editor, Tool};

impl Editor {
    /// The state that the pen draws in.
    pub(crate) fn drawing_state(&self) -> Cell {
        if self.has_state(self.drawing_state) { self.drawing_state } else { Cell::ALIVE }
    }

    pub(crate) fn set_drawing_state(&mut self, state: Cell) -> CommandResult {
        if !self.has_state(state) {
            return Err(format!("this rule has no state {} to draw in", state.0));
        }
        self.drawing_state = state;
        Ok(())
    }

    /// An empty cell gives the eraser.
    pub(crate) fn pick_state(&mut self) {
        let state = self.world().pattern.cell(&self.aim());
        self.tool = if self.set_drawing_state(state).is_ok() { Tool::Draw } else { Tool::Erase };
    }

    /// Goes round the live states, by one forwards or back.
    pub(crate) fn cycle_drawing_state(&mut self, by: i16) {
        let live_states = i16::try_from(self.world().rule.states() - 1).unwrap_or(1).max(1);
        let index = (i16::from(self.drawing_state().0) - 1 + by).rem_euclid(live_states);
        self.drawing_state = Cell(u8::try_from(index + 1).unwrap_or(1));
    }

    fn has_state(&self, state: Cell) -> bool {
        state.is_alive() && usize::from(state.0) < self.world().rule.states()
    }
}

pub fn only(state: Cell, pattern: &Pattern) -> Pattern {
    pattern.with_states(|cell| if cell == state { cell } else { Cell::DEAD })
}

/// Cells that were made for one rule, in the states that another has. Marks are dropped under a
/// rule that has none, and a state that is too high becomes the highest.
pub fn cells_for(rule: &Rule, cells: &Pattern, made_for: &Rule) -> Pattern {
    if !cells.has_higher_states() || rule == made_for {
        return cells.clone();
    }
    let odd_is_alive =
        |rule: &Rule| matches!(rule, Rule::Marked(it) if it.marks() != Marks::Investigator);
    let (was_marked, stays_marked) = (odd_is_alive(made_for), odd_is_alive(rule));
    let highest = u8::try_from(rule.states() - 1).unwrap_or(u8::MAX);
    cells.with_states(|Cell(state)| {
        let loses_mark = was_marked && (!stays_marked || state > highest);
        Cell(if loses_mark { state % 2 } else { state.min(highest) })
    })
}
