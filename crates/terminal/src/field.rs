//! The cells, in characters.
//!
//! The camera's pixel is a braille dot, two across and four down in a character. So tiles of one
//! pixel are dots, tiles of two are half blocks, and larger ones are whole characters.

use std::collections::BTreeMap;

use life_domain::rule::Colour;
use life_domain::{Bounds, Cell};
use life_editor::{Colouring, Frame, Picture, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::braille::BRAILLE;

const ACROSS: u16 = 2;
const DOWN: u16 = 4;

/// The top-left pixel of a character, which is also the size of all that lie before it.
pub fn point_at(column: u16, row: u16) -> Point {
    Point::new(f32::from(column) * f32::from(ACROSS), f32::from(row) * f32::from(DOWN))
}

/// The character that shows the editor's pointer.
pub fn cursor(editor: &Frame, area: Rect) -> Option<Position> {
    let Point { x, y } = editor.camera.point_of(editor.pointer.as_ref()?);
    let (x, y) = (x / f32::from(ACROSS), y / f32::from(DOWN));
    let at = Position::new(whole(x), whole(y));
    (x > -1.0 && y > -1.0 && area.contains(at)).then_some(at)
}

pub fn draw(editor: &Frame, area: Rect, buffer: &mut Buffer, has_colour: bool) {
    let (cells, colouring) = (&*editor.cells, editor.settings.colouring);
    let held = editor.held.as_ref().map(|held| &held.cells);
    let ghost = editor.held.as_ref().and_then(|held| held.ghost.as_ref());
    let surface = characters(editor, &editor.surface);
    let selection = editor.selection.as_ref().map(|selection| characters(editor, selection));
    let inks = Inks { of_states: editor.style.colours.clone(), has_colour };
    for at in area.positions() {
        let showing = |picture: &&Picture| shades(picture, at) != [0; 8];
        let tints = pixels(cells, &cells.tints, at);
        let (symbol, style) = if let Some(held) = held.filter(showing) {
            inks.cells(held, at, Color::Yellow)
        } else if showing(&cells) {
            inks.cells(cells, at, live_colour(colouring, shades(cells, at), tints))
        } else if let Some(ghost) = ghost.filter(showing) {
            inks.faint(shades(ghost, at), cells.tile, Color::Magenta, '▒')
        } else if tints != [0; 8] {
            inks.faint(tints, cells.tile, Color::DarkGray, ':')
        } else if !surface.contains(at) {
            ('░', inks.of(Color::DarkGray))
        } else if starts_large_cell(at, cells.tile) {
            ('·', inks.of(Color::DarkGray))
        } else {
            (' ', Style::new())
        };
        let style = match selection {
            Some(selection) if selection.contains(at) && has_colour => style.bg(Color::Blue),
            Some(selection) if selection.contains(at) => style.add_modifier(Modifier::UNDERLINED),
            _ => style,
        };
        buffer[at].set_char(symbol).set_style(style);
    }
}

fn live_colour(colouring: Colouring, shades: [u8; 8], tints: [u8; 8]) -> Color {
    let highest = |values: [u8; 8]| values.into_iter().max().unwrap_or(0);
    match (colouring, highest(tints), highest(shades)) {
        (Colouring::Age, ..2, _) => Color::LightYellow,
        (Colouring::Age, ..8, _) => Color::LightGreen,
        (Colouring::Age, 64.., _) => Color::LightBlue,
        (Colouring::Age, ..) | (.., ..64) => Color::Cyan,
        _ => Color::LightGreen,
    }
}

struct Inks {
    of_states: BTreeMap<Cell, Colour>,
    has_colour: bool,
}

impl Inks {
    fn of(&self, colour: Color) -> Style {
        if self.has_colour { Style::new().fg(colour) } else { Style::new() }
    }

    /// In the rule's colours, or else in `plain`.
    fn cells(&self, picture: &Picture, at: Position, plain: Color) -> (char, Style) {
        let colour = |state: u8| {
            let colour = self.of_states.get(&Cell(state)).filter(|_| state > 0 && self.has_colour);
            colour.map(|&[red, green, blue]| Color::Rgb(red, green, blue))
        };
        let states = states(picture, at);
        let lowest = states.into_iter().filter(|&state| state > 0).min().unwrap_or(0);
        match (colour(states[0]), colour(states[7])) {
            (Some(top), Some(bottom)) if top != bottom && picture.tile >= 2.0 => {
                ('▀', self.of(top).bg(bottom))
            }
            // Without colours, only a number tells the states apart.
            _ if !self.has_colour && lowest > 1 && picture.tile >= 4.0 => {
                (char::from_digit(lowest.into(), 36).unwrap_or('+'), Style::new())
            }
            _ => (symbol(states, picture.tile), self.of(colour(lowest).unwrap_or(plain))),
        }
    }

    /// For what must not be taken for live cells, even without colours.
    fn faint(&self, shades: [u8; 8], tile: f32, colour: Color, mark: char) -> (char, Style) {
        (if self.has_colour && tile < 4.0 { symbol(shades, tile) } else { mark }, self.of(colour))
    }
}

fn shades(picture: &Picture, at: Position) -> [u8; 8] {
    pixels(picture, &picture.tiles.shades, at)
}

fn states(picture: &Picture, at: Position) -> [u8; 8] {
    match &picture.tiles.states[..] {
        [] => shades(picture, at).map(|shade| shade.min(1)),
        states => pixels(picture, states, at),
    }
}

/// The eight pixels of a character, in reading order, from a value for each tile.
fn pixels(picture: &Picture, values: &[u8], at: Position) -> [u8; 8] {
    let side = usize::from(whole(picture.tile));
    std::array::from_fn(|i| {
        let x = usize::from(at.x) * usize::from(ACROSS) + i % 2;
        let y = usize::from(at.y) * usize::from(DOWN) + i / 2;
        values.get(y / side * picture.tiles.width + x / side).copied().unwrap_or(0)
    })
}

fn symbol(shades: [u8; 8], tile: f32) -> char {
    match (shades[0] > 0, shades[7] > 0) {
        _ if tile < 2.0 => {
            BRAILLE[shades.iter().rfold(0, |dots, &shade| dots << 1 | usize::from(shade > 0))]
        }
        (true, true) => '█',
        (true, false) => '▀',
        (false, _) => '▄',
    }
}

fn starts_large_cell(at: Position, tile: f32) -> bool {
    let side = whole(tile);
    side >= DOWN && at.x.is_multiple_of(side / ACROSS) && at.y.is_multiple_of(side / DOWN)
}

/// The characters that show any of a rectangle.
fn characters(editor: &Frame, bounds: &Bounds) -> Rect {
    let [start, end] = [&bounds.corner, &bounds.end()].map(|cell| editor.camera.point_of(cell));
    let (across, down) = (f32::from(ACROSS), f32::from(DOWN));
    let (left, top) = (whole(start.x / across), whole(start.y / down));
    let (right, bottom) = (whole((end.x / across).ceil()), whole((end.y / down).ceil()));
    Rect::new(left, top, right - left, bottom - top)
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the cast clamps, which is what is wanted of a place off the screen"
)]
pub fn whole(number: f32) -> u16 {
    number as u16
}
