//! How each row of a strip's sequence is tied to the others. It repeats, so one cycle is kept.

use super::strip::{Place, Strip, signed};
use crate::cycle::primes_dividing;

/// What has been seen in a ship's rows so far, a bit each.
pub type Marks = u8;

pub const ALIVE: Marks = 1;
/// Some row differs from its mirror image.
pub const LOPSIDED: Marks = 2;
/// This and the higher bits each say that the ship lacks one shorter period.
const FIRST_PERIOD_MARK: Marks = 4;

/// The way to another row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub distance: usize,
    pub is_mirrored: bool,
}

/// An earlier row, or the row itself, and the mark that a difference from it earns.
pub type Twin = (Link, Marks);

/// A cell that a diagonal mirror makes equal to one in an earlier row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub bit: usize,
    pub distance: usize,
    pub source: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Back to the same row a generation earlier.
    pub earlier: Link,
    /// On to the same row a generation later.
    pub later: Link,
    /// How far it starts to the right of the row above: 0 or 1.
    pub lean: usize,
    pub twins: Box<[Twin]>,
    pub images: Box<[Image]>,
}

pub struct Schedule {
    pub slots: Vec<Slot>,
    /// How many rows decide what may follow them.
    pub history: usize,
    /// The marks of a ship whose least period is the one sought.
    pub wanted: Marks,
}

impl Schedule {
    /// With `halves`, a ship and its mirror image are told apart, so that one can be left out.
    pub fn new(strip: &Strip, halves: bool) -> Self {
        let length = strip.period() * strip.stair();
        let mut slots: Vec<_> = (0..signed(length)).map(|it| slot(strip, it, halves)).collect();
        let repeats = |&cycle: &usize| {
            length.is_multiple_of(cycle) && slots[cycle..] == slots[..length - cycle]
        };
        slots.truncate((1..length).find(repeats).unwrap_or(length));
        let images = slots.iter().flat_map(|slot| &slot.images);
        let history = images.map(|it| it.distance).fold(2 * strip.period(), usize::max);
        let wanted = shorter_periods(strip).fold(ALIVE, |marks, (_, mark)| marks | mark);
        Self { slots, history, wanted }
    }
}

/// The primes by which the period could be divided, each with its mark.
fn shorter_periods(strip: &Strip) -> impl Iterator<Item = (i64, Marks)> + use<> {
    let primes = primes_dividing(signed(strip.speed.period), strip.speed.movement());
    primes.zip((0..).map(|number| FIRST_PERIOD_MARK << number))
}

fn slot(strip: &Strip, index: i64, halves: bool) -> Slot {
    let (generation, y) = strip.row_at(index);
    let link = |place: Place| Link {
        distance: usize::try_from(place.index.abs_diff(index)).unwrap_or(0),
        is_mirrored: place.is_mirrored,
    };
    let (period, up) = (signed(strip.speed.period), signed(strip.speed.up));
    let alike = shorter_periods(strip).flat_map(|(prime, mark)| {
        let place =
            move |part| strip.place(generation + part * period / prime, y - part * up / prime);
        (1..prime).map(move |part| (place(part), mark))
    });
    let itself = halves.then_some((Place { index, is_mirrored: true }, LOPSIDED));
    let twins = alike.chain(itself).filter(|(place, _)| place.index <= index);
    let image = |bit| {
        let reflection = strip.reflection?;
        let place =
            strip.place(generation + reflection.delay, y + signed(bit) + reflection.origin.y);
        let (distance, source) = (link(place).distance, strip.columns - 1 - bit);
        (place.index < index).then_some(Image { bit, distance, source })
    };
    Slot {
        earlier: link(strip.place(generation - 1, y)),
        later: link(strip.place(generation + 1, y)),
        lean: usize::from(strip.left(y) > strip.left(y - 1)),
        twins: twins.map(|(place, mark)| (link(place), mark)).collect(),
        images: (0..strip.columns).filter_map(image).collect(),
    }
}
