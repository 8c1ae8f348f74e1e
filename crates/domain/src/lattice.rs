//! The shape of a rule's cells, and so the turns, mirrors and moves that keep a pattern's future.
//!
//! Hexagons are stored as squares that lack their north-east and south-west neighbours: the cell
//! (x, y) is drawn at x − y/2. Triangles stand side by side in rows, and those whose x + y is even
//! point down. Blocks are squares in groups of 2x2, whose corners are even or odd in both x and y.

use std::fmt;

use num_bigint::BigInt;

use crate::{Axis, Coordinates, Orientation, Pattern, Position, TooLarge};

/// Triangles are turned one by one.
const MAX_TRIANGLES: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
    Triangular,
    Blocks,
}

impl Lattice {
    #[must_use]
    pub fn has_squares(self) -> bool {
        matches!(self, Self::Square | Self::Blocks)
    }

    /// The degrees of its least turn.
    #[must_use]
    pub fn least_turn(self) -> i64 {
        if self.has_squares() { 90 } else { 60 }
    }

    /// The clockwise turn by this angle, if it has one.
    #[must_use]
    pub fn turn(self, degrees: i64) -> Option<Orientation> {
        let steps = usize::try_from(degrees.rem_euclid(360) / self.least_turn()).ok()?;
        self.turns().nth(steps).filter(|_| degrees % self.least_turn() == 0)
    }

    /// Along x, left becomes right as the cells are drawn.
    #[must_use]
    pub fn mirror(self, axis: Axis) -> Orientation {
        let slant = i8::from(!self.has_squares());
        Orientation(match axis {
            Axis::X => [[-1, slant], [0, 1]],
            Axis::Y => [[1, -slant], [0, -1]],
        })
    }

    /// All its turns, each also mirrored. On triangles they act on the hexagonal lattice of the
    /// corners, so only [`oriented`](Self::oriented) can apply them to cells.
    pub fn orientations(self) -> impl Iterator<Item = Orientation> + Clone {
        self.turns().flat_map(|turn| [turn, turn.then(Orientation::TRANSPOSED)])
    }

    fn turns(self) -> impl Iterator<Item = Orientation> + Clone {
        let (least, count) = match self {
            Self::Square | Self::Blocks => (Orientation([[0, -1], [1, 0]]), 4),
            Self::Hexagonal | Self::Triangular => (Orientation([[1, -1], [1, 0]]), 6),
        };
        std::iter::successors(Some(Orientation::AS_IT_IS), move |turn| Some(turn.then(least)))
            .take(count)
    }

    /// Whether every cell is like every other, so that a pattern can move by any amount.
    #[must_use]
    pub fn is_uniform(self) -> bool {
        matches!(self, Self::Square | Self::Hexagonal)
    }

    /// Whether a pattern that is moved by this much keeps its future.
    #[must_use]
    pub fn has_move(self, by: &Position) -> bool {
        self.lack(by) == Position::default()
    }

    /// What a move lacks to keep a pattern's future: a cell at most, to the right and down.
    #[must_use]
    pub fn lack(self, by: &Position) -> Position {
        let (x, y) = match self {
            Self::Square | Self::Hexagonal => (false, false),
            Self::Triangular => (by.x.bit(0) != by.y.bit(0), false),
            Self::Blocks => (by.x.bit(0), by.y.bit(0)),
        };
        Position::new(u8::from(x), u8::from(y))
    }

    /// The steps that a move takes along the two nearest axes of the lattice, the more first.
    #[must_use]
    pub fn steps(self, Coordinates { x, y }: Coordinates) -> [u64; 2] {
        let x = if self == Self::Triangular { x.midpoint(y) } else { x };
        let third = if self.has_squares() { u64::MAX } else { x.abs_diff(y) };
        let mut lengths = [x.unsigned_abs(), y.unsigned_abs(), third];
        lengths.sort_unstable();
        [lengths[1], lengths[0]]
    }

    /// A pattern in one of this lattice's orientations. The top-left corner of its bounds stays
    /// where it is, or goes one cell further where triangles would point the wrong way, or blocks
    /// would be cut.
    ///
    /// # Errors
    /// When too many triangles would have to leave their rows.
    pub fn oriented(self, pattern: &Pattern, to: Orientation) -> Result<Pattern, TooLarge> {
        let Some(bounds) = pattern.bounds().filter(|_| !self.is_uniform()) else {
            return Ok(pattern.oriented(to));
        };
        if self == Self::Blocks {
            // Turned about the middle of a block, a corner has the parity of the edge that it came from.
            let (corner, end) = (&bounds.corner, bounds.end());
            let [x, y] = to.0.map(|row| match row {
                [1, _] => corner.x.clone(),
                [-1, _] => end.x.clone(),
                [_, 1] => corner.y.clone(),
                _ => end.y.clone(),
            });
            return Ok(pattern.oriented(to).translated(&self.lack(&(&Position { x, y } - corner))));
        }
        let (image, is_misplaced) = if let [[across, _], [0, down]] = to.0 {
            let upside_down = down < 0 && bounds.height.bit(0);
            let shifted = across < 0 && !bounds.width.bit(0);
            (pattern.oriented(Orientation([[across, 0], [0, down]])), upside_down != shifted)
        } else if pattern.population() > MAX_TRIANGLES.into() {
            return Err(TooLarge::Triangles { most: MAX_TRIANGLES });
        } else {
            let even = |at: &BigInt| at >> 1 << 1;
            let origin = Position { x: even(&bounds.corner.x), y: even(&bounds.corner.y) };
            let cells = pattern.cell_states(&origin)?;
            let image: Pattern = cells.map(|(at, cell)| (triangle_image(at, to), cell)).collect();
            let by = &bounds.corner - &image.bounds().map(|it| it.corner).unwrap_or_default();
            (image.translated(&by), !self.has_move(&by))
        };
        Ok(image.translated(&Position::new(u8::from(is_misplaced), 0)))
    }
}

/// Turns a triangle about a corner, by way of its centre on the corners' lattice, in thirds.
fn triangle_image(Coordinates { x, y }: Coordinates, to: Orientation) -> Coordinates {
    let down = 3 * y + 1 + (x + y).rem_euclid(2);
    let centre = to.apply(Coordinates::new((3 * (x - 1)).midpoint(down), down));
    Coordinates::new((2 * centre.x - centre.y) / 3 + 1, centre.y.div_euclid(3))
}

/// What its cells are called.
impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Square => "squares",
            Self::Hexagonal => "hexagons",
            Self::Triangular => "triangles",
            Self::Blocks => "blocks of 2x2",
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rule::RuleSpec;
    use crate::{Cell, Rule};

    /// The cells one generation on, by the rule's own definition.
    fn next(pattern: &Pattern, rule: &Rule) -> Pattern {
        let cells: rustc_hash::FxHashMap<_, _> =
            pattern.cell_states(&Position::default()).unwrap().collect();
        let area = pattern.bounds().unwrap().grown(&3u8.into());
        let corner = [&area.corner.x, &area.corner.y].map(|it| i64::try_from(it).unwrap());
        let places = area.size().unwrap().coordinates();
        let places = places.map(|at| at + Coordinates::new(corner[0], corner[1]));
        let seen_at = |at| cells.get(&at).copied().unwrap_or_default();
        places.map(|at| (at, rule.next_cell(at, seen_at))).collect()
    }

    #[test]
    fn hexagons_have_three_axes() {
        let steps = |lattice: Lattice, x, y| lattice.steps(Coordinates::new(x, y));
        assert_eq!(steps(Lattice::Square, -2, 2), [2, 2]);
        assert_eq!(
            [(1, 1), (0, -1), (1, -1), (3, 1)].map(|(x, y)| steps(Lattice::Hexagonal, x, y)),
            [[1, 0], [1, 0], [1, 1], [2, 1]]
        );
        assert_eq!(
            [(2, 0), (-1, 1), (0, 2)].map(|(x, y)| steps(Lattice::Triangular, x, y)),
            [[1, 0], [1, 0], [1, 1]]
        );
    }

    #[test]
    fn a_turn_is_a_multiple_of_the_least() {
        assert_eq!(Lattice::Hexagonal.turn(90), None);
        assert_eq!(Lattice::Square.turn(-60), None);
        assert_eq!(Lattice::Hexagonal.turn(-180), Lattice::Square.turn(540));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(12))]

        #[test]
        fn turning_and_stepping_can_be_done_in_either_order(
            cells in prop::collection::hash_set((-4..5i64, -4..5i64), 20..40),
        ) {
            let cells = cells.into_iter().map(|(x, y)| (Coordinates::new(x, y), Cell::ALIVE));
            let pattern: Pattern = cells.collect();
            for rule in ["B3/S23", "B2/S34H", "34/2/3H", "R2,C2,S4-7,B4-5,NH", "R1,C2,S3-4,B4-6,NL", "B45/S34LV", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"] {
                let rule = rule.parse::<RuleSpec>().unwrap().rule;
                let (lattice, later) = (rule.lattice(), next(&pattern, &rule));
                for to in lattice.orientations() {
                    let turned_first = next(&lattice.oriented(&pattern, to).unwrap(), &rule);
                    let turned_last = lattice.oriented(&later, to).unwrap();
                    prop_assert_eq!(turned_first.at_origin(), turned_last.at_origin(), "{} {:?}", rule, to);
                }
            }
        }

        #[test]
        fn a_tree_turns_as_its_cells_do(
            cells in prop::collection::hash_map((-300..300i64, -200..200i64), 1..9u8, 1..200),
        ) {
            let cells = || cells.iter().map(|(&(x, y), &state)| (Coordinates::new(x, y), Cell(state)));
            let pattern: Pattern = cells().collect();
            let corner = pattern.bounds().unwrap().corner;
            for to in Lattice::Square.orientations().chain(Lattice::Hexagonal.orientations()) {
                let image: Pattern = cells().map(|(at, cell)| (to.apply(at), cell)).collect();
                prop_assert_eq!(pattern.oriented(to), image.at_origin().translated(&corner));
            }
        }
    }
}
