//! The cells, in characters.
//!
//! The camera's pixel is a braille dot, two across and four down in a character. So tiles of one
//! pixel are dots, tiles of two are half blocks, and larger ones are whole characters.

use std::collections::BTreeMap;

use life_domain::picture::Placement;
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
    let is_on_surface = shows(editor, &editor.surface);
    let is_selected = editor.selection.as_ref().map(|selection| shows(editor, selection));
    let inks = Inks { of_states: editor.style.colours.clone(), has_colour };
    for at in area.positions() {
        let showing = |picture: &&Picture| shades(picture, at) != [0; 8];
        let tints = pixels(cells, &cells.tints, at);
        let (symbol, style) = if let Some(held) = held.filter(showing) {
            inks.cells(held, at, Color::Yellow)
        } else if showing(&cells) {
            inks.cells(cells, at, live_colour(colouring, shades(cells, at), tints))
        } else if let Some(ghost) = ghost.filter(showing) {
            inks.faint(shades(ghost, at), cells.placement.side, Color::Magenta, '▒')
        } else if tints != [0; 8] {
            inks.faint(tints, cells.placement.side, Color::DarkGray, ':')
        } else if !is_on_surface(at) {
            ('░', inks.of(Color::DarkGray))
        } else if starts_large_cell(at, cells.placement) {
            ('·', inks.of(Color::DarkGray))
        } else {
            (' ', Style::new())
        };
        let style = match is_selected.as_ref().filter(|is_selected| is_selected(at)) {
            Some(_) if has_colour => style.bg(Color::Blue),
            Some(_) => style.add_modifier(Modifier::UNDERLINED),
            None => style,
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
            (Some(top), Some(bottom)) if top != bottom && picture.placement.side >= 2.0 => {
                ('▀', self.of(top).bg(bottom))
            }
            // Without colours, only a number tells the states apart.
            _ if !self.has_colour && lowest > 1 && picture.placement.side >= 4.0 => {
                (char::from_digit(lowest.into(), 36).unwrap_or('+'), Style::new())
            }
            _ => (symbol(states, picture.placement.side), self.of(colour(lowest).unwrap_or(plain))),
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
    let Point { x, y } = point_at(at.x, at.y);
    [0u8, 1, 2, 3, 4, 5, 6, 7].map(|dot| {
        let pixel = [x + f32::from(dot % 2) + 0.5, y + f32::from(dot / 2) + 0.5];
        let index = picture.placement.index_at(pixel, picture.tiles.width);
        index.and_then(|index| values.get(index)).copied().unwrap_or(0)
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

fn starts_large_cell(at: Position, placement: Placement) -> bool {
    let Point { x, y } = point_at(at.x, at.y);
    let tile = |dx: f32, dy: f32| placement.tile_at([x + dx, y + dy]);
    placement.side >= DOWN.into()
        && tile(0.5, 0.5) != tile(-0.5, 0.5)
        && tile(0.5, 0.5)[1] != tile(0.5, -0.5)[1]
}

/// Whether a character shows any of a rectangle.
fn shows<'a>(editor: &'a Frame, bounds: &'a Bounds) -> impl Fn(Position) -> bool + 'a {
    let [start, _, end, _] = editor.camera.corners_of(bounds);
    move |at| {
        let (first, beyond) = (point_at(at.x, at.y), point_at(at.x + 1, at.y + 1));
        if editor.camera.tiling().slants() {
            let cell = editor.camera.cell_at(Point::new(first.x + 0.5, first.y + 0.5));
            return bounds.contains(&Bounds::between(&cell, &cell));
        }
        start.x < beyond.x && first.x < end.x && start.y < beyond.y && first.y < end.y
    }
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the cast clamps, which is what is wanted of a place off the screen"
)]
pub fn whole(number: f32) -> u16 {
    number as u16
}
