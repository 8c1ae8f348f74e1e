use super::*;

fn arrived(mut viewer: Viewer) -> Viewer {
    while !viewer.work(1000).unwrap() {}
    viewer
}

fn open(fragment: &str) -> Viewer {
    arrived(Viewer::open(fragment).unwrap())
}

#[test]
fn it_begins_and_restarts_at_the_generation_asked_for() {
    let mut viewer = Viewer::open("pattern=r-pentomino&g=1103").unwrap();
    viewer.step(5);
    viewer.pause();
    assert_eq!((viewer.work(0), viewer.status()), (Ok(false), "Going to generation 1,103".into()));
    viewer.rest();
    let mut viewer = arrived(viewer);
    assert_eq!(viewer.status(), "Generation 1,103, population 116");
    viewer.step(7);
    let mut viewer = arrived(viewer);
    viewer.step(u32::MAX);
    viewer.pause();
    assert_eq!((viewer.generation(), viewer.is_behind()), ("1110".into(), false));
    viewer.restart();
    assert_eq!((viewer.generation(), viewer.population()), ("1103".into(), "116".into()));
    assert_eq!(viewer.name().as_deref(), Some("R-pentomino"));
}

#[test]
fn what_cannot_be_shown_gets_a_message() {
    for (fragment, message) in [
        ("pattern=gliderr", "did you mean 'glider'?"),
        ("pattern=glider&g=soon", "is not a generation"),
        ("pattern=%23CXRLE Gen=9%0Ax = 1, y = 1%0Ao!&g=3", "begins at generation 9"),
    ] {
        assert!(Viewer::open(fragment).err().unwrap().contains(message), "{fragment}");
    }
}

#[test]
fn a_run_that_cannot_go_on_leaves_the_cells_on_show() {
    let mut viewer = Viewer::open("pattern=glider&g=8").unwrap();
    let options = Options { max_memory: 0, ..Options::default() };
    viewer.simulation = Simulation::new(viewer.shown.clone(), options);
    assert!(viewer.work(u32::MAX).unwrap_err().contains("more memory"));
    assert_eq!((viewer.status(), viewer.is_behind()), ("Generation 0, population 5".into(), false));
}

#[test]
fn cells_have_their_lattices_shape_from_close_up_and_a_pixel_from_afar() {
    for (rule, corners) in [("B3/S23", 4), ("B2/S34H", 6), ("B45/S34L", 3)] {
        let mut viewer = open(&format!("pattern=3o!&rule={rule}"));
        let near = viewer.paint(false);
        assert_eq!((near.corners, near.shapes.len()), (corners, 3 * (3 + 2 * corners)), "{rule}");
        viewer.zoom(-3.0, 320.0, 240.0);
        let far = viewer.paint(true);
        let live = far.tiles.chunks(4).filter(|pixel| *pixel == [13, 94, 88, 255]);
        assert_eq!((live.count(), far.shapes.len()), (3, 0), "{rule}");
    }
}

#[test]
fn a_square_has_whole_pixels_and_moves_with_the_view() {
    let mut viewer = open("pattern=o!&rule=/2/3");
    viewer.resize(100.0, 100.0, 1.0);
    viewer.pan(10.0, 0.0);
    let red_square = [255, 0, 0, 53, 43, 68, 43, 68, 58, 53, 58].map(|it: u8| f32::from(it));
    assert_eq!(viewer.paint(true).shapes, red_square);
}
