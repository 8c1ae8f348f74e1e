use std::collections::BTreeSet;

use num_bigint::BigUint;
use proptest::prelude::*;

use super::*;

/// Row first, so that the order is the reading order.
type Set = BTreeSet<(i64, i64)>;

fn sets() -> impl Strategy<Value = Set> {
    let near = || prop_oneof![-70..70i64, -70..70i64, -5000..5000i64];
    prop::collection::btree_set((near(), near()), 0..80)
}

/// Built off the origin and moved back, so that blocks lie at any offset.
fn pattern(set: &Set, offset: i64) -> Pattern {
    let moved: Pattern =
        set.iter().map(|&(y, x)| Coordinates::new(x + offset, y - 3 * offset)).collect();
    moved.translated(&Position::new(-offset, 3 * offset))
}

fn set(pattern: &Pattern) -> Set {
    pattern.cells(&Position::default()).unwrap().map(|at| (at.y, at.x)).collect()
}

fn bounds(set: &Set) -> Option<Bounds> {
    set.iter()
        .map(|&(y, x)| Bounds::new(Position::new(x, y), 1u8, 1u8))
        .reduce(|all, cell| all.including(&cell))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn a_pattern_is_its_cells(cells in sets(), offset in -99..99i64) {
        let built = pattern(&cells, offset);
        let listed = built.cells(&Position::default()).unwrap().map(|at| (at.y, at.x));
        prop_assert!(listed.eq(cells.iter().copied()));
        prop_assert_eq!((built.population(), built.bounds()), (cells.len().into(), bounds(&cells)));
        prop_assert!(cells.iter().all(|&(y, x)| built.cell(&Position::new(x, y)).is_alive()));
        prop_assert_eq!(built, pattern(&cells, 0));
    }

    #[test]
    fn patterns_combine_as_sets_do(one in sets(), other in sets(), offset in -99..99i64, (width, height) in (0..200u32, 0..200u32)) {
        let other = &other | &one.iter().step_by(2).copied().collect();
        let (ours, theirs) = (pattern(&one, 5), pattern(&other, offset));
        prop_assert_eq!(set(&ours.union(&theirs)), &one | &other);
        prop_assert_eq!(set(&ours.without(&theirs)), &one - &other);
        prop_assert_eq!(ours == theirs, one == other);
        let inside = |&(y, x): &(i64, i64)| (0..width.into()).contains(&(x - offset)) && (0..height.into()).contains(&(y + 50));
        let cropped = ours.cropped(&Bounds::new(Position::new(offset, -50), width, height));
        prop_assert_eq!(set(&cropped), one.into_iter().filter(inside).collect::<Set>());
    }

    #[test]
    fn turns_and_flips_keep_the_corner(cells in sets(), offset in -99..99i64) {
        let built = pattern(&cells, offset);
        let corner = built.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        let image = |map: fn((i64, i64)) -> (i64, i64)| pattern(&cells.iter().copied().map(map).collect(), 0).at_origin().translated(&corner);
        prop_assert_eq!(built.flipped_horizontally(), image(|(y, x)| (y, -x)));
        prop_assert_eq!(built.flipped_vertically(), image(|(y, x)| (-y, x)));
        prop_assert_eq!(built.rotated_clockwise(), image(|(y, x)| (x, -y)));
        prop_assert_eq!(built.rotated_anticlockwise(), image(|(y, x)| (-x, y)));
    }

    #[test]
    fn runs_of_any_length_are_built_exactly(runs in prop::collection::vec((-9000..9000i64, -99..99i64, prop_oneof![1..200u64, 4000..70_000u64]), 0..12)) {
        let (mut builder, mut expected) = (PatternBuilder::within(1 << 30), Pattern::default());
        for (x, y, length) in runs {
            builder.add_run(Coordinates::new(x, y), length);
            expected = expected.union(&Pattern::filled(&Bounds::new(Position::new(x, y), length, 1u8)));
        }
        prop_assert_eq!(builder.finish().unwrap(), expected);
    }
}

#[test]
fn distance_and_repetition_cost_little() {
    let glider = Pattern::drawn(".#. ..# ###");
    assert!(
        glider.union(&glider.translated(&Position::new(1_000_000, 1_000_000))).bytes() < 8 << 10
    );
    let mut builder = PatternBuilder::within(64 << 20);
    (0..20_000).for_each(|y| builder.add_run(Coordinates::new(0, y), 999_999_999_999));
    assert_eq!(builder.finish().unwrap().population(), BigUint::from(20_000 * 999_999_999_999u64));
}

#[test]
fn equal_blocks_count_once_though_they_are_not_shared() {
    let cells = [(0, 0), (64, 0), (640, 128), (129, 0)].map(|(x, y)| Coordinates::new(x, y));
    let pattern: Pattern = cells.into_iter().collect();
    assert_eq!((pattern.live_blocks(), pattern.distinct_blocks()), (4, 2));
}

#[test]
fn a_tree_thousands_of_levels_deep_is_handled() {
    let side = BigUint::from(10u8).pow(1999);
    let square = Bounds::new(Position::new(-7, 3), side.clone(), side.clone());
    let filled = Pattern::filled(&square).transposed();
    assert_eq!((filled.population(), filled.bounds()), (&side * &side, Some(square)));
    assert_eq!(filled.strips(&Position::default()).err(), Some(TooLarge::Extent));
    let corner = filled.cropped(&Bounds::new(Position::new(-9, 0), 4u8, 4u8));
    assert_eq!(format!("{corner:?}"), "2 cells in 2x1 at (-7, 3)\n##\n");
    assert_eq!(set(&corner), [(3, -7), (3, -6)].into());
}

#[test]
fn a_builder_keeps_to_its_memory() {
    for length in [1, 1 << 40] {
        let mut builder = PatternBuilder::within(100 << 10);
        (0..1000).for_each(|index| builder.add_run(Coordinates::new(index, 64 * index), length));
        assert_eq!(builder.finish().err(), Some(TooLarge::Memory { bytes: 100 << 10 }));
    }
}
