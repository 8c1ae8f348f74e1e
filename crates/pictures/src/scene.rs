//! How cells are drawn.

use life_domain::picture::Scene;

use crate::canvas::LINE_HEIGHT;
use crate::drawing::{Anchor, Colour, Drawing, Shape};

/// Lines between cells smaller than these would hide them.
const MIN_SIDE_FOR_GRID: usize = 3;
const MIN_SIDE_FOR_GAPS: usize = 6;

impl<'a> From<&'a Scene> for Drawing<'a> {
    fn from(scene: &'a Scene) -> Self {
        let (width, height, side) = (scene.size.columns(), scene.size.rows(), scene.magnification);
        let is_sparse = scene.densities.shades.iter().all(|&shade| shade < 8);
        let colours =
            Box::new(std::array::from_fn(|shade| Colour::of_shade(shade as u8, is_sparse)));
        let mut shapes = vec![Shape::Cells { densities: &scene.densities, side, colours }];
        if side >= if scene.grid { MIN_SIDE_FOR_GRID } else { MIN_SIDE_FOR_GAPS } {
            let colour = if scene.grid { Colour::GRID } else { Colour::BACKGROUND };
            shapes.extend((0..width).step_by(side).map(|x| Shape::Rectangle {
                x,
                y: 0,
                width: 1,
                height,
                colour,
            }));
            shapes.extend((0..height).step_by(side).map(|y| Shape::Rectangle {
                x: 0,
                y,
                width,
                height: 1,
                colour,
            }));
        }
        shapes.extend(scene.caption.clone().map(|text| Shape::Text {
            x: 12,
            y: height.saturating_sub(LINE_HEIGHT),
            anchor: Anchor::Start,
            colour: Colour::LABEL,
            text,
        }));
        Self { width, height, title: scene.title.as_deref(), shapes }
    }
}
