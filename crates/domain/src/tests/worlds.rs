use super::*;

fn placed(picture: &str, columns: u64, rows: u64) -> Result<Grid, DoesNotFit> {
    let frame = Some(grid(picture).size().at(Position::default()));
    let document = Document { frame, ..Document::of(World::of(Pattern::drawn(picture))) };
    let size = size(columns, rows);
    let world = document.placed_on(Topology::torus(size))?.world;
    Ok(world.pattern.to_grid(&size.centred().corner, size).unwrap())
}

#[test]
fn a_pattern_is_centred_with_its_margins() {
    assert_eq!(placed("#. ..", 5, 4), Ok(grid("..... .#... ..... .....")));
    assert_eq!(placed("#.. ..#", 3, 2), Ok(grid("#.. ..#")));
}

#[test]
fn margins_give_way_but_live_cells_do_not() {
    assert_eq!(placed("##......", 4, 1), Ok(grid(".##.")));
    assert_eq!(placed("#...#", 4, 9), Err(DoesNotFit { columns: 5u8.into(), rows: 1u8.into() }));
}

#[test]
fn a_world_stays_put_on_its_own_surface_and_along_an_endless_side() {
    let world = World::of(Pattern::drawn("#").translated(&Position::new(40, 70)));
    assert_eq!(Document::of(world.clone()).placed_on(Topology::Plane).unwrap().world, world);
    let tube = Topology::Strip { axis: Axis::X, length: 9, wraps: true };
    let on_tube = world.placed_on(tube, None).unwrap().pattern;
    assert_eq!(on_tube.bounds().unwrap().corner, Position::new(0, 70));
    assert!(
        tube.repeats()
            && tube.holds(&on_tube.bounds().unwrap())
            && !tube.holds(&world.pattern.bounds().unwrap())
    );
    assert_eq!(
        tube.repeated(&on_tube, &Bounds::new(Position::new(-99, 0), 199u8, 99u8)).bounds(),
        Some(Bounds::new(Position::new(-9, 70), 19u8, 1u8))
    );
}
