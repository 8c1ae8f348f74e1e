//! Two depth-first solvers that go through one tree from its two ends, and are done when they meet.

use std::sync::{Mutex, PoisonError};

/// The values that each has given to the first variables: the solver that tries dead first, and then
/// the one that tries alive first. Each has given every answer that comes earlier in its own order.
#[derive(Default)]
pub struct Meeting(Mutex<[Vec<bool>; 2]>);

impl Meeting {
    /// Records where a solver is, and says whether the two have passed each other.
    pub fn has_passed(&self, first_guess: bool, values: impl Iterator<Item = bool>) -> bool {
        let mut places = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        places[usize::from(first_guess)] = values.collect();
        let [rising, falling] = &*places;
        rising.iter().zip(falling).find(|(one, other)| one != other) == Some((&true, &false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solvers_have_passed_only_when_each_is_in_a_branch_that_the_other_has_finished() {
        let meeting = Meeting::default();
        let at = |first_guess, place: &str| {
            meeting.has_passed(first_guess, place.chars().map(|digit| digit == '1'))
        };
        assert!(!at(false, "0110"));
        assert!(!at(true, "10"));
        assert!(!at(true, "011"));
        assert!(!at(true, "01101"));
        assert!(at(true, "010"));
    }
}
