//! Taking out gliders that are proved to have escaped, so that the rest can fall asleep.
//!
//! Without births on fewer than three neighbours, or survival on four or five, the furthest cell
//! towards a corner gains at most one in x + y every two generations. That is a glider's own pace.
//! So nothing can catch a glider that is well ahead of all else towards the corner it flies to.

use life_domain::rule::{CENTRE, NEIGHBOURHOODS};
use life_domain::{Coordinates, TwoStateRule};
use life_engine::{Front, Outline, SmallUniverse};

use life_objects::Cells;

pub const CODE: &str = "xq4_153";

/// Cells interact up to 4 apart in x + y. The rest covers the unevenness of both paces.
const LEAD: i64 = 8;

/// A glider's own depth in x + y.
const DEPTH: i64 = 4;

const CORNERS: [Coordinates; 4] = [
    Coordinates::new(1, 1),
    Coordinates::new(-1, 1),
    Coordinates::new(1, -1),
    Coordinates::new(-1, -1),
];

pub struct GliderCatcher {
    /// The phases of a glider that flies south-east, each at the origin.
    phases: Vec<Cells>,
    front: Vec<Coordinates>,
}

impl GliderCatcher {
    /// A catcher, if the rule has the glider and the proof holds in it.
    pub fn for_rule(rule: &TwoStateRule) -> Option<Self> {
        let is_fast = |index: usize| match (index & CENTRE == 0, (index & !CENTRE).count_ones()) {
            (true, 0..=2) | (false, 4 | 5) => rule.lives(index),
            _ => false,
        };
        if (0..NEIGHBOURHOODS).any(is_fast) {
            return None;
        }
        let phases = flight(&TwoStateRule::life(), CORNERS[0]);
        let flies = |corner| flight(rule, corner) == flight(&TwoStateRule::life(), corner);
        CORNERS.into_iter().all(flies).then(|| Self {
            phases: phases.into_iter().map(at_origin).collect(),
            front: Vec::new(),
        })
    }

    /// Removes the escaped gliders, and counts them. The outline is kept up to date.
    pub fn catch(&mut self, universe: &mut SmallUniverse, outline: &mut Outline) -> usize {
        let mut caught = 0;
        for corner in 0..outline.fronts.len() {
            if self.catch_at(&outline.fronts[corner], universe) {
                (caught, *outline) = (caught + 1, universe.outline());
            }
        }
        caught
    }

    fn catch_at(&mut self, front: &Front, universe: &mut SmallUniverse) -> bool {
        if !(1..=5).contains(&front.awake_population) {
            return false;
        }
        let corner = front.corner;
        let rank = |cell: &Coordinates| corner.x * cell.x + corner.y * cell.y;
        universe.list_front(front, DEPTH + LEAD, 5, &mut self.front);
        let Some(tip) = self.front.iter().map(rank).max() else { return false };
        self.front.retain(|cell| rank(cell) >= tip - DEPTH - LEAD);
        let escaped = self.front.len() == 5
            && self.phases.contains(&at_origin(Cells::new(
                self.front.iter().map(|&cell| mirrored(cell, corner)).collect(),
            )));
        if escaped {
            universe.erase(&self.front);
        }
        escaped
    }
}

fn mirrored(cell: Coordinates, corner: Coordinates) -> Coordinates {
    Coordinates::new(cell.x * corner.x, cell.y * corner.y)
}

fn at_origin(mut cells: Cells) -> Cells {
    cells.move_to_origin();
    cells
}

/// One period of what a glider that is aimed at a corner does in a rule.
fn flight(rule: &TwoStateRule, corner: Coordinates) -> Vec<Cells> {
    let mut universe = SmallUniverse::new(rule);
    universe.load(
        &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
            .map(|(x, y)| mirrored(Coordinates::new(x, y), corner)),
        rule.first_phase(),
    );
    let phases = (0..4).map(|_| {
        universe.advance(1);
        Cells::of(&universe)
    });
    phases.collect()
}
