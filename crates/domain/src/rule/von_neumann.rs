//! John von Neumann's rule of 29 states, with Renato Nobili's and Tim Hutton's of 32.
//!
//! State 0 is empty, and 1 to 8 are cells under construction. Then come arrows that carry a
//! signal, four to a kind, junctions from 25, and crossings from 29.

use super::icons::{Icons, facing};
use super::neighbourhood::{E, N, Nearest, S, W, state_at};
use super::style::Style;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    JvN29,
    Nobili32,
    Hutton32,
}

/// Directions are 0 to 3: east, north, west and south.
#[derive(Clone, Copy)]
struct Arrow {
    direction: u8,
    excited: bool,
    special: bool,
}

const FIRST_ARROW: u8 = 9;
const JUNCTION: u8 = 25;

impl Arrow {
    fn of(state: u8) -> Option<Self> {
        let number = state.checked_sub(FIRST_ARROW).filter(|_| state < JUNCTION)?;
        Some(Self { direction: number % 4, excited: number & 4 != 0, special: number & 8 != 0 })
    }

    fn state(self, special: bool, excited: bool) -> u8 {
        FIRST_ARROW + self.direction % 4 + 4 * u8::from(excited) + 8 * u8::from(special)
    }
}

/// A cell, and its neighbour in each direction.
struct Surroundings {
    state: u8,
    neighbours: [u8; 4],
}

impl Surroundings {
    /// The neighbours that are arrows, each with whether it points at the cell.
    fn arrows(&self) -> impl Iterator<Item = (u8, Arrow, bool)> {
        (0..).zip(self.neighbours).filter_map(|(side, state)| {
            Arrow::of(state).map(|arrow| (side, arrow, arrow.direction == side ^ 2))
        })
    }

    fn incoming(&self) -> impl Iterator<Item = Arrow> {
        self.arrows().filter(|&(.., points_in)| points_in).map(|(_, arrow, _)| arrow)
    }

    /// The excited arrows of one kind that point at the cell, but for one that it points back at.
    fn signals(&self, special: bool) -> impl Iterator<Item = Arrow> {
        let facing = Arrow::of(self.state).filter(|own| own.special == special);
        self.incoming().filter(move |arrow| {
            arrow.excited
                && arrow.special == special
                && facing.is_none_or(|own| own.direction != arrow.direction ^ 2)
        })
    }

    fn has_signal(&self, special: bool) -> bool {
        self.signals(special).next().is_some()
    }

    /// Whether a junction or a crossing that the arrow does not point at is sending to it.
    fn is_sent_to(&self, own: Arrow) -> bool {
        (0..).zip(self.neighbours).any(|(side, state)| {
            side != own.direction
                && matches!((state, side % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1))
        })
    }

    fn next_arrow(&self, own: Arrow) -> u8 {
        if self.has_signal(!own.special) {
            return 0;
        }
        own.state(own.special, self.has_signal(own.special) || self.is_sent_to(own))
    }

    /// A junction is fed when every ordinary arrow that points at it is excited.
    fn next_junction(&self, state: u8, keeps_its_signal: bool) -> u8 {
        let is_fed = self.has_signal(false) && self.incoming().all(|it| it.special || it.excited);
        match (is_fed, state) {
            (false, _) if keeps_its_signal => state,
            (_, 25 | 27) => 25 + u8::from(is_fed),
            _ => 27 + u8::from(is_fed),
        }
    }

    fn next_crossing(&self) -> u8 {
        let along = |axis| self.signals(false).any(|arrow| arrow.direction % 2 == axis);
        match (along(0), along(1)) {
            (true, false) => 29,
            (false, true) => 30,
            (true, true) => 31,
            (false, false) => JUNCTION,
        }
    }

    fn next_for_von_neumann(&self, nobili: bool) -> u8 {
        const CONSTRUCTION: [[u8; 2]; 9] =
            [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
        if let Some(next) = CONSTRUCTION.get(usize::from(self.state)) {
            return next[usize::from(self.has_signal(false) || self.has_signal(true))];
        }
        let crosses = |axis| {
            let on_axis = || self.arrows().filter(move |(side, ..)| side % 2 == axis);
            on_axis().any(|(_, arrow, points_in)| points_in && !arrow.special)
                && on_axis().any(|(.., points_in)| !points_in)
        };
        match Arrow::of(self.state) {
            Some(own) => self.next_arrow(own),
            None if self.has_signal(true) => 0,
            None if nobili && crosses(0) && crosses(1) => self.next_crossing(),
            None => self.next_junction(
                if self.state > 28 { JUNCTION } else { self.state },
                nobili && self.arrows().all(|(.., points_in)| points_in),
            ),
        }
    }

    fn next_for_hutton(&self) -> u8 {
        let crosses = self.incoming().count() == 2 && self.arrows().count() == 4;
        match (self.state, Arrow::of(self.state)) {
            (_, Some(own)) => self.next_arrow_for_hutton(own),
            (0..FIRST_ARROW, _) => self.constructed_for_hutton(),
            _ if self.has_signal(true) => 0,
            (29.., _) => self.next_crossing(),
            (JUNCTION, _) if crosses => self.next_crossing(),
            _ => self.next_junction(self.state, false),
        }
    }

    /// An arrow also changes with the cell that it is building.
    fn next_arrow_for_hutton(&self, own: Arrow) -> u8 {
        let target = self.neighbours[usize::from(own.direction)];
        let (ordinary, special) = (self.has_signal(false), self.has_signal(true));
        if own.special {
            let is_fed_at_all = self.incoming().any(|arrow| !arrow.special);
            return match target {
                0 if own.excited => own.state(true, special),
                1..=4 if own.excited && is_fed_at_all => own.state(!ordinary, true),
                5..=8 if own.excited && is_fed_at_all && !ordinary => own.state(false, false),
                _ => self.next_arrow(own),
            };
        }
        match (ordinary || self.is_sent_to(own), own.excited, target) {
            _ if special => 0,
            (true, _, 8 | 17..=20) | (true, true, 4) | (true, false, 5) | (false, true, 7) => 0,
            (true, true, 7) => 1,
            (false, true, 0..=3) => own.state(true, true),
            (fed, ..) => own.state(false, fed),
        }
    }

    /// What is built is turned to suit the arrow that builds it.
    fn constructed_for_hutton(&self) -> u8 {
        let ordinary = self.has_signal(false);
        let builder = self.incoming().filter(|it| it.excited).min_by_key(|it| it.direction);
        let Some(builder) = builder else {
            return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(self.state)];
        };
        let turned = |special, by| {
            Arrow { direction: builder.direction + by, ..builder }.state(special, false)
        };
        match (self.state, ordinary) {
            (0, true) => 1,
            (0 | 8, false) => turned(false, 0),
            (1..=3, _) | (4, false) => 2 * self.state + u8::from(ordinary),
            (4, true) => turned(false, 2),
            (5, false) => turned(false, 3),
            (5, true) if builder.special => JUNCTION + builder.direction,
            (5, true) => turned(true, 0),
            (6, _) => turned(true, 1 + u8::from(ordinary)),
            (7, false) => turned(true, 3),
            (7, true) => JUNCTION,
            _ => turned(false, 1),
        }
    }
}

impl Variant {
    pub(super) fn states(self) -> usize {
        if self == Self::JvN29 { 29 } else { 32 }
    }

    pub(super) fn next_state(self, nearest: Nearest) -> u8 {
        let neighbours = [E, N, W, S].map(|side| state_at(nearest, side));
        let cell = Surroundings { state: nearest[4], neighbours };
        match self {
            Self::Hutton32 => cell.next_for_hutton(),
            _ => cell.next_for_von_neumann(self == Self::Nobili32),
        }
    }

    pub(super) fn style(self) -> Style {
        let building =
            (1..=8).map(|stage| (format!("being built {stage}"), 0xff_4000 + stage * 0x1400));
        let kinds = [
            ("arrow", 0x50_60e0),
            ("excited arrow", 0x20_e040),
            ("special arrow", 0xe0_4040),
            ("excited special arrow", 0xd0_40e0),
        ];
        let arrows = kinds.into_iter().flat_map(|(kind, colour)| {
            let directions = (0..).zip(["east", "north", "west", "south"]);
            directions.map(move |(at, to)| (format!("{kind} {to}"), colour + at * 0x08_0808))
        });
        let junctions = [
            ("junction", 0xff_ff80),
            ("junction, about to send", 0x80_e0a0),
            ("junction, sending", 0x40_e0e0),
            ("junction, sending twice", 0xe0_ffff),
            ("crossing, sending across", 0xb0_b0b0),
            ("crossing, sending down", 0x90_9090),
            ("crossing, sending both ways", 0xd0_d0d0),
        ];
        let junctions = junctions.map(|(name, colour)| (name.to_owned(), colour));
        let live = building.chain(arrows).chain(junctions).take(self.states() - 1);
        Style { icons: Icons::drawn(31, icon), ..Style::listed("empty", live) }
    }
}

/// A dot for a cell that is being built, an arrow, a diamond for a junction, and bars for a crossing.
fn icon(state: u8, x: f32, y: f32) -> bool {
    match (state, Arrow::of(state)) {
        (_, Some(arrow)) => {
            let (ahead, aside) = facing(arrow.direction, x, y);
            aside < if ahead < -0.1 { 0.25 } else { 0.95 - ahead }
        }
        (..JUNCTION, _) => x.hypot(y) < 0.7,
        (..29, _) => x.abs() + y.abs() < 1.0,
        _ => state != 30 && y.abs() < 0.4 || state != 29 && x.abs() < 0.4,
    }
}
