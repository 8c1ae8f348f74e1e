use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn each_pixel_shows_how_full_its_square_is(
        cells in prop::collection::vec((0..300i64, 0..300i64), 1..400),
        (scale, left, top) in (0..10u32, -70..40i64, -70..40i64),
        (width, height) in (1..200usize, 1..200usize),
    ) {
        // Copies share their nodes, and a filled corner keeps the tree at the origin.
        let tile = cells.into_iter().map(|(x, y)| Coordinates::new(x, y)).collect::<Pattern>().union(&Pattern::filled(&Bounds::new(Position::default(), 20u8, 20u8)));
        let tile = tile.square(&Position::default(), 9);
        let pattern = Pattern::from_tree(Node::branch(std::array::from_fn(|_| tile.clone())), 10, Position::default());
        let mut counts = vec![0u64; width * height];
        for at in pattern.cells(&Position::default()).unwrap() {
            if let (Ok(x), Ok(y)) = (usize::try_from((at.x >> scale) - left), usize::try_from((at.y >> scale) - top)) && x < width && y < height {
                counts[y * width + x] += 1;
            }
        }
        let corner = Position::new(left << scale, top << scale);
        for (shade, count) in pattern.sample(&Viewport { corner, scale, width, height }).shades.into_iter().zip(counts) {
            prop_assert_eq!(shade == 0, count == 0);
            prop_assert!(u64::from(shade).abs_diff((255 * count) >> (2 * scale)) <= 1);
        }
    }
}

#[test]
fn one_cell_is_seen_from_any_distance() {
    let far = num_bigint::BigInt::from(-1) << 3000;
    let viewport =
        Viewport { corner: Position { x: far, y: 0.into() }, scale: 3000, width: 3, height: 1 };
    assert_eq!(Pattern::drawn("#").sample(&viewport).shades, [0, 1, 0]);
}
