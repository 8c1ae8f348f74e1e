//! Cutting, turning, moving and joining worlds. Every cell keeps its state.

use num_bigint::BigInt;

use crate::{Axis, Bounds, Pattern, Position, World};

/// Mirrors and turns keep the top-left corner of the bounds where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Transform {
    Crop(Bounds),
    /// Along x, left becomes right.
    Flip(Axis),
    /// Quarter turns, clockwise.
    Rotate(u8),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("live cells would lie off the grid")]
pub struct OffGrid;

/// Why two worlds cannot be combined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("their rules are {0} and {1}")]
    Rules(String, String),
    #[error("the rule's background flashes, and only one of them is at an even generation")]
    Parities,
}

impl Transform {
    fn apply(&self, pattern: &Pattern) -> Pattern {
        match self {
            Self::Crop(bounds) => pattern.cropped(bounds),
            Self::Flip(Axis::X) => pattern.flipped_horizontally(),
            Self::Flip(Axis::Y) => pattern.flipped_vertically(),
            Self::Rotate(turns) => match turns % 4 {
                0 => pattern.clone(),
                1 => pattern.rotated_clockwise(),
                2 => pattern.flipped_horizontally().flipped_vertically(),
                _ => pattern.rotated_anticlockwise(),
            },
            Self::Move(by) => pattern.translated(by),
        }
    }
}

impl World {
    /// The world after some transforms in turn. On a plain torus or tube the cells wrap round.
    ///
    /// # Errors
    /// When cells would lie off any other grid, or would overlap as they wrap.
    pub fn transformed(&self, transforms: &[Transform]) -> Result<Self, OffGrid> {
        let pattern = transforms.iter().fold(self.pattern.clone(), |cells, it| it.apply(&cells));
        let topology = self.topology;
        let bounds = (topology != crate::Topology::Plane).then(|| pattern.bounds()).flatten();
        let Some(bounds) = bounds.filter(|bounds| !topology.holds(bounds)) else {
            return Ok(self.with_pattern(pattern));
        };
        let grid = topology.extent(&bounds);
        if !topology.repeats() || bounds.width > grid.width || bounds.height > grid.height {
            return Err(OffGrid);
        }
        let laps = |axis, distance: &BigInt| {
            topology.length(axis).map_or(BigInt::ZERO, |length| distance / length * length)
        };
        let distance = &grid.corner - &bounds.corner;
        let near = Position::new(laps(Axis::X, &distance.x), laps(Axis::Y, &distance.y));
        let copies = topology.repeated(&topology.repeated(&pattern.translated(&near)));
        Ok(self.with_pattern(copies.cropped(&grid)))
    }

    /// The cells of both, each where it lies, at this world's generation.
    ///
    /// # Errors
    /// When the rules or the grids differ.
    pub fn combined(&self, other: &Self, combination: Combination) -> Result<Self, Mismatch> {
        if self.rule != other.rule || self.topology != other.topology {
            return Err(Mismatch::Rules(self.rule_text(), other.rule_text()));
        }
        if self.rule.strobes() && self.generation.bit(0) != other.generation.bit(0) {
            return Err(Mismatch::Parities);
        }
        let (ours, theirs) = (&self.pattern, &other.pattern);
        Ok(self.with_pattern(match combination {
            Combination::Or => ours.union(theirs),
            Combination::Xor => ours.symmetric_difference(theirs),
            Combination::And => ours.intersection(theirs),
            Combination::Minus => ours.without(theirs),
        }))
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
            (Transform::Rotate(1), "41 .2 .3"),
            (Transform::Rotate(2), "..4 321"),
            (Transform::Rotate(3), "3. 2. 14"),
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
            assert_eq!(moved("/2/4:P3,1"), Err(OffGrid));
        }
        assert_eq!(world("123", "/2/4:T3,1").transformed(&[Transform::Rotate(1)]), Err(OffGrid));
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
}
