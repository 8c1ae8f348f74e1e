//! A rule's icons in its colours, as one texture.

use eframe::egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, pos2, vec2};
use life_domain::Cell;
use life_domain::rule::IconSet;

const ICONS_IN_A_ROW: u8 = 16;

pub struct Atlas {
    pub texture: TextureHandle,
    rows: u8,
}

impl Atlas {
    /// For the states up to `highest`.
    pub fn new(
        context: &Context,
        icons: &IconSet,
        colour_of: impl Fn(Cell) -> Color32,
        highest: u8,
    ) -> Self {
        let (side, rows) = (icons.side(), highest / ICONS_IN_A_ROW + 1);
        let texels = [ICONS_IN_A_ROW, rows].map(|it| usize::from(it) * side);
        let mut pixels = vec![Color32::TRANSPARENT; texels[0] * texels[1]];
        for state in 1..=highest {
            let [left, top] =
                [state % ICONS_IN_A_ROW, state / ICONS_IN_A_ROW].map(|it| usize::from(it) * side);
            let [red, green, blue, _] = colour_of(Cell(state)).to_array();
            for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
                if let Some([red, green, blue]) = icons.pixel(Cell(state), [red, green, blue], x, y)
                {
                    pixels[(top + y) * texels[0] + left + x] = Color32::from_rgb(red, green, blue);
                }
            }
        }
        let texture =
            context.load_texture("icons", ColorImage::new(texels, pixels), TextureOptions::NEAREST);
        Self { texture, rows }
    }

    /// Where a state's icon is, in shares of the texture.
    pub fn place_of(&self, Cell(state): Cell) -> Rect {
        let size = vec2(1.0 / f32::from(ICONS_IN_A_ROW), 1.0 / f32::from(self.rows));
        let [column, row] = [state % ICONS_IN_A_ROW, state / ICONS_IN_A_ROW].map(f32::from);
        Rect::from_min_size(pos2(column * size.x, row * size.y), size)
    }
}
