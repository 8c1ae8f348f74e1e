//! One row of a list of coordinates: `3 4`, `(3, 4)`, `x=3 y=4` or `{"x": 3, "y": 4, "alive": true}`.

use life_domain::{Axis, Coordinates};

use crate::error::Fault;
use crate::syntax::fields::{is_among, words};
use crate::syntax::{labels, number, symbols};

pub struct Entry<'a> {
    pub numbers: [&'a str; 2],
    /// The axis of the first number, where labels give it.
    pub first: Option<Axis>,
    pub state: Option<&'a str>,
}

impl<'a> Entry<'a> {
    /// The entry in a row that needs no heading to be understood.
    pub fn of(row: &'a str) -> Option<Self> {
        // Brackets around one number are an accountant's minus sign.
        let mut bracketed = row.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
        if bracketed.any(|(inside, _)| number::is_integer(inside)) {
            return None;
        }
        let fields: Vec<&str> = words(row).take(7).collect();
        let (pair, state) = match &fields[..] {
            [label, state, pair @ ..] | [pair @ .., label, state]
                if pair.len() == 4 && is_among(&labels::STATES, label) =>
            {
                (pair, Some(*state))
            }
            pair => (pair, None),
        };
        let (numbers, first) = match *pair {
            [one, other] => ([one, other], None),
            [name, one, next, other] => ([one, other], Some(labels::order([name, next])?)),
            _ => return None,
        };
        numbers.iter().all(|it| number::is_integer(it)).then_some(Self { numbers, first, state })
    }

    /// Where the cell is, unless it is listed as dead. Its own labels win over `first`.
    pub fn live_cell(&self, first: Axis) -> Result<Option<Coordinates>, Fault> {
        let [one, other] = self.numbers.map(number::coordinate);
        let (x, y) =
            if self.first.unwrap_or(first) == Axis::X { (one, other) } else { (other, one) };
        match self.state.unwrap_or("1") {
            state if state == "1" || symbols::is_word_for(state, 1) => {
                Ok(Some(Coordinates::new(x?, y?)))
            }
            state if state == "0" || symbols::is_word_for(state, 0) => Ok(None),
            state => Err(Fault::new("this is neither dead nor alive", "Write 0 or 1.").at(state)),
        }
    }
}
