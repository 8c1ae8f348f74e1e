//! An object in each way that it can stand at time 0, and where its cells are at any other.

use std::cmp::Reverse;
use std::sync::Arc;

use life_domain::{Coordinates, Orientation, Rect, Rule, World};
use life_objects::{Cells, Track, sandbox};
use rustc_hash::FxHashSet;

use crate::ConstructionError;
use crate::bits::{Bits, cells_of};
use crate::board::{Board, mixed};
use crate::input::listed;

pub const MAX_PERIOD: usize = 1024;

/// Cells that are laid on a board, or sought there.
pub struct Shape {
    pub cells: Cells,
    pub board: Board,
    pub bounds: Rect,
    /// Its cells and their neighbours, with the fullest rows first.
    border: Vec<Probe>,
    /// The cells that can affect one of those.
    surroundings: Vec<Probe>,
    hash: u64,
}

/// Up to 64 cells of a row of one layer, and those of them that the shape has.
struct Probe {
    layer: usize,
    at: Coordinates,
    mask: u64,
    own: u64,
}

impl Probe {
    #[inline]
    fn read(&self, board: &Board, by: Coordinates) -> u64 {
        board.layers[self.layer].word(self.at.x + by.x, self.at.y + by.y) & self.mask
    }
}

/// Makes `cells` all that are at most `steps` from one of them.
pub fn widen(cells: &mut Bits, steps: i64, spare: &mut Bits) {
    spare.spread(cells, (-steps..=steps).map(|x| Coordinates::new(x, 0)));
    cells.spread(spare, (-steps..=steps).map(|y| Coordinates::new(0, y)));
}

impl Shape {
    pub fn new(cells: Cells, rule: &Rule) -> Self {
        let (board, reach) = (Board::of(&cells, rule), rule.reach() as i64);
        let probes = |steps| {
            let (mut zone, mut probes) = (Bits::default(), Vec::new());
            board.live_cells(&mut zone);
            widen(&mut zone, steps, &mut Bits::default());
            let Rect { left, top, right, bottom } = zone.bounds();
            for (y, x) in (top..bottom).flat_map(|y| (left..right).step_by(64).map(move |x| (y, x)))
            {
                let (at, mask) = (Coordinates::new(x, y), zone.word(x, y));
                let layers = board.layers.iter().enumerate().filter(|_| mask != 0);
                probes.extend(layers.map(|(layer, it)| Probe {
                    layer,
                    at,
                    mask,
                    own: it.word(x, y),
                }));
            }
            probes.sort_by_key(|probe| Reverse(probe.own.count_ones()));
            probes
        };
        let (border, surroundings) = (probes(reach), probes(2 * reach));
        let hash = board.hash(rule.first_phase());
        Self { bounds: board.bounds(), cells, board, border, surroundings, hash }
    }

    /// Whether the board has it, moved by `by`, with no other cell beside it.
    #[inline]
    pub fn is_whole_on(&self, board: &Board, by: Coordinates) -> bool {
        self.border.iter().all(|probe| probe.read(board, by) == probe.own)
    }

    /// Its cells and their neighbours, each with whether it is alive, in a rule of two states.
    pub fn zone(&self) -> impl Iterator<Item = (Coordinates, bool)> {
        self.border.iter().flat_map(|&Probe { at, mask, own, .. }| {
            cells_of(mask, at).map(move |cell| (cell, own >> (cell.x - at.x) & 1 == 1))
        })
    }

    /// Whether it would be whole if it were added.
    #[inline]
    pub fn has_room_on(&self, board: &Board, by: Coordinates) -> bool {
        self.border.iter().all(|probe| probe.read(board, by) == 0)
    }

    /// A hash of the shape and of all on the board that it could interact with.
    #[inline]
    pub fn situation_on(&self, board: &Board, by: Coordinates) -> u64 {
        self.surroundings.iter().map(|probe| probe.read(board, by)).fold(self.hash, mixed)
    }
}

/// An object in one orientation, and in one phase at time 0.
pub struct Form {
    shapes: Arc<[Shape]>,
    /// Which of those it has at time 0.
    age: i64,
    /// Its move in a period.
    pub shift: Coordinates,
}

/// One period of a world's cells, if they recur.
pub fn track(world: &World, rule: &Rule) -> Result<Option<Track>, ConstructionError> {
    let (cells, phase) = listed(world, rule)?;
    Ok(Track::find(&mut *sandbox(rule), &cells, phase, MAX_PERIOD))
}

pub fn turned(cells: &Cells, to: Orientation) -> Cells {
    cells.with_states().map(|(at, cell)| (to.apply(at), cell)).collect()
}

impl Form {
    /// Every different form of an object, which `name` stands for in a message.
    pub fn all(world: &World, rule: &Rule, name: String) -> Result<Vec<Self>, ConstructionError> {
        let track = track(world, rule)?;
        let track = track.ok_or_else(|| ConstructionError::DoesNotRecur(name, rule.to_string()))?;
        let (mut forms, mut seen) = (Vec::new(), FxHashSet::default());
        for to in rule.orientations() {
            let shapes = track.phases().iter().map(|it| Shape::new(turned(it, to), rule));
            let (shapes, shift): (Arc<[Shape]>, _) = (shapes.collect(), to.apply(track.shift()));
            let ages = (0..track.period()).filter(|&age| track.start().after(age).index() == 0);
            let new = ages.filter(|&age| seen.insert(shapes[age].hash));
            forms.extend(new.map(|age| Self { shapes: shapes.clone(), age: age as i64, shift }));
        }
        Ok(forms)
    }

    /// Equal for the forms of one object, however it was given.
    pub fn species(forms: &[Self]) -> Option<u64> {
        forms.iter().map(|form| form.at(0).0.hash).min()
    }

    pub fn period(&self) -> i64 {
        self.shapes.len() as i64
    }

    pub fn moves(&self) -> bool {
        self.shift != Coordinates::default()
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Its shape at a time, and how far that is moved.
    #[inline]
    pub fn at(&self, time: i64) -> (&Shape, Coordinates) {
        let (time, period) = (time + self.age, self.period());
        let turns = if period == 1 { time } else { time.div_euclid(period) };
        let by = Coordinates::new(self.shift.x * turns, self.shift.y * turns);
        (&self.shapes[(time - turns * period) as usize], by)
    }

    /// Makes `places` those at which it has a cell of `cells` at a time.
    pub fn places_on(&self, cells: &Bits, time: i64, places: &mut Bits) {
        let (shape, by) = self.at(time);
        places.spread(cells, shape.cells.iter().map(|&cell| -(cell + by)));
    }
}

/// An object on its way, as it would be alone.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub form: &'a Form,
    pub place: Coordinates,
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn at(self, time: i64) -> (&'a Shape, Coordinates) {
        let (shape, by) = self.form.at(time);
        (shape, by + self.place)
    }

    #[inline]
    pub fn bounds(self, time: i64) -> Rect {
        let (shape, by) = self.at(time);
        shape.bounds.moved(by)
    }

    #[inline]
    pub fn toggle_on(self, board: &mut Board, time: i64) {
        let (shape, by) = self.at(time);
        board.toggle(&shape.board, by);
    }

    #[inline]
    pub fn is_whole_on(self, board: &Board, time: i64) -> bool {
        let (shape, by) = self.at(time);
        shape.is_whole_on(board, by)
    }
}
