use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;

/// Keyed by row and then column, so that it is in reading order.
type Plain = BTreeMap<(i64, i64), u8>;

fn plain_cells() -> impl Strategy<Value = Plain> {
    let states = prop_oneof![1..4u8, 1..=255u8];
    prop::collection::btree_map((-3..3i64, -70..70i64), states, 0..200)
}

fn pattern(cells: &Plain) -> Pattern {
    cells.iter().map(|(&(y, x), &state)| (Coordinates::new(x, y), Cell(state))).collect()
}

fn plain(pattern: &Pattern) -> Plain {
    let cells = pattern.cell_states(&Position::default()).unwrap();
    cells.map(|(at, Cell(state))| ((at.y, at.x), state)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn set_operations_keep_states(ours in plain_cells(), theirs in plain_cells(), shift in -9..9i64) {
        let (one, other) = (pattern(&ours), pattern(&theirs).translated(&Position::new(shift, 1)));
        let theirs: Plain = theirs.into_iter().map(|((y, x), state)| ((y + 1, x + shift), state)).collect();
        let (shared, own): (Plain, Plain) = ours.clone().into_iter().partition(|(at, _)| theirs.contains_key(at));
        prop_assert_eq!(plain(&one.intersection(&other)), shared);
        prop_assert_eq!(plain(&one.without(&other)), own);
        prop_assert_eq!(plain(&one.union(&other)), theirs.into_iter().chain(ours).collect::<Plain>());
    }

    #[test]
    fn states_survive_grids_and_turns_and_are_counted(cells in plain_cells()) {
        let (pattern, corner) = (pattern(&cells), Position::new(-75, -5));
        prop_assert_eq!(&Pattern::from_grid(&pattern.to_grid(&corner, size(150, 10)).unwrap(), &corner), &pattern);
        let swapped = cells.iter().map(|(&(y, x), &state)| ((x, y), state)).collect();
        prop_assert_eq!(pattern.transposed().at_origin(), self::pattern(&swapped).at_origin());
        prop_assert_eq!(pattern.highest_state().0, cells.values().copied().max().unwrap_or(0));
        let mut populations = BTreeMap::new();
        for &state in cells.values() {
            *populations.entry(Cell(state)).or_default() += 1u8;
        }
        prop_assert_eq!(pattern.populations(), populations);
    }

    #[test]
    fn a_pixel_shows_the_lowest_state_under_it(cells in plain_cells(), scale in 0..8u32) {
        let pattern = pattern(&cells).union(&Pattern::drawn("9").translated(&Position::new(0, 9)));
        let (corner, mut lowest) = (pattern.corner().clone(), vec![0; 300 * 80]);
        for (at, Cell(state)) in pattern.cell_states(&corner).unwrap() {
            let pixel = &mut lowest[usize::try_from((at.y >> scale) * 300 + (at.x >> scale)).unwrap()];
            *pixel = if *pixel == 0 { state } else { state.min(*pixel) };
        }
        prop_assert_eq!(pattern.sample(&Viewport { corner, scale, width: 300, height: 80 }).states, lowest);
    }
}

#[test]
fn patterns_that_differ_only_in_a_state_are_not_equal() {
    assert_ne!(Pattern::drawn("#2"), Pattern::drawn("#3"));
    assert_ne!(Pattern::drawn("#2"), Pattern::drawn("##"));
    assert_ne!(grid("#2"), grid("##"));
    assert_eq!(Pattern::drawn("#2").with_states(|_| Cell::ALIVE), Pattern::drawn("##"));
    assert_eq!(overlap(grid("#3."), &grid("2.z"), Coordinates::default()).to_string(), "#3z\n");
}

#[test]
fn a_long_run_keeps_its_state() {
    let mut builder = PatternBuilder::within(1 << 20);
    builder.add_cells(Coordinates::new(5, 0), 1 << 40, Cell(200));
    builder.add_cells(Coordinates::new(0, 0), 5, Cell(2));
    let pattern = builder.finish().unwrap();
    assert_eq!(
        pattern.populations(),
        [(Cell(2), 5u8.into()), (Cell(200), (1u64 << 40).into())].into()
    );
    assert_eq!(pattern.cell(&Position::new(1u64 << 39, 0)), Cell(200));
}
