//! `life render` and `life plot`, with each picture decoded.

use std::fs::File;
use std::io::BufReader;

use crate::support::{Scratch, assert_has, life};

/// Whether each pixel has the cells' colour, which is the only one with much more green than red.
struct Picture {
    width: usize,
    lit: Vec<bool>,
}

impl Picture {
    fn new(width: usize, indices: &[u8], palette: &[u8]) -> Self {
        let is_lit = |index: &u8| {
            palette[3 * usize::from(*index) + 1]
                > palette[3 * usize::from(*index)].saturating_add(60)
        };
        Self { width, lit: indices.iter().map(is_lit).collect() }
    }

    fn png(scratch: &Scratch, name: &str) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(scratch.path(name)).unwrap()))
            .read_info()
            .unwrap();
        let mut indices = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut indices).unwrap();
        Self::new(frame.width as usize, &indices, reader.info().palette.as_ref().unwrap())
    }

    /// The middle of each square of `side` pixels, with a space after each row.
    fn cells(&self, side: usize) -> String {
        let rows = self.lit.chunks(self.width).skip(side / 2).step_by(side);
        let row = |row: &[bool]| {
            row.iter()
                .skip(side / 2)
                .step_by(side)
                .map(|&lit| if lit { '#' } else { '.' })
                .collect()
        };
        rows.map(row).collect::<Vec<String>>().join(" ")
    }
}

#[test]
fn a_png_shows_the_generation_asked_for() {
    let scratch = Scratch::new();
    scratch.life("render blinker -g 1 --torus 5x5 --size 50x50 --grid -o a.png").succeeds();
    assert_eq!(Picture::png(&scratch, "a.png").cells(10), "..... ..#.. ..#.. ..#.. .....");
}

#[test]
fn the_gun_at_a_trillion_is_a_diagonal_line() {
    let scratch = Scratch::new();
    scratch.life("render gosper-glider-gun -g 1e12 -o a.png").succeeds();
    let picture = Picture::png(&scratch, "a.png");
    let firsts: Vec<_> = picture
        .lit
        .chunks(picture.width)
        .filter_map(|row| row.iter().position(|&lit| lit))
        .collect();
    assert!(
        firsts.len() > 300 && firsts.is_sorted() && firsts[firsts.len() - 1] - firsts[0] > 300,
        "{firsts:?}"
    );
}

#[test]
fn a_gif_loops_through_every_step_at_the_rate_asked_for() {
    let scratch = Scratch::new();
    scratch
        .life("render glider --torus 5x5 --size 25x25 -g 5 --every 2 --fps 30 -o a.gif")
        .succeeds();
    let mut decoder =
        gif::DecodeOptions::new().read_info(File::open(scratch.path("a.gif")).unwrap()).unwrap();
    let (palette, mut frames, mut time) =
        (decoder.global_palette().unwrap().to_vec(), Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames.push(Picture::new(frame.width.into(), &frame.buffer, &palette).cells(5));
        time += frame.delay;
    }
    assert_eq!((frames.len(), time, decoder.repeat()), (4, 13, gif::Repeat::Infinite));
    assert_eq!(
        (&*frames[0], &*frames[2]),
        ("..... ..#.. ...#. .###. .....", "..... ..... ...#. ....# ..###")
    );
}

#[test]
fn an_svg_is_well_formed_and_keeps_a_name_as_text() {
    let scratch = Scratch::with("a.rle", "#N <script>&\u{1b}[2J\nx = 3, y = 1\n3o!\n");
    for command in ["render a.rle --to svg", "plot a.rle -g 9 --to svg"] {
        let svg = scratch.life(command).succeeds();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let title =
            document.descendants().find(|node| node.has_tag_name("title")).unwrap().text().unwrap();
        assert!(title.starts_with("<script>&") && !svg.contains('\u{1b}'), "{title:?}");
    }
    assert_has(&scratch.life("render a.rle --to svg").succeeds(), &[r#"d="M2 2h3v1h-3z""#]);
}

#[test]
fn a_plot_has_labelled_axes_and_a_rising_curve() {
    let svg = life("plot gosper-glider-gun -g 1e9 --log --to svg").succeeds();
    assert_has(&svg, &[">population<", ">generation<", ">1e9<", ">1,000<"]);
    let scratch = Scratch::new();
    scratch.life("plot gosper-glider-gun -g 1e9 --size 400x300 -o a.png").succeeds();
    let picture = Picture::png(&scratch, "a.png");
    let firsts: Vec<_> =
        picture.lit.chunks(400).rev().filter_map(|row| row.iter().position(|&lit| lit)).collect();
    assert!(firsts.len() > 100 && firsts.is_sorted(), "{firsts:?}");
    scratch.life("plot glider -g 0 -o a.gif").succeeds();
    assert_eq!(
        gif::DecodeOptions::new()
            .read_info(File::open(scratch.path("a.gif")).unwrap())
            .unwrap()
            .width(),
        800
    );
}

#[test]
fn impossible_pictures_are_refused_before_any_work() {
    life("render acorn -g 1e9 --every 1 -o a.gif").fails(1, &["1,000,000,001 frames", "--every"]);
    life("plot acorn -g 1e9 --every 1 -o a.png").fails(1, &["points", "--every"]);
    life("render acorn -g 1e99 --rule B2/S -o missing/a.png").fails(1, &["missing/a.png"]);
    life("render acorn --size 99999x9 -o a.png").fails(2, &["16384"]);
    life("render acorn --follow -o a.png").fails(2, &["--follow", "GIF"]);
    life("render acorn --fps 0 -o a.gif").fails(2, &["--fps"]);
    life("render acorn -o a.jpg").fails(2, &["FILE", ".png"]);
}

#[test]
fn the_default_step_of_a_gif_freezes_no_oscillator() {
    let scratch = Scratch::new();
    for film in ["blinker -g 480", "pulsar -g 720", "pentadecathlon -g 3600", "toad -g 1e9"] {
        scratch.life(&format!("render {film} --size 40x40 -o a.gif")).succeeds();
        let file = File::open(scratch.path("a.gif")).unwrap();
        let frames = gif::DecodeOptions::new().read_info(file).unwrap().into_iter();
        let frames: Vec<_> = frames.map(|frame| frame.unwrap().buffer).collect();
        assert!(frames.len() <= 241, "{film}");
        // The last step is whatever is left.
        assert!(frames[..frames.len() - 1].windows(2).all(|pair| pair[0] != pair[1]), "{film}");
    }
}

#[test]
fn a_plot_shows_the_range_between_its_points() {
    let scratch = Scratch::new();
    scratch.life("plot pulsar -g 6000 -o a.png").succeeds();
    let picture = Picture::png(&scratch, "a.png");
    let height = picture.lit.chunks(picture.width).filter(|row| row[400]).count();
    // From 48 to 72 cells, where 80 cells are 342 pixels.
    assert!((102..=106).contains(&height), "{height}");
}

#[test]
fn an_svg_of_cells_smaller_than_pixels_holds_a_raster() {
    let scratch = Scratch::new();
    scratch.life("soup 1000x1000 --seed 1 -o soup.mc").succeeds();
    let svg = scratch.life("render soup.mc --to svg").succeeds();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.has_tag_name("image")));
    assert!(svg.len() < 500_000, "{}", svg.len());
}
