//! The 256 colours of a picture.

use std::collections::BTreeMap;

use life_domain::Cell;
use life_domain::picture::Theme;

type Rgb = [u8; 3];

/// The background, the cells and the ink.
const DARK: [Rgb; 3] = [[0x0f, 0x17, 0x2a], [0x5e, 0xea, 0xd4], [0xe2, 0xe8, 0xf0]];
const LIGHT: [Rgb; 3] = [[0xff, 0xff, 0xff], [0x0b, 0x4f, 0x4a], [0x0f, 0x17, 0x2a]];

/// Where the places for cells end and those for ink begin.
const FIRST_INK: u8 = 224;

/// A place in the palette. Its two parts fade from the background, to the cells' colour and to
/// the ink, so that the edge of a line or a letter can be smoothed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u8);

impl Colour {
    pub const BACKGROUND: Self = Self(0);
    pub const LIFE: Self = Self(FIRST_INK - 1);
    pub const GRID: Self = Self(FIRST_INK + 4);
    pub const AXIS: Self = Self(FIRST_INK + 14);
    pub const LABEL: Self = Self(FIRST_INK + 24);
    pub const INK: Self = Self(255);

    /// A single cell among millions must still be seen, so the faintest shade is quite bright.
    pub fn of_shade(shade: u8, is_sparse: bool) -> Self {
        let floor = if is_sparse { 0.88 } else { 0.38 };
        match shade {
            0 => Self::BACKGROUND,
            _ => Self::LIFE.faded(floor + (1.0 - floor) * (f64::from(shade) / 255.0).sqrt()),
        }
    }

    /// The first and the last place of its part.
    fn part(self) -> (u8, u8) {
        if self.0 < FIRST_INK { (0, Self::LIFE.0) } else { (FIRST_INK, Self::INK.0) }
    }

    /// This colour where it covers only a share of a pixel.
    pub fn faded(self, cover: f64) -> Self {
        let (first, _) = self.part();
        Self(first + (f64::from(self.0 - first) * cover.clamp(0.0, 1.0)).round() as u8)
    }

    /// From 0 for the background to 1.
    pub fn strength(self) -> f64 {
        let (first, last) = self.part();
        f64::from(self.0 - first) / f64::from(last - first)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Palette(Vec<Rgb>);

impl Palette {
    pub fn of(theme: Theme) -> Self {
        Self::fading(if theme == Theme::Dark { DARK } else { LIGHT })
    }

    fn fading([background, life, ink]: [Rgb; 3]) -> Self {
        let full = |index| if index < FIRST_INK { life } else { ink };
        Self((0..=u8::MAX).map(|it| mixed(background, full(it), Colour(it).strength())).collect())
    }

    /// A palette with a rule's colours where the shades of cells would be, and each state's place
    /// in it. A rule's own background gives way to the light theme.
    pub fn of_states(theme: Theme, colours: &BTreeMap<Cell, Rgb>) -> (Self, [Colour; 256]) {
        let own = colours.get(&Cell::DEAD).filter(|_| theme == Theme::Dark);
        let is_light = own.map_or(theme == Theme::Light, |&own| brightness(own) > 128);
        let [usual, life, ink] = if is_light { LIGHT } else { DARK };
        let background = own.copied().unwrap_or(usual);
        let mut palette = Self::fading([background, life, ink]);
        let (mut places, mut used) = ([Colour::LIFE; 256], Vec::new());
        places[0] = Colour::BACKGROUND;
        for (state, &colour) in colours.iter().filter(|(state, _)| state.is_alive()) {
            // Rules choose their colours for a dark background.
            let is_lost = own.is_none() && is_light && brightness(colour) > 200;
            let colour = if is_lost { mixed(colour, ink, 0.35) } else { colour };
            if !used.contains(&colour) && used.len() + 1 < Colour::LIFE.0.into() {
                used.push(colour);
                palette.0[used.len()] = colour;
            }
            let nearest = (1..).zip(&used).min_by_key(|&(_, &other)| distance(colour, other));
            places[usize::from(state.0)] = nearest.map_or(Colour::LIFE, |(place, _)| Colour(place));
        }
        (palette, places)
    }

    pub fn rgb(&self, colour: Colour) -> Rgb {
        self.0[usize::from(colour.0)]
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

fn mixed(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8)
}

fn brightness([red, green, blue]: Rgb) -> u32 {
    (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(theme: Theme, colours: &[(u8, Rgb)], state: usize) -> Rgb {
        let colours = colours.iter().map(|&(state, colour)| (Cell(state), colour)).collect();
        let (palette, places) = Palette::of_states(theme, &colours);
        palette.rgb(places[state])
    }

    #[test]
    fn states_have_the_rules_colours_or_else_the_themes() {
        let colours = [(0, [48; 3]), (1, [255; 3]), (3, [200, 0, 0])];
        let all = |theme| [0, 1, 2, 3].map(|state| shown(theme, &colours, state));
        assert_eq!(all(Theme::Dark), [[48; 3], [255; 3], DARK[1], [200, 0, 0]]);
        assert_eq!(all(Theme::Light), [[255; 3], [171, 174, 180], LIGHT[1], [200, 0, 0]]);
    }

    #[test]
    fn states_beyond_the_palette_take_the_nearest_colour() {
        let colours: Vec<_> = (1..=255).map(|state| (state, [state, 0, 0])).collect();
        assert_eq!([222, 255].map(|state| shown(Theme::Dark, &colours, state)), [[222, 0, 0]; 2]);
    }
}
