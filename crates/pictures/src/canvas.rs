//! A drawing as pixels.

use life_domain::picture::Placement;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::drawing::{Anchor, Drawing, Shape};
use crate::palette::Colour;

pub const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);
pub const LINE_HEIGHT: usize = RasterHeight::Size16.val();

pub struct Canvas {
    width: usize,
    height: usize,
    /// Places in the palette, in reading order.
    pub pixels: Vec<u8>,
}

impl Canvas {
    pub fn of(drawing: &Drawing) -> Self {
        let (width, height) = (drawing.width, drawing.height);
        let mut canvas = Self { width, height, pixels: vec![Colour::BACKGROUND.0; width * height] };
        for shape in &drawing.shapes {
            match *shape {
                Shape::Cells { x, y, ref dots, columns, side, .. } => {
                    canvas.cells((x, y), dots, columns, side);
                }
                Shape::Tiles {
                    area: [x, y, width, height],
                    ref dots,
                    columns,
                    placement,
                    lines,
                } => {
                    let pixels = tile_pixels([width, height], dots, columns, placement, lines);
                    canvas.cells((x, y), &pixels, width, 1);
                }
                Shape::Rectangle { x, y, width, height, colour } => {
                    for row in canvas.pixels.chunks_mut(canvas.width).skip(y).take(height) {
                        row.iter_mut().skip(x).take(width).for_each(|pixel| *pixel = colour.0);
                    }
                }
                Shape::Curve(ref points) => {
                    for (&from, &to) in
                        points.iter().zip(points.iter().skip(1).chain(points.last()))
                    {
                        canvas.segment(from, to);
                    }
                }
                Shape::Text { x, y, anchor, colour, ref text } => {
                    canvas.text((x, y), anchor, colour, text);
                }
            }
        }
        canvas
    }

    fn cells(&mut self, (x, y): (usize, usize), dots: &[Colour], columns: usize, side: usize) {
        let span = x..self.width.min(x + columns * side);
        let bands = self.pixels[y * self.width..].chunks_mut(self.width * side);
        for (band, dots) in bands.zip(dots.chunks(columns)) {
            let (first, rest) = band.split_at_mut(self.width);
            let first = &mut first[span.clone()];
            for (pixels, colour) in first.chunks_mut(side).zip(dots) {
                pixels.fill(colour.0);
            }
            rest.chunks_mut(self.width).for_each(|row| row[span.clone()].copy_from_slice(first));
        }
    }

    /// Stamps a round pen along the way.
    fn segment(&mut self, from: (f64, f64), to: (f64, f64)) {
        let steps = (3.0 * (to.0 - from.0).hypot(to.1 - from.1)).ceil().max(1.0);
        for share in (0..steps as usize).map(|step| step as f64 / steps) {
            let (x, y) = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
            for row in (y - 1.5) as usize..=(y + 1.5) as usize {
                for column in (x - 1.5) as usize..=(x + 1.5) as usize {
                    let distance = (column as f64 + 0.5 - x).hypot(row as f64 + 0.5 - y);
                    self.blend(column, row, Colour::LIFE.faded(1.5 - distance));
                }
            }
        }
    }

    fn text(&mut self, (x, y): (usize, usize), anchor: Anchor, colour: Colour, text: &str) {
        // The font has only ASCII, and a row of question marks would say nothing.
        if 2 * text.chars().filter(char::is_ascii).count() < text.chars().count() {
            return;
        }
        let length = text.chars().count() * LETTER_WIDTH;
        let left = x.saturating_sub(match anchor {
            Anchor::Start => 0,
            Anchor::Middle => length / 2,
            Anchor::End => length,
        });
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        for (index, letter) in
            text.chars().filter_map(|letter| raster(letter).or(raster('?'))).enumerate()
        {
            for (row, covers) in (y.saturating_sub(LINE_HEIGHT / 2)..).zip(letter.rows()) {
                for (column, &cover) in (left + index * LETTER_WIDTH..).zip(covers) {
                    self.blend(column, row, colour.faded(f64::from(cover) / 200.0));
                }
            }
        }
    }

    /// The stronger colour wins.
    fn blend(&mut self, x: usize, y: usize, colour: Colour) {
        if x < self.width
            && y < self.height
            && colour.strength() > Colour(self.pixels[y * self.width + x]).strength()
        {
            self.pixels[y * self.width + x] = colour.0;
        }
    }
}

/// A pixel is on a line if the one to its left or the one above is in another tile.
pub fn tile_pixels(
    [width, height]: [usize; 2],
    dots: &[Colour],
    columns: usize,
    placement: Placement,
    lines: Option<Colour>,
) -> Vec<Colour> {
    let row =
        |y: f32| (0..=width).map(move |x| placement.index_at([x as f32 - 0.5, y - 0.5], columns));
    let (mut above, mut pixels): (Vec<_>, _) =
        (row(0.0).collect(), Vec::with_capacity(width * height));
    for y in 1..=height {
        let tiles: Vec<_> = row(y as f32).collect();
        pixels.extend((1..=width).map(|x| {
            let line = lines.filter(|_| tiles[x] != tiles[x - 1] || tiles[x] != above[x]);
            line.or_else(|| dots.get(tiles[x]?).copied()).unwrap_or(Colour::BACKGROUND)
        }));
        above = tiles;
    }
    pixels
}
