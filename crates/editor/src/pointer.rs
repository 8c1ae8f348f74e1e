//! Where the pointer is, and where it was aimed before it left the cells for a button.

use std::time::Duration;

use life_domain::Position;

/// A pointer that stays this long on a cell is aimed at it, and not just passing.
const REST: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Pointer {
    pub cell: Option<Position>,
    /// When it was first seen there.
    since: Option<Duration>,
    rested: Option<Position>,
    last: Option<Position>,
}

impl Pointer {
    pub fn move_to(&mut self, cell: Option<Position>) {
        if cell != self.cell {
            self.last = std::mem::replace(&mut self.cell, cell).or(self.last.take());
            self.since = None;
        }
    }

    /// Returns how soon the pointer will have rested.
    pub fn watch(&mut self, now: Duration) -> Option<Duration> {
        let cell = self.cell.as_ref()?;
        let wait = (*self.since.get_or_insert(now) + REST).saturating_sub(now);
        if wait.is_zero() {
            self.rested = Some(cell.clone());
        }
        Some(wait).filter(|wait| !wait.is_zero())
    }

    /// Where it is, or else where it last rested, or else where it left.
    pub fn aim(&self) -> Option<&Position> {
        self.cell.as_ref().or(self.rested.as_ref()).or(self.last.as_ref())
    }

    pub fn forget_aim(&mut self) {
        (self.since, self.rested, self.last) = (None, None, None);
    }
}
