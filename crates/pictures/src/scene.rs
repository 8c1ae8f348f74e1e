//! How cells are drawn.

use life_domain::picture::{Scene, Tiling};
use life_domain::rule::IconSet;
use life_domain::{Cell, Densities};

use crate::canvas::LINE_HEIGHT;
use crate::drawing::{Anchor, Drawing, Shape};
use crate::palette::{Colour, Palette};

/// Lines between cells smaller than these would hide them.
const MIN_SIDE_FOR_GRID: usize = 3;
const MIN_SIDE_FOR_GAPS: usize = 6;

impl<'a> From<&'a Scene> for Drawing<'a> {
    fn from(scene: &'a Scene) -> Self {
        let (width, height) = (scene.size.columns(), scene.size.rows());
        let (palette, mut shapes) = cells(scene, 0, 0);
        shapes.extend(scene.caption.clone().map(|text| Shape::Text {
            x: 12,
            y: height.saturating_sub(LINE_HEIGHT),
            anchor: Anchor::Start,
            colour: Colour::LABEL,
            text,
        }));
        Self { width, height, title: scene.title.as_deref(), shapes, palette }
    }
}

/// The cells and the lines between them, with their top-left corner at `x` and `y`.
pub fn cells(scene: &Scene, x: usize, y: usize) -> (Palette, Vec<Shape>) {
    let (width, height, side) = (scene.size.columns(), scene.size.rows(), scene.magnification);
    let ((palette, dots), columns) = (dots(scene), scene.densities.width);
    let is_shaded = scene.densities.shades.iter().any(|shade| (1..u8::MAX).contains(shade));
    let has_lines = side >= if scene.grid { MIN_SIDE_FOR_GRID } else { MIN_SIDE_FOR_GAPS };
    let lines = has_lines.then_some(if scene.grid { Colour::GRID } else { Colour::BACKGROUND });
    let placement = scene.placement;
    if placement.tiling != Tiling::Squares {
        return (
            palette,
            vec![Shape::Tiles { area: [x, y, width, height], dots, columns, placement, lines }],
        );
    }
    let mut shapes = vec![match scene.icons.for_cells_of(side) {
        Some(icons) => {
            let dots = as_icons(scene, &dots, icons);
            Shape::Cells { x, y, dots, columns: width, side: 1, is_shaded }
        }
        None => Shape::Cells { x, y, dots, columns, side, is_shaded },
    }];
    if let Some(colour) = lines {
        let down = |x| Shape::Rectangle { x, y, width: 1, height, colour };
        let across = |y| Shape::Rectangle { x, y, width, height: 1, colour };
        shapes.extend((x..x + width).step_by(side).map(down));
        shapes.extend((y..y + height).step_by(side).map(across));
    }
    (palette, shapes)
}

/// A dot for each pixel. A palette has few colours, so each icon is in its state's.
fn as_icons(scene: &Scene, dots: &[Colour], icons: &IconSet) -> Vec<Colour> {
    let (Densities { width, states, .. }, side) = (&scene.densities, scene.magnification);
    let pixel = |x: usize, y: usize| {
        let index = y / side * width + x / side;
        let state = Cell(states.get(index).copied().unwrap_or(1));
        // The first row and column of a cell are the lines between cells.
        let [x, y] = [x, y]
            .map(|it| ((it % side).saturating_sub(1) * 2 + 1) * icons.side() / (2 * side - 2));
        let is_lit =
            icons.pixel(state, [u8::MAX; 3], x, y).is_some_and(|it| it.iter().any(|&it| it > 96));
        if is_lit { dots[index] } else { Colour::BACKGROUND }
    };
    (0..scene.size.rows())
        .flat_map(|y| (0..scene.size.columns()).map(move |x| pixel(x, y)))
        .collect()
}

fn dots(scene: &Scene) -> (Palette, Vec<Colour>) {
    let Densities { shades, states, .. } = &scene.densities;
    let (palette, colours, values) = if scene.colours.is_empty() {
        let is_sparse = shades.iter().all(|&shade| shade < 8);
        let colours = std::array::from_fn(|shade| Colour::of_shade(shade as u8, is_sparse));
        (Palette::of(scene.theme), colours, shades)
    } else {
        let (palette, mut colours) = Palette::of_states(scene.theme, &scene.colours);
        if states.is_empty() {
            let alive = colours[1];
            colours[1..].fill(alive);
        }
        (palette, colours, if states.is_empty() { shades } else { states })
    };
    (palette, values.iter().map(|&value| colours[usize::from(value)]).collect())
}
