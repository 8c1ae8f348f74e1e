//! One strip to be searched to its end, with all that stays the same meanwhile.

use std::sync::Arc;

use life_domain::TwoStateRule;

use super::schedule::Schedule;
use super::stencil::Stencil;
use super::strip::{Edge, Row, Strip};
use super::tree::{Node, Task};

/// The rows that a front gives, by their index. The others are free.
pub type Given = Vec<Option<Row>>;

pub struct Lane {
    pub strip: Strip,
    pub stencil: Stencil,
    pub schedule: Schedule,
    pub given: Given,
    /// Whether only the lesser of a ship and its mirror image is sought.
    pub halves: bool,
}

impl Lane {
    pub fn new(strip: Strip, rule: &TwoStateRule, given: Given) -> Self {
        let halves = strip.edge == Edge::Dead
            && strip.speed.is_orthogonal()
            && given.is_empty()
            && super::has_mirror(rule, strip.speed);
        let (stencil, schedule) = (Stencil::new(strip, rule), Schedule::new(&strip, halves));
        Self { strip, stencil, schedule, given, halves }
    }

    /// The places at which a ship may begin. Any other is one of these in another generation, or
    /// further along the strip.
    pub fn roots(&self) -> impl Iterator<Item = Task> + use<> {
        let (period, count) = (self.strip.period(), self.strip.stair());
        (0..if self.given.is_empty() { count } else { 1 }).map(move |y| {
            let node =
                Node { parent: None, rows: Box::default(), end: y * period, marks: 0, state: 0 };
            Task { node: Arc::new(node), cursor: Vec::new(), priority: 0 }
        })
    }

    /// The rows that a walk takes on average before it leaves the rest to another. Each walk starts
    /// by working out about a period of rows again, so it has to be a few times that.
    pub fn stride(&self) -> usize {
        3 * self.strip.period() + 8
    }

    /// The most rows that one walk takes.
    pub fn longest_walk(&self) -> usize {
        2 * self.stride()
    }
}
