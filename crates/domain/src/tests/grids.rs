use super::*;
use crate::rule::Counts;

#[track_caller]
fn check(before: &str, edges: Edges, after: &str) {
    assert_eq!(next_generation(&grid(before), &Rule::life(), edges), grid(after));
}

#[test]
fn cells_live_and_die_by_their_neighbours() {
    check("... .#. ...", Edges::Dead, "... ... ...");
    check("##. #.. ...", Edges::Dead, "##. ##. ...");
    check("... ### ...", Edges::Dead, ".#. .#. .#.");
    check("### ### ###", Edges::Dead, "#.# ... #.#");
}

#[test]
fn a_torus_wraps_and_dead_edges_do_not() {
    check("..... #.... #.... #.... .....", Edges::Torus, "..... ..... ##..# ..... .....");
    check("..... #.... #.... #.... .....", Edges::Dead, "..... ..... ##... ..... .....");
    check("#", Edges::Torus, ".");
}

#[test]
fn each_surface_joins_its_edges_in_its_own_way() {
    let seen = |edges: Edges, x, y| {
        edges.resolve(Coordinates::new(x, y), size(6, 6)).map(|at| (at.x, at.y)).unwrap()
    };
    assert_eq!(seen(Edges::ShiftedTorus { axis: Axis::X, shift: 2 }, 5, 6), (1, 0));
    assert_eq!(seen(Edges::ShiftedTorus { axis: Axis::Y, shift: 2 }, -1, 1), (5, 5));
    assert_eq!(seen(Edges::Klein { axis: Axis::X, shifted: false }, 1, -1), (4, 5));
    assert_eq!(seen(Edges::Klein { axis: Axis::X, shifted: false }, 6, 1), (0, 1));
    assert_eq!(seen(Edges::Klein { axis: Axis::Y, shifted: true }, 6, 1), (0, 3));
    assert_eq!(
        [(1, 6), (-1, 1), (6, 6)].map(|(x, y)| seen(Edges::CrossSurface, x, y)),
        [(4, 0), (5, 4), (5, 5)]
    );
    assert_eq!(
        [(2, -1), (-1, 2), (6, 2), (2, 6)].map(|(x, y)| seen(Edges::Sphere, x, y)),
        [(0, 2), (2, 0), (2, 5), (5, 2)]
    );
}

#[test]
fn overlap_joins_live_cells_and_drops_the_overhang() {
    let laid = |x, y| overlap(grid("#.. ... ..."), &grid("## .#"), Coordinates::new(x, y));
    assert_eq!(laid(1, 1), grid("#.. .## ..#"));
    assert_eq!(laid(2, -1), grid("#.. ... ..."));
    assert_eq!(laid(-1, 2), grid("#.. ... #.."));
}

#[test]
fn expanding_leaves_the_odd_cell_right_and_below() {
    assert_eq!(
        grid("##").expanded_from_centre(size(5, 4)).unwrap(),
        grid("..... .##.. ..... .....")
    );
    let wide = grid("###").expanded_from_centre(size(129, 1)).unwrap();
    assert_eq!((wide.rows()[0].words(), wide.population()), (&[1 << 63, 3, 0][..], 3));
}

#[test]
fn a_grid_is_shown_in_hashes_and_dots() {
    assert_eq!(format!("{:?}", grid("#. .#")), "Grid 2x2\n#.\n.#\n");
}

#[test]
fn impossible_sizes_are_refused() {
    assert_eq!(Size::new(Rows(0), Columns(3)), Err(SizeError::Zero));
    assert_eq!(Size::new(Rows(3), Columns(1 << 31)), Err(SizeError::TooLong));
    assert!(Grid::dead(size(1_000_000, 1_000_000)).unwrap_err().to_string().contains("memory"));
}

#[test]
fn stored_cells_are_those_that_differ_from_the_background() {
    let rule = |birth, survival| TwoStateRule::totalistic(Counts { birth, survival });
    let reversed_life = rule(0b1_1001_1111, 0b1_1101_1111);
    assert_eq!(reversed_life.stored_phases(), [TwoStateRule::life()]);

    let (flashing, start) =
        (rule(0b0_0000_1011, 0b0_0000_0100), grid("....... ..##... ...#... ....... ......."));
    let flashing = Rule::from(flashing);
    let stored = flashing
        .stored_phases()
        .iter()
        .fold(start.clone(), |grid, rule| next_generation(&grid, rule, Edges::Torus));
    let real = (0..2).fold(start, |grid, _| next_generation(&grid, &flashing, Edges::Torus));
    assert!(flashing.strobes() && !reversed_life.strobes());
    assert_eq!(stored, real);
}
