//! A problem's differences and orders, each followed as far as its first pair that differs.

use super::trail::Trail;
use crate::problem::{Pairs, Problem, Variable};

/// The place of a comparison that holds, whatever comes.
const SETTLED: usize = usize::MAX;

pub struct Comparisons {
    /// The differences, and then the orders.
    lists: Vec<Pairs>,
    differences: usize,
    /// For each: how many pairs are known to be equal.
    places: Vec<usize>,
    /// The number of guesses at each change, the list, and its place before.
    changes: Vec<(usize, usize, usize)>,
}

impl Comparisons {
    pub fn new(problem: &Problem) -> Self {
        let lists = [&problem.differences[..], &problem.orders].concat();
        let (differences, places) = (problem.differences.len(), vec![0; lists.len()]);
        Self { lists, differences, places, changes: Vec::new() }
    }

    pub fn have_differed(&self) -> bool {
        self.places[..self.differences].iter().all(|&place| place == SETTLED)
    }

    /// Whether all can still hold. If not, it names the culprits.
    #[inline]
    pub fn hold(&mut self, trail: &Trail, culprits: &mut Vec<Variable>) -> bool {
        (0..self.lists.len())
            .all(|it| self.places[it] == SETTLED || self.follow(it, trail, culprits))
    }

    fn follow(&mut self, list: usize, trail: &Trail, culprits: &mut Vec<Variable>) -> bool {
        let (pairs, before, is_order) =
            (&self.lists[list], self.places[list], list >= self.differences);
        let mut place = before;
        loop {
            match pairs.get(place).map(|pair| pair.map(|it| trail.value(it))) {
                Some([Some(one), Some(other)]) if one == other => place += 1,
                Some([Some(false), Some(true)]) if is_order => {
                    // The first would stay behind if the other value of an equal pair changed.
                    let enough = |&[one, other]: &[Variable; 2]| {
                        if trail.value(one) == Some(false) { one } else { other }
                    };
                    culprits.extend(pairs[..place].iter().map(enough).chain(pairs[place]));
                    return false;
                }
                None if !is_order => {
                    culprits.extend(pairs.as_flattened());
                    return false;
                }
                Some([Some(_), Some(_)]) | None => break place = SETTLED,
                Some(_) => break,
            }
        }
        if place != before {
            self.changes.push((trail.level(), list, before));
            self.places[list] = place;
        }
        true
    }

    #[inline]
    pub fn go_back_to(&mut self, level: usize) {
        while let Some((_, list, place)) = self.changes.pop_if(|change| change.0 > level) {
            self.places[list] = place;
        }
    }
}
