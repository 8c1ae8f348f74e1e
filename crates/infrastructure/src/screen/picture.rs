//! A grid in characters, as large as the room allows, with cells that look square.

use life_domain::{Viewport, World};

use super::shown_area;

/// A number of characters each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub columns: usize,
    pub lines: usize,
}

/// Ways to draw square dots with characters that are twice as tall as they are wide.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Glyphs {
    TwoBlocks,
    HalfBlocks,
    Braille,
}

impl Glyphs {
    fn room_for(self, width: usize, height: usize) -> Room {
        match self {
            Self::TwoBlocks => Room { columns: width.saturating_mul(2), lines: height },
            Self::HalfBlocks => Room { columns: width, lines: height.div_ceil(2) },
            Self::Braille => Room { columns: width.div_ceil(2), lines: height.div_ceil(4) },
        }
    }

    fn glyph(self, column: usize, line: usize, lit: impl Fn(usize, usize) -> bool) -> char {
        /// The dots of a braille character, in the order of its code's bits.
        const DOTS: [(usize, usize); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let halves =
            |upper, lower| [[' ', '▄'], ['▀', '█']][usize::from(upper)][usize::from(lower)];
        match self {
            Self::TwoBlocks => halves(lit(column / 2, line), lit(column / 2, line)),
            Self::HalfBlocks => halves(lit(column, 2 * line), lit(column, 2 * line + 1)),
            Self::Braille => {
                let dots = DOTS.iter().rev().fold(0, |dots, (dx, dy)| {
                    dots << 1 | u32::from(lit(2 * column + dx, 4 * line + dy))
                });
                char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' ')
            }
        }
    }
}

/// The heading and the grid in a border, a string a line, within `room`.
pub fn picture(heading: &str, world: &World, room: Room) -> Vec<String> {
    let clipped = |text: &str| text.chars().take(room.columns).collect();
    let inside =
        Room { columns: room.columns.saturating_sub(2), lines: room.lines.saturating_sub(3) };
    let Some((glyphs, viewport)) = largest_view(world, inside) else {
        return vec![clipped(heading)];
    };
    let heading = match viewport.scale {
        0 => clipped(heading),
        scale => clipped(&format!("{heading}, a dot for {0}x{0} cells", 1u64 << scale)),
    };
    let Viewport { width, height, .. } = viewport;
    let shades = world.pattern.sample(&viewport).shades;
    let lit = |x, y| x < width && y < height && shades[y * width + x] > 0;
    let Room { columns, lines } = glyphs.room_for(width, height);
    let row = |line| {
        let cells: String = (0..columns).map(|column| glyphs.glyph(column, line, lit)).collect();
        format!("│{cells}│")
    };
    let edge = "─".repeat(columns);
    let top = [heading, format!("┌{edge}┐")];
    top.into_iter().chain((0..lines).map(row)).chain([format!("└{edge}┘")]).collect()
}

fn largest_view(world: &World, room: Room) -> Option<(Glyphs, Viewport)> {
    let area = shown_area(world);
    let size = area.size()?;
    let packed = (0..31).map(|scale| (Glyphs::Braille, scale));
    [(Glyphs::TwoBlocks, 0), (Glyphs::HalfBlocks, 0)].into_iter().chain(packed).find_map(
        |(glyphs, scale)| {
            // Dots of several cells snap to the pattern's tree, so the grid may reach into one more.
            let dots = |cells: usize| (cells - 1).div_ceil(1 << scale) + 1;
            let (width, height) = (dots(size.columns()), dots(size.rows()));
            let needed = glyphs.room_for(width, height);
            (needed.columns <= room.columns && needed.lines <= room.lines)
                .then(|| (glyphs, Viewport { corner: area.corner.clone(), scale, width, height }))
        },
    )
}

#[cfg(test)]
mod tests {
    use life_domain::{Columns, Pattern, Rows, Size, Topology};

    use super::*;

    fn on_torus(pattern: &Pattern, cells: u64) -> World {
        let size = Size::new(Rows(cells), Columns(cells)).unwrap();
        let pattern = pattern.translated(&size.centred().corner);
        World { topology: Topology::torus(size), ..World::of(pattern) }
    }

    fn check(columns: usize, lines: usize, expected: &[&str]) {
        let world = on_torus(&Pattern::drawn(".#. ..# ###"), 4);
        assert_eq!(picture("heading", &world, Room { columns, lines }), expected);
    }

    #[test]
    fn a_cell_is_two_characters_where_there_is_room() {
        let rows = ["│  ██    │", "│    ██  │", "│██████  │", "│        │"];
        check(10, 7, &[&["heading", "┌────────┐"][..], &rows, &["└────────┘"]].concat());
    }

    #[test]
    fn less_room_takes_half_blocks_and_then_braille() {
        check(9, 7, &["heading", "┌────┐", "│ ▀▄ │", "│▀▀▀ │", "└────┘"]);
        check(10, 4, &["heading", "┌──┐", "│⠬⠆│", "└──┘"]);
    }

    #[test]
    fn with_no_room_the_heading_remains() {
        check(4, 2, &["head"]);
    }

    #[test]
    fn a_packed_grid_keeps_its_corners() {
        let corners = [(0, 0), (999, 0), (0, 999), (999, 999)]
            .map(|(x, y)| life_domain::Coordinates::new(x, y));
        let world = on_torus(&corners.into_iter().collect(), 1000);
        let lines = picture("heading", &world, Room { columns: 80, lines: 24 });
        assert_eq!(lines[0], "heading, a dot for 16x16 cells");
        assert_eq!(lines.concat().matches(|glyph| ('⠁'..='⣿').contains(&glyph)).count(), 4);
    }
}
