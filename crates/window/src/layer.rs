//! A picture of cells as one texture, with a texel a tile.

use eframe::egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2,
};
use life_domain::Cell;
use life_domain::rule::Style;
use life_editor::{Colouring, Picture, Point};

use crate::area::Area;
use crate::theme::{self, Colours};

/// A cell that has lived for this many steps has the colour of old age.
const OLD: f32 = 64.0;

/// The colours that a rule's cells are drawn in.
pub struct Inks {
    pub colours: &'static Colours,
    /// The rule's own, by state.
    states: Vec<Option<Color32>>,
    alive: Color32,
    sparse: Color32,
    colouring: Colouring,
}

impl Inks {
    /// A rule's own colours are meant for a dark ground, so they get one in either theme.
    pub fn of(style: &Style, context: &Context) -> Self {
        let own = &style.colours;
        let colours = if own.is_empty() { theme::colours(context) } else { &theme::DARK };
        let state = |state| {
            own.get(&Cell(state)).map(|&[red, green, blue]| Color32::from_rgb(red, green, blue))
        };
        let (alive, sparse) = (colours.alive, colours.sparse);
        Self {
            colours,
            states: (0..=u8::MAX).map(state).collect(),
            alive,
            sparse,
            colouring: Colouring::Plain,
        }
    }

    pub fn tinted(self, colouring: Colouring) -> Self {
        Self { colouring, ..self }
    }

    /// The states keep their colours, since they are what is being placed.
    pub fn for_held_cells(self) -> Self {
        Self { alive: self.colours.held, sparse: self.colours.held, ..self }
    }

    pub fn for_ghost(self) -> Self {
        let ghost = self.colours.ghost.gamma_multiply(0.5);
        Self { alive: ghost, sparse: ghost, states: Vec::new(), ..self }
    }

    pub fn of_state(&self, state: Cell) -> Color32 {
        self.own(state.0).unwrap_or(if state.is_alive() { self.alive } else { self.colours.ground })
    }

    fn own(&self, state: u8) -> Option<Color32> {
        *self.states.get(usize::from(state))?
    }

    /// The fullest tile in view gets the full colour, so that a sparse pattern has contrast too.
    fn pixels(&self, Picture { tiles, tints, .. }: &Picture) -> Vec<Color32> {
        let table = |colour: &dyn Fn(f32) -> Color32| {
            (0..=u8::MAX).map(|it| colour(it.into())).collect::<Vec<_>>()
        };
        let (colours, fullest) =
            (self.colours, f32::from(tiles.shades.iter().copied().max().unwrap_or(0).max(1)));
        let shades = table(&|shade| {
            self.sparse.lerp_to_gamma(self.alive, (shade / fullest).sqrt().min(1.0))
        });
        let trails = table(&|tint| colours.trail.gamma_multiply(tint / 255.0));
        let ages = table(&|age| match age.max(1.0).log(OLD).min(1.0) * 2.0 {
            young @ ..1.0 => colours.newborn.lerp_to_gamma(self.alive, young),
            old => self.alive.lerp_to_gamma(self.sparse, old - 1.0),
        });
        let pixel = |(i, &shade): (usize, &u8)| {
            let tint = usize::from(tints.get(i).copied().unwrap_or(0));
            let own = || self.own(tiles.states.get(i).copied().unwrap_or(1));
            match (shade, self.colouring) {
                (0, _) => trails[tint],
                (_, Colouring::Age) => own().unwrap_or(ages[tint]),
                _ => own().unwrap_or(shades[usize::from(shade)]),
            }
        };
        tiles.shades.iter().enumerate().map(pixel).collect()
    }
}

pub struct Layer {
    texture: TextureHandle,
    /// In pixels.
    corners: [Point; 2],
}

impl Layer {
    pub fn new(context: &Context, picture: &Picture, inks: &Inks) -> Self {
        let &Picture { ref tiles, corner, tile, .. } = picture;
        // Small tiles that are no whole number of pixels would come out in uneven sizes.
        let is_uneven = tile < 3.0 && (tile - tile.round()).abs() > 0.01;
        let filter = if is_uneven { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let image = ColorImage::new([tiles.width, tiles.height], inks.pixels(picture));
        let texture = context.load_texture("cells", image, filter);
        // An edge in the middle of a pixel would fall to either side by chance.
        let corner = Point::new(corner.x.round(), corner.y.round());
        let size = texture.resolution_vec2() * tile;
        Self { texture, corners: [corner, Point::new(corner.x + size.x, corner.y + size.y)] }
    }

    pub fn paint(&self, painter: &Painter, area: Area) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let place = Rect::from_points(&self.corners.map(|corner| area.place(corner)));
        painter.image(self.texture.id(), place, whole, Color32::WHITE);
    }
}

#[cfg(test)]
mod tests {
    use life_domain::Densities;
    use life_domain::rule::RuleSpec;

    use super::*;

    fn pixels(rule: &str, colouring: Colouring, states: &[u8], tints: &[u8]) -> Vec<Color32> {
        let tiles =
            Densities { width: 3, height: 1, shades: vec![0, 255, 255], states: states.into() };
        let picture = Picture { tiles, corner: Point::default(), tile: 1.0, tints: tints.into() };
        let rule = rule.parse::<RuleSpec>().unwrap().rule;
        Inks::of(&rule.style(), &Context::default()).tinted(colouring).pixels(&picture)
    }

    #[test]
    fn tiles_have_the_colours_of_the_rule_or_else_of_their_tints() {
        let (dark, none) = (theme::DARK, Color32::TRANSPARENT);
        assert_eq!(
            pixels("/2/3", Colouring::Age, &[0, 1, 2], &[0, 1, 1]),
            [none, Color32::RED, Color32::YELLOW]
        );
        assert_eq!(
            pixels("Life", Colouring::Age, &[], &[0, 1, 200]),
            [none, dark.newborn, dark.sparse]
        );
        assert_eq!(
            pixels("Life", Colouring::Trails, &[], &[255; 3]),
            [dark.trail, dark.alive, dark.alive]
        );
    }
}
