//! Cutting, turning, moving and joining worlds. Every cell keeps its state.

use num_bigint::BigInt;

use crate::{Axis, Bounds, Cell, Lattice, Orientation, Pattern, Position, Rule, TooLarge, World};

/// Mirrors and turns are those of the rule's [`Lattice`], and keep the top-left corner of the bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transform {
    Crop(Bounds),
    /// Along x, left becomes right.
    Flip(Axis),
    /// Degrees, clockwise.
    Rotate(i64),
    Move(Position),
}

/// Which cells of two patterns are kept. Where both have one, the first gives its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Or,
    Xor,
    And,
    Minus,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TransformError {
    #[error("live cells would lie off the grid")]
    OffGrid,
    #[error("the rule's cells are {0}, which turn only by a multiple of {least} degrees", least = .0.least_turn())]
    NoSuchTurn(Lattice),
    #[error(
        "the rule's cells are {0}, which move only by an even number of cells, {way}",
        way = if .0.has_squares() { "both across and down" } else { "across and down together" }
    )]
    NoSuchMove(Lattice),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// Why two worlds cannot be combined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("their rules are {0} and {1}")]
    Rules(String, String),
    #[error("their rules are both named {0}, but are defined in different ways")]
    Definitions(String),
    #[error(
        "the rule differs from one generation to the next, and only one of them is at an even generation"
    )]
    Parities,
}

impl Combination {
    fn of(self, ours: &Pattern, theirs: &Pattern) -> Pattern {
        match self {
            Self::Or => ours.union(theirs),
            Self::Xor => ours.symmetric_difference(theirs),
            Self::And => ours.intersection(theirs),
            Self::Minus => ours.without(theirs),
        }
    }

    /// Live cells and the marks on dead ones are combined apart, so that no mark hides a cell.
    fn of_marked(self, ours: &Pattern, theirs: &Pattern) -> Pattern {
        let layer = |parity: u8| {
            let kept = |cell: Cell| if cell.0 % 2 == parity { cell } else { Cell::DEAD };
            self.of(&ours.with_states(kept), &theirs.with_states(kept))
        };
        layer(1).union(&layer(0))
    }
}

impl World {
    fn apply(&self, transform: &Transform, cells: &Pattern) -> Result<Pattern, TransformError> {
        let lattice = self.rule.lattice();
        let oriented = |to: Orientation| {
            let origin = self.rule.lattice_origin(self.topology);
            let on_plane = cells.translated(&(&Position::default() - &origin));
            Ok(lattice.oriented(&on_plane, to)?.translated(&origin))
        };
        match transform {
            Transform::Crop(bounds) => Ok(cells.cropped(bounds)),
            Transform::Flip(axis) => oriented(lattice.mirror(*axis)),
            Transform::Rotate(degrees) => {
                oriented(lattice.turn(*degrees).ok_or(TransformError::NoSuchTurn(lattice))?)
            }
            Transform::Move(by) if lattice.has_move(by) => Ok(cells.translated(by)),
            Transform::Move(_) => Err(TransformError::NoSuchMove(lattice)),
        }
    }

    /// The world after some transforms in turn. On a plain torus or tube the cells wrap round.
    ///
    /// # Errors
    /// When the lattice has no such turn or move, or cells would lie off any other grid, or would
    /// overlap as they wrap.
    pub fn transformed(&self, transforms: &[Transform]) -> Result<Self, TransformError> {
        let pattern =
            transforms.iter().try_fold(self.pattern.clone(), |cells, it| self.apply(it, &cells))?;
        let topology = self.topology;
        let bounds = (topology != crate::Topology::Plane).then(|| pattern.bounds()).flatten();
        let Some(bounds) = bounds.filter(|bounds| !topology.holds(bounds)) else {
            return Ok(self.with_pattern(pattern));
        };
        let grid = topology.extent(&bounds);
        if !topology.repeats() || bounds.width > grid.width || bounds.height > grid.height {
            return Err(TransformError::OffGrid);
        }
        let laps = |axis, distance: &BigInt| {
            topology.length(axis).map_or(BigInt::ZERO, |length| distance / length * length)
        };
        let distance = &grid.corner - &bounds.corner;
        let near = Position::new(laps(Axis::X, &distance.x), laps(Axis::Y, &distance.y));
        Ok(self.with_pattern(topology.repeated(&pattern.translated(&near), &grid)))
    }

    /// The cells of both, each where it lies, at this world's generation. A pattern without marks
    /// joins one that has them, if the rule under the marks is its own.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn combined(&self, other: &Self, combination: Combination) -> Result<Self, Mismatch> {
        let holds = |rule: &&Rule| {
            [self, other].iter().all(|it| [*rule, &rule.without_marks()].contains(&&it.rule))
        };
        let rule = [&self.rule, &other.rule].into_iter().find(holds);
        let Some(rule) = rule.filter(|_| self.topology == other.topology) else {
            let (ours, theirs) = (self.rule_text(), other.rule_text());
            return Err(if ours == theirs {
                Mismatch::Definitions(ours)
            } else {
                Mismatch::Rules(ours, theirs)
            });
        };
        if rule.first_phase().long_after(&other.generation) != self.phase() {
            return Err(Mismatch::Parities);
        }
        let pattern = if rule.has_marks() {
            combination.of_marked(&self.pattern, &other.pattern)
        } else {
            combination.of(&self.pattern, &other.pattern)
        };
        Ok(Self { rule: rule.clone(), ..self.with_pattern(pattern) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::RuleSpec;

    fn world(picture: &str, rule: &str) -> World {
        let RuleSpec { rule, topology } = rule.parse().unwrap();
        let world = World { rule, ..World::of(Pattern::drawn(picture)) };
        world.placed_on(topology.unwrap_or_default(), None).unwrap()
    }

    #[test]
    fn transforms_keep_states_and_the_corner() {
        for (transform, expected) in [
            (Transform::Flip(Axis::X), "321 ..4"),
            (Transform::Flip(Axis::Y), "4.. 123"),
            (Transform::Rotate(90), "41 .2 .3"),
            (Transform::Rotate(180), "..4 321"),
            (Transform::Rotate(-90), "3. 2. 14"),
            (Transform::Move(Position::new(1, 0)), ".123 .4.."),
            (Transform::Crop(Bounds::new(Position::new(1, 0), 1u8, 9u8)), ".2"),
        ] {
            assert_eq!(
                world("123 4..", "/2/5").transformed(&[transform]),
                Ok(world(expected, "/2/5"))
            );
        }
    }

    #[test]
    fn cells_wrap_round_a_torus_and_do_not_leave_another_grid() {
        for dx in [1, -2, 3001, -2999] {
            let moved =
                |rule| world("123", rule).transformed(&[Transform::Move(Position::new(dx, 7))]);
            assert_eq!(moved("/2/4:T3,1"), Ok(world("312", "/2/4:T3,1")));
            assert_eq!(moved("/2/4:P3,1"), Err(TransformError::OffGrid));
        }
        assert_eq!(
            world("123", "/2/4:T3,1").transformed(&[Transform::Rotate(90)]),
            Err(TransformError::OffGrid)
        );
    }

    #[test]
    fn worlds_of_one_rule_combine() {
        use Combination::{And, Minus, Or, Xor};
        for (combination, expected) in [(Or, "123"), (Xor, "1.3"), (And, ".2"), (Minus, "1")] {
            let combined = world("12", "/2/4").combined(&world(".33", "/2/4"), combination);
            assert_eq!(combined, Ok(world(expected, "/2/4")));
        }
        assert!(world("#", "B3/S23").combined(&world("#", "B3/S23:T9,9"), Or).is_err());
        let odd = World { generation: 1u8.into(), ..world("#", "B0/S") };
        assert_eq!(world("#", "B0/S").combined(&odd, Or), Err(Mismatch::Parities));
    }

    #[test]
    fn a_part_is_found_only_in_its_states_and_with_a_dead_border() {
        let whole = Pattern::drawn("12..12..21..12 ......1.......");
        let part = Pattern::drawn("12").translated(&Position::new(-2, 0));
        assert_eq!(whole.places_of(&part), Ok(Pattern::drawn("..#...........#")));
    }

    #[test]
    fn a_turn_or_a_move_that_the_lattice_lacks_is_refused() {
        let (hexagons, triangles) = (world("##", "B2/S34H"), world("##", "R1,C2,S2,B2,NL"));
        assert_eq!(hexagons.transformed(&[Transform::Rotate(60)]), Ok(world("#. .#", "B2/S34H")));
        assert_eq!(
            hexagons.transformed(&[Transform::Rotate(90)]),
            Err(TransformError::NoSuchTurn(Lattice::Hexagonal))
        );
        let moved = |x, y| triangles.transformed(&[Transform::Move(Position::new(x, y))]);
        assert_eq!(moved(1, 0), Err(TransformError::NoSuchMove(Lattice::Triangular)));
        assert!(moved(-1, 3).is_ok());
    }

    #[test]
    fn triangles_point_the_same_way_on_any_grid() {
        for (grid, corner) in [(":T8,8", (-1, -1)), (":T10,8", (-2, -1)), (":P4,4", (-1, -1))] {
            let placed = world("#", &format!("R1,C2,S2,B2,NL{grid}"));
            let found = placed.pattern.bounds().unwrap().corner;
            assert!(
                Lattice::Triangular
                    .has_move(&(&found - &placed.rule.lattice_origin(placed.topology)))
            );
            assert_eq!(found, Position::new(corner.0, corner.1), "{grid}");
        }
    }

    #[test]
    fn marks_are_kept_and_hide_no_cell() {
        let (marked, plain) = (world("2346", "LifeHistory"), world("##", "B3/S23"));
        assert_eq!(marked.combined(&plain, Combination::Or), Ok(world("1346", "LifeHistory")));
        assert_eq!(plain.combined(&marked, Combination::Minus), Ok(world("1", "LifeHistory")));
        assert!(marked.combined(&world("#", "B36/S23"), Combination::Or).is_err());
    }
}
