//! How a sheet is laid out: a title, and under each heading its tiles in rows.

use life_domain::picture::{Sheet, Tile};

use crate::canvas::{LETTER_WIDTH, LINE_HEIGHT};
use crate::drawing::{Anchor, Drawing, Shape};
use crate::palette::{Colour, Palette};
use crate::scene::cells;

const MARGIN: usize = 20;
const PITCH: usize = Tile::SIDE + 12;

/// A sheet is this many tiles wide, unless it has fewer, or would be far higher than wide.
const USUAL_COLUMNS: usize = 6;
const FEWEST_COLUMNS: usize = 3;

impl<'a> From<&'a Sheet> for Drawing<'a> {
    fn from(sheet: &'a Sheet) -> Self {
        let counts = || sheet.sections.iter().map(|section| section.tiles.len());
        let columns = USUAL_COLUMNS.max((counts().sum::<usize>() / 2).isqrt());
        let columns = columns.min(counts().max().unwrap_or(0)).max(FEWEST_COLUMNS);
        let mut page = Page(Self {
            width: columns * PITCH + 2 * MARGIN,
            height: MARGIN,
            title: Some(&sheet.title),
            shapes: Vec::new(),
            palette: Palette::of(sheet.theme),
        });
        page.line(&sheet.title, Colour::INK);
        for section in &sheet.sections {
            page.heading(&section.heading);
            section.tiles.chunks(columns).for_each(|tiles| page.row(tiles));
        }
        for note in &sheet.notes {
            page.line(note, Colour::LABEL);
        }
        Self { height: page.0.height + MARGIN, ..page.0 }
    }
}

/// A drawing that grows downwards.
struct Page<'a>(Drawing<'a>);

impl Page<'_> {
    fn line(&mut self, text: &str, colour: Colour) {
        let Drawing { width, height, shapes, .. } = &mut self.0;
        let text = shortened(text, *width - 2 * MARGIN);
        let y = *height + LINE_HEIGHT / 2;
        shapes.push(Shape::Text { x: MARGIN, y, anchor: Anchor::Start, colour, text });
        *height += LINE_HEIGHT + 4;
    }

    fn heading(&mut self, text: &str) {
        self.0.height += LINE_HEIGHT / 2;
        self.line(text, Colour::LABEL);
        let Drawing { width, height, shapes, .. } = &mut self.0;
        let width = *width - 2 * MARGIN;
        shapes.push(Shape::Rectangle {
            x: MARGIN,
            y: *height,
            width,
            height: 1,
            colour: Colour::AXIS,
        });
        *height += 4;
    }

    fn row(&mut self, tiles: &[Tile]) {
        let Drawing { height, shapes, palette, .. } = &mut self.0;
        let tallest = tiles.iter().map(|tile| tile.scene.size.rows()).max().unwrap_or(0);
        for (Tile { scene, lines }, x) in tiles.iter().zip((MARGIN + PITCH / 2..).step_by(PITCH)) {
            let top = *height + (tallest - scene.size.rows()) / 2;
            let (colours, cells) = cells(scene, x - scene.size.columns() / 2, top);
            *palette = colours;
            shapes.extend(cells);
            shapes.extend(lines.iter().enumerate().map(|(index, line)| Shape::Text {
                x,
                y: *height + tallest + LINE_HEIGHT / 2 + index * LINE_HEIGHT,
                anchor: Anchor::Middle,
                colour: if index == 0 { Colour::INK } else { Colour::LABEL },
                text: shortened(line, Tile::SIDE),
            }));
        }
        let lines = tiles.iter().map(|tile| tile.lines.len()).max().unwrap_or(0);
        *height += tallest + (lines + 1) * LINE_HEIGHT;
    }
}

/// As much of a text as fits so many pixels.
fn shortened(text: &str, pixels: usize) -> String {
    let room = pixels / LETTER_WIDTH;
    if text.chars().count() <= room {
        return text.into();
    }
    text.chars().take(room - 2).chain(['.'; 2]).collect()
}
