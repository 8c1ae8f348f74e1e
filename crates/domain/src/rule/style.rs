//! How a rule's states are shown.

use std::collections::BTreeMap;

use super::Icons;
use crate::Cell;

/// Red, green and blue.
pub type Colour = [u8; 3];

pub const RED: Colour = [255, 0, 0];
pub const YELLOW: Colour = [255, 255, 0];

/// A state that has no colour here takes the colour that the front end gives dead or live cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Style {
    pub colours: BTreeMap<Cell, Colour>,
    pub names: BTreeMap<Cell, String>,
    pub icons: Icons,
}

impl Style {
    /// The rule's name for a state, or else its number.
    #[must_use]
    pub fn name(&self, cell: Cell) -> String {
        self.names.get(&cell).cloned().unwrap_or_else(|| format!("state {}", cell.0))
    }

    /// Colours the live states in even steps from `first` to `last`.
    pub fn paint_gradient(&mut self, states: usize, first: Colour, last: Colour) {
        let steps = states.saturating_sub(2).max(1);
        for (step, state) in (1..=u8::MAX).take(states - 1).enumerate() {
            let mixed = |first: u8, last: u8| {
                let sum = usize::from(first) * (steps - step) + usize::from(last) * step;
                u8::try_from((sum + steps / 2) / steps).unwrap_or(u8::MAX)
            };
            self.colours.insert(Cell(state), [0, 1, 2].map(|i| mixed(first[i], last[i])));
        }
    }

    /// For a rule in which the states above 1 are dying.
    pub(super) fn decaying(states: usize, first: Colour, last: Colour) -> Self {
        let name = |state: u8| match state {
            0 => "dead".to_owned(),
            1 => "alive".to_owned(),
            _ => format!("dying {}", state - 1),
        };
        let names = (0..=u8::MAX).take(states).map(|state| (Cell(state), name(state)));
        let mut style = Self { names: names.collect(), ..Self::default() };
        style.paint_gradient(states, first, last);
        style
    }

    /// A name for state 0, and a name and a colour, as in `0xff0000`, for each state after it.
    pub(super) fn listed<N: Into<String>>(
        dead: &str,
        live: impl IntoIterator<Item = (N, u32)>,
    ) -> Self {
        let mut style = Self::default();
        style.names.insert(Cell::DEAD, dead.to_owned());
        for (cell, (name, colour)) in (1..=u8::MAX).map(Cell).zip(live) {
            let [_, red, green, blue] = colour.to_be_bytes();
            style.colours.insert(cell, [red, green, blue]);
            style.names.insert(cell, name.into());
        }
        style
    }
}
