use life_domain::{Halt, Pattern, Topology};
use life_engine::Options;

use super::*;
use crate::fixtures::{Record, cancellation, glider, monitor, size};
use crate::ports::{Destination, MockFilmWriter, MockPictureWriter};

fn request(name: &str, generations: u64) -> RenderRequest {
    RenderRequest {
        generations: Some(generations.into()),
        look: Look::default(),
        focus: Focus::Everything,
        output: PictureOutput::new(Destination::Path(name.into()), None).unwrap(),
        every: None,
        frames_a_second: 10.0,
        camera: Camera::Fixed,
    }
}

fn sized(size: Option<Size>) -> RenderRequest {
    RenderRequest { look: Look { size, ..Look::default() }, ..request("a", 0) }
}

fn rendered(
    world: World,
    request: &RenderRequest,
    cancelled: bool,
) -> Result<Vec<Scene>, PictureError> {
    let scenes = Record::new();
    let (stills, frames) = (scenes.clone(), scenes.clone());
    let mut pictures = MockPictureWriter::new();
    pictures.expect_check().return_const(Ok(()));
    pictures.expect_scene().returning(move |scene, _| {
        stills.push(scene.clone());
        Ok(())
    });
    pictures.expect_film().return_once(move |_, _, _| {
        let mut film = MockFilmWriter::new();
        film.expect_add().returning(move |scene| {
            frames.push(scene.clone());
            Ok(())
        });
        film.expect_finish().once().return_const(Ok(()));
        Ok(Box::new(film))
    });
    let sampler =
        Sampler { options: Options::default(), monitor: monitor(cancellation(cancelled)) };
    Render { pictures: &pictures, sampler }.render(Document::of(world), request)?;
    Ok(scenes.items())
}

fn lit(scene: &Scene) -> usize {
    scene.densities.shades.iter().filter(|&&shade| shade > 0).count()
}

#[test]
fn a_small_pattern_gets_large_cells_and_a_margin() {
    let scene = &rendered(glider(), &request("a.PNG", 4), false).unwrap()[0];
    assert_eq!((scene.size, scene.magnification, lit(scene)), (size(224, 224), 32, 5));
}

#[test]
fn a_grid_is_shown_whole() {
    let world = glider().placed_on(Topology::torus(size(60, 30)), None).unwrap();
    let scene = &rendered(world, &request("a.svg", 0), false).unwrap()[0];
    assert_eq!(
        (scene.densities.width, scene.densities.height, scene.size),
        (60, 30, size(720, 360))
    );
}

#[test]
fn a_vast_pattern_fits_any_size() {
    let far = glider().pattern.translated(&Position::new(BigUint::from(10u8).pow(99), 0));
    let world = World::of(glider().pattern.union(&far));
    for asked in [None, Some(size(300, 7)), Some(size(64, 64))] {
        let scene = &rendered(world.clone(), &sized(asked), false).unwrap()[0];
        assert_eq!((lit(scene), scene.caption.is_some()), (2, asked.is_none()));
        assert_eq!(scene.size, asked.unwrap_or(scene.size));
    }
}

#[test]
fn a_film_keeps_every_frame_in_view() {
    let frames = rendered(glider(), &request("a.gif", 40), false).unwrap();
    assert_eq!(frames.iter().map(lit).collect::<Vec<_>>(), [5; 41]);
    assert_ne!(frames[0], frames[4]);
}

#[test]
fn a_followed_glider_stays_put() {
    let frames = rendered(
        glider(),
        &RenderRequest { camera: Camera::Following, ..request("a.gif", 40) },
        false,
    )
    .unwrap();
    assert_eq!((&frames[40], frames[0].size), (&frames[0], size(224, 224)));
}

#[test]
fn an_empty_world_is_an_empty_picture() {
    assert_eq!(
        lit(&rendered(World::of(Pattern::default()), &request("a.gif", 2), false).unwrap()[2]),
        0
    );
}

#[test]
fn nothing_is_written_after_a_refusal_or_an_interruption() {
    let endless = RenderRequest { every: Some(1u8.into()), ..request("a.gif", 1_000_000_000) };
    assert!(matches!(rendered(glider(), &endless, false), Err(PictureError::TooMany { .. })));
    let huge = sized(Some(size(99_999, 99_999)));
    assert_eq!(rendered(glider(), &huge, false), Err(PictureError::TooLarge));
    assert_eq!(rendered(glider(), &request("a.gif", 9), true), Err(Halt::Cancelled.into()));
    assert!(
        PictureOutput::new(Destination::Path("a.jpg".into()), None).unwrap_err().contains(".png")
    );
}

#[test]
fn a_view_is_shown_exactly_with_cells_of_the_size_asked_for() {
    let view = |width: u32| RenderRequest {
        look: Look { cell: Some(10), ..Look::default() },
        focus: Focus::View(Bounds::new(Position::new(1, -1), width, 4u8)),
        ..request("a.png", 0)
    };
    let scene = &rendered(glider(), &view(5), false).unwrap()[0];
    assert_eq!((scene.size, lit(scene)), (size(50, 40), 4));
    assert_eq!(rendered(glider(), &view(2000), false), Err(PictureError::TooManyPixels));
}

#[test]
fn the_core_leaves_escaping_ships_out_of_view() {
    let r_pentomino = World::of(Pattern::drawn(".## ##. .#."));
    let core = RenderRequest { focus: Focus::Core, ..request("a.png", 5000) };
    let scene = &rendered(r_pentomino, &core, false).unwrap()[0];
    assert_eq!((lit(scene), scene.magnification), (116 - 6 * 5, 6));
}

#[test]
fn a_loop_is_one_period_and_leads_back_into_itself() {
    let looped = |world, start| {
        rendered(
            world,
            &RenderRequest { camera: Camera::Looping, ..request("a.gif", start) },
            false,
        )
    };
    let frames = looped(glider(), 0).unwrap();
    assert_eq!((frames.len(), Ok(frames)), (4, looped(glider(), 4)));
    let gun = World::of(Pattern::drawn(life_domain::drawings::GOSPER_GUN));
    assert_eq!(looped(gun, 0).unwrap().len(), 30);
    let dying = World::of(Pattern::drawn("##"));
    assert!(matches!(looped(dying, 0), Err(PictureError::NoLoop(_))));
}
