//! A picture of cells as one mesh: a texture with a texel a tile, or from close up a shape or an icon
//! for each.

use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, TextureHandle, TextureOptions, pos2,
};
use eframe::epaint::{Vertex, WHITE_UV};
use life_domain::Cell;
use life_domain::picture::{Place, Placement, Tiling};
use life_domain::rule::{IconSet, Icons, Style};
use life_editor::{Colouring, Picture, Point};

use crate::area::Area;
use crate::atlas::Atlas;
use crate::theme::{self, Colours};

/// A cell that has lived for this many steps has the colour of old age.
const OLD: f32 = 64.0;

/// Pixels. Smaller hexagons look the same as slanting rows of texels, which cost far less.
const LEAST_HEXAGON: f32 = 6.0;

const SQUARE: [Place; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// The colours that a rule's cells are drawn in.
pub struct Inks {
    pub colours: &'static Colours,
    /// The rule's own, by state.
    states: Vec<Option<Color32>>,
    icons: Icons,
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
            icons: style.icons.clone(),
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
        Self { alive: ghost, sparse: ghost, states: Vec::new(), icons: Icons::default(), ..self }
    }

    pub fn of_state(&self, state: Cell) -> Color32 {
        self.own(state.0).unwrap_or(if state.is_alive() { self.alive } else { self.colours.ground })
    }

    /// The rule's icons, if it has any for cells of so many pixels.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "whole pixels")]
    pub fn icons_for(&self, side: f32) -> Option<&IconSet> {
        self.icons.for_cells_of(side as usize)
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
        if tints.is_empty() && tiles.states.is_empty() {
            // The usual picture, which on a large screen has millions of tiles.
            let by_shade: Vec<_> = (0..=u8::MAX).map(|shade| pixel((0, &shade))).collect();
            return tiles.shades.iter().map(|&shade| by_shade[usize::from(shade)]).collect();
        }
        tiles.shades.iter().enumerate().map(pixel).collect()
    }
}

pub struct Layer {
    /// In pixels.
    mesh: Mesh,
    /// It lasts as long as the mesh that shows it.
    _texture: Option<TextureHandle>,
}

impl Layer {
    pub fn new(context: &Context, picture: &Picture, inks: &Inks) -> Self {
        let (mut placement, pixels) = (picture.placement, inks.pixels(picture));
        // An edge in the middle of a pixel would fall to either side by chance.
        placement.corner = placement.corner.map(f32::round);
        let picture = (picture, placement, pixels);
        match (placement.tiling, inks.icons_for(placement.side)) {
            (Tiling::Squares, Some(icons)) => Self::of_icons(context, picture, inks, icons),
            (Tiling::Hexagons, _) if placement.side >= LEAST_HEXAGON => Self::of_shapes(picture),
            (Tiling::Triangles { .. }, _) if placement.side >= LEAST_HEXAGON / 2.0 => {
                Self::of_shapes(picture)
            }
            _ => Self::of_texels(context, picture),
        }
    }

    fn of_texels(context: &Context, (Picture { tiles, .. }, placement, pixels): Coloured) -> Self {
        // Small tiles that are no whole number of pixels would come out in uneven sizes.
        let side = placement.side;
        let is_uneven =
            side < 3.0 && (side - side.round()).abs() > 0.01 || placement.tiling != Tiling::Squares;
        let filter = if is_uneven { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let texture = context.load_texture(
            "cells",
            ColorImage::new([tiles.width, tiles.height], pixels),
            filter,
        );
        let (extent, mut mesh) = (texture.resolution_vec2(), Mesh::with_texture(texture.id()));
        let corners =
            SQUARE.map(|[x, y]| (placement.pixel_of([x * extent.x, y * extent.y]), pos2(x, y)));
        add_polygon(&mut mesh, corners, Color32::WHITE);
        Self { mesh, _texture: Some(texture) }
    }

    fn of_shapes((Picture { tiles, .. }, placement, pixels): Coloured) -> Self {
        let mut mesh = Mesh::default();
        for (index, &colour) in pixels.iter().enumerate().filter(|(_, colour)| colour.a() > 0) {
            add_polygon(
                &mut mesh,
                placement.outline(index, tiles.width).map(|it| (it, WHITE_UV)),
                colour,
            );
        }
        Self { mesh, _texture: None }
    }

    fn of_icons(
        context: &Context,
        (Picture { tiles, .. }, placement, _): Coloured,
        inks: &Inks,
        icons: &IconSet,
    ) -> Self {
        let state =
            |index: usize| tiles.states.get(index).copied().unwrap_or(tiles.shades[index].min(1));
        let highest = tiles.states.iter().copied().max().unwrap_or(1);
        let atlas = Atlas::new(context, icons, |cell| inks.of_state(cell), highest);
        let mut mesh = Mesh::with_texture(atlas.texture.id());
        for index in (0..tiles.shades.len()).filter(|&index| state(index) > 0) {
            let icon = atlas.place_of(Cell(state(index)));
            let corners =
                [icon.left_top(), icon.right_top(), icon.right_bottom(), icon.left_bottom()];
            add_polygon(
                &mut mesh,
                placement.outline(index, tiles.width).zip(corners),
                Color32::WHITE,
            );
        }
        Self { mesh, _texture: Some(atlas.texture) }
    }

    /// The lines between hexagons or triangles, as one small texture that repeats over a grid.
    pub fn of_lines(
        context: &Context,
        placement: Placement,
        grid: [Point; 4],
        colour: Color32,
    ) -> Self {
        // Triangles repeat only after two rows and two columns.
        const TEXELS: u16 = 128;
        const TILES: f32 = 2.0;
        let texel = |at: u16| {
            let place = [at % TEXELS, at / TEXELS]
                .map(|it| (f32::from(it) + 0.5) * TILES / f32::from(TEXELS));
            let [x, y] = placement.pixel_of(place);
            let parts = |dx: f32, dy: f32| {
                placement.tile_at([x - dx, y - dy]) != placement.tile_at([x + dx, y + dy])
            };
            if parts(0.6, 0.0) || parts(0.0, 0.6) { colour } else { Color32::TRANSPARENT }
        };
        let image = ColorImage::new([TEXELS.into(); 2], (0..TEXELS * TEXELS).map(texel).collect());
        let texture = context.load_texture("lines", image, TextureOptions::LINEAR_REPEAT);
        let corner = |Point { x, y }| {
            let pixel = [x, y];
            (pixel, Pos2::from(placement.place_at(pixel).map(|it| it / TILES)))
        };
        let mut mesh = Mesh::with_texture(texture.id());
        add_polygon(&mut mesh, grid.map(corner), Color32::WHITE);
        Self { mesh, _texture: Some(texture) }
    }

    pub fn paint(&self, painter: &Painter, area: Area) {
        let mut mesh = self.mesh.clone();
        for vertex in &mut mesh.vertices {
            vertex.pos = area.place(Point::new(vertex.pos.x, vertex.pos.y));
        }
        painter.add(mesh);
    }
}

/// A picture with its rounded placement, and the colour of each tile.
type Coloured<'a> = (&'a Picture, Placement, Vec<Color32>);

/// Each corner is a pixel, and a place in the mesh's texture.
fn add_polygon(mesh: &mut Mesh, corners: impl IntoIterator<Item = (Place, Pos2)>, color: Color32) {
    let count = |mesh: &Mesh| u32::try_from(mesh.vertices.len()).unwrap_or(0);
    let first = count(mesh);
    mesh.vertices.extend(corners.into_iter().map(|(pixel, uv)| Vertex {
        pos: pixel.into(),
        uv,
        color,
    }));
    for corner in first + 2..count(mesh) {
        mesh.add_triangle(first, corner - 1, corner);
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
        let picture = Picture { tiles, placement: Placement::default(), tints: tints.into() };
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
