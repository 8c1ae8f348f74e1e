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

const MAX_LABEL_LINES: usize = 4;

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
        let mut longest = 0;
        for (Tile { scene, lines }, x) in tiles.iter().zip((MARGIN + PITCH / 2..).step_by(PITCH)) {
            let top = *height + (tallest - scene.size.rows()) / 2;
            let (colours, cells) = cells(scene, x - scene.size.columns() / 2, top);
            *palette = colours;
            shapes.extend(cells);
            let inks = [Colour::INK].into_iter().chain(std::iter::repeat(Colour::LABEL));
            let lines = lines.iter().zip(inks).flat_map(|(line, colour)| {
                wrapped(line, Tile::SIDE).into_iter().map(move |text| (text, colour))
            });
            for (index, (text, colour)) in lines.enumerate() {
                let y = *height + tallest + LINE_HEIGHT / 2 + index * LINE_HEIGHT;
                shapes.push(Shape::Text { x, y, anchor: Anchor::Middle, colour, text });
                longest = longest.max(index + 1);
            }
        }
        *height += tallest + (longest + 1) * LINE_HEIGHT;
    }
}

/// A label in a few lines, which break after a comma, or else at a space, or else anywhere.
fn wrapped(mut text: &str, pixels: usize) -> Vec<String> {
    let mut lines = Vec::new();
    while let Some((end, _)) = text.char_indices().nth(pixels / LETTER_WIDTH)
        && lines.len() + 1 < MAX_LABEL_LINES
    {
        let gap = text[..end].rfind(',').or_else(|| text[..end].rfind(' '));
        let (line, rest) = text.split_at(gap.map_or(end, |gap| gap + 1));
        lines.push(line.trim_end().into());
        text = rest.trim_start();
    }
    lines.push(shortened(text, pixels));
    lines
}

/// As much of a text as fits so many pixels.
fn shortened(text: &str, pixels: usize) -> String {
    let room = pixels / LETTER_WIDTH;
    if text.chars().count() <= room {
        return text.into();
    }
    text.chars().take(room - 2).chain(['.'; 2]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_label_breaks_where_it_can_and_is_cut_in_the_end() {
        let lines = |text: &str| wrapped(text, 12 * LETTER_WIDTH);
        assert_eq!(lines("2 x tub, 3 x long boat"), ["2 x tub,", "3 x long", "boat"]);
        assert_eq!(lines(&"é".repeat(99))[2..], ["é".repeat(12), "é".repeat(10) + ".."]);
    }
}
