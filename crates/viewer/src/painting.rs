//! The cells in view, in the terms of a browser's 2D canvas.

use life_domain::picture::{Placement, Tiling};
use life_domain::rule::Colour;
use life_domain::{Cell, Densities, World};
use life_editor::{Camera, Picture};
#[cfg(feature = "browser")]
use wasm_bindgen::prelude::wasm_bindgen;

/// Pixels. Cells of this size or more each have their shape, and a gap from the next.
const LEAST_SHAPE: f32 = 5.0;

struct Theme {
    ground: Colour,
    off_grid: Colour,
    alive: Colour,
    /// The faintest that anything alive is drawn.
    sparse: Colour,
}

const DARK: Theme = Theme {
    ground: [14, 17, 23],
    off_grid: [38, 42, 52],
    alive: [94, 234, 212],
    sparse: [48, 112, 176],
};

const LIGHT: Theme = Theme {
    ground: [255; 3],
    off_grid: [212, 217, 225],
    alive: [13, 94, 88],
    sparse: [96, 150, 210],
};

/// Places are an x and a y in pixels, and a colour is red, green and blue.
#[cfg_attr(feature = "browser", wasm_bindgen(getter_with_clone))]
pub struct Painting {
    pub ground: Vec<u8>,
    pub off_grid: Vec<u8>,
    /// The corners of the grid, which may lie out of view.
    pub surface: Vec<f32>,
    /// From close up: for each live cell its colour, and the places of its `corners`.
    pub shapes: Vec<f32>,
    pub corners: usize,
    /// From afar: an image in RGBA with a pixel for each tile, in rows of `columns`.
    pub tiles: Vec<u8>,
    pub columns: usize,
    /// The canvas transform that puts that image in its place.
    pub transform: Vec<f32>,
}

impl Painting {
    pub(crate) fn of(world: &World, camera: &Camera, is_light: bool) -> Self {
        let Picture { tiles, mut placement, .. } = camera.picture(&world.pattern);
        // An edge in the middle of a pixel would blur.
        placement.corner = placement.corner.map(f32::round);
        // A rule's own colours are meant for a dark ground.
        let own = world.rule.style().colours;
        let theme = if is_light && own.is_empty() { &LIGHT } else { &DARK };
        let own: Vec<_> = (0..=u8::MAX).map(|state| own.get(&Cell(state)).copied()).collect();
        let by_shade = shades(&tiles, theme);
        let live = tiles.shades.iter().enumerate().filter(|&(_, &shade)| shade > 0);
        let live = live.map(|(index, &shade)| {
            let state = usize::from(tiles.states.get(index).copied().unwrap_or(1));
            (index, own[state].unwrap_or(by_shade[usize::from(shade)]))
        });

        let (mut shapes, mut image) = (Vec::new(), Vec::new());
        let is_triangular = matches!(placement.tiling, Tiling::Triangles { .. });
        if placement.side >= if is_triangular { LEAST_SHAPE / 2.0 } else { LEAST_SHAPE } {
            for (index, colour) in live {
                shapes.extend(colour.map(f32::from));
                shapes.extend(shape(placement, index, tiles.width));
            }
        } else {
            image.resize(tiles.shades.len(), [0; 4]);
            live.for_each(|(index, [red, green, blue])| image[index] = [red, green, blue, u8::MAX]);
        }
        let visible = camera.visible();
        let surface = world.topology.extent(&visible.grown(&(&visible.width + &visible.height)));
        let from_origin = Placement { corner: [0.0; 2], ..placement };
        let [across, down] = [[1.0, 0.0], [0.0, 1.0]].map(|step| from_origin.pixel_of(step));
        Self {
            ground: own[0].unwrap_or(theme.ground).into(),
            off_grid: theme.off_grid.into(),
            surface: camera.corners_of(&surface).iter().flat_map(|it| [it.x, it.y]).collect(),
            shapes,
            corners: placement.outline(0, 1).len(),
            tiles: image.into_flattened(),
            columns: tiles.width,
            transform: [across, down, placement.corner].concat(),
        }
    }
}

/// A colour for each shade. The fullest tile in view gets the full one.
fn shades(tiles: &Densities, theme: &Theme) -> Vec<Colour> {
    let fullest = u32::from(tiles.shades.iter().copied().max().unwrap_or(0).max(1));
    let colour = |shade: u32| {
        let share = (shade * 0x1_0000 / fullest).isqrt();
        let mixed =
            |faint: u8, full: u8| u32::from(faint) * (256 - share) + u32::from(full) * share;
        [0, 1, 2].map(|it| mixed(theme.sparse[it], theme.alive[it]).to_le_bytes()[1])
    };
    (0..=fullest).map(colour).collect()
}

/// A tile's corners, drawn in by half a pixel, and moved by as much so that a square's stay whole.
fn shape(placement: Placement, index: usize, columns: usize) -> impl Iterator<Item = f32> {
    let corners = || placement.outline(index, columns);
    let count: f32 = corners().map(|_| 1.0).sum();
    let middle = [0, 1].map(|axis| corners().map(|it| it[axis]).sum::<f32>() / count);
    let shrunk = 1.0 - 1.0 / placement.side.max(LEAST_SHAPE);
    corners().flat_map(move |it| [0, 1].map(|at| middle[at] + (it[at] - middle[at]) * shrunk + 0.5))
}
