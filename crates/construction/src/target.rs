//! The pattern that a collision is to leave, anywhere and in any orientation.

use life_domain::{Coordinates, Orientation, Phase, Rect, Rule, World};
use life_objects::{Cells, Sandbox};
use rustc_hash::FxHashSet;

use crate::ConstructionError;
use crate::board::Board;
use crate::form::{track, turned};
use crate::input::listed;

pub struct Target {
    cells: Cells,
    phase: Phase,
    orientations: Vec<Orientation>,
    /// If it does, then any of its phases leads to it. If not, it is there for one generation.
    pub recurs: bool,
    pub longer_side: i64,
    /// Of each phase in each orientation.
    hashes: FxHashSet<u64>,
    sizes: Vec<(i64, i64)>,
    populations: Vec<usize>,
}

/// When some cells are the target, and how they would have to be turned and then moved to be it as
/// it was given, with its corner at the origin.
pub struct Arrival {
    pub generations: u64,
    pub turn: Orientation,
    pub shift: Coordinates,
}

impl Target {
    pub fn new(world: &World, rule: &Rule) -> Result<Self, ConstructionError> {
        let ((cells, phase), track) = (listed(world, rule)?, track(world, rule)?);
        let phases = track.as_ref().map_or(std::slice::from_ref(&cells), |track| track.phases());
        let (mut hashes, mut sizes) = (FxHashSet::default(), Vec::new());
        let orientations = rule.orientations();
        for (time, cells) in phases.iter().enumerate() {
            for board in orientations.iter().map(|&to| Board::of(&cells.oriented(to), rule)) {
                hashes.insert(board.hash(phase.after(time)));
                sizes.push((board.bounds().width(), board.bounds().height()));
            }
        }
        sizes.sort_unstable();
        sizes.dedup();
        Ok(Self {
            populations: phases.iter().map(|it| it.len()).collect(),
            longer_side: sizes.iter().map(|&(width, height)| width.max(height)).max().unwrap_or(0),
            recurs: track.is_some() || cells.is_empty(),
            cells,
            phase,
            orientations,
            hashes,
            sizes,
        })
    }

    /// Whether a board with these bounds is the target, or a phase of it.
    #[inline]
    pub fn is(&self, board: &Board, bounds: Rect, phase: Phase) -> bool {
        if bounds.is_empty() {
            return self.cells.is_empty();
        }
        bounds.longer_side() <= self.longer_side
            && self.sizes.contains(&(bounds.width(), bounds.height()))
            && self.hashes.contains(&board.hash(phase))
    }

    pub fn can_have(&self, population: usize) -> bool {
        self.populations.contains(&population)
    }

    /// Runs a sandbox until it holds the target, cell for cell.
    pub fn arrival(&self, sandbox: &mut dyn Sandbox, max_generations: u64) -> Option<Arrival> {
        (0..=max_generations).find_map(|generations| {
            sandbox.advance(generations.min(1) as usize);
            let is_alike =
                sandbox.population() == self.cells.len() && sandbox.phase() == self.phase;
            let cells = is_alike.then(|| sandbox.cells())?;
            self.orientations.iter().find_map(|&turn| {
                let mut image = turned(&cells, turn);
                let shift = -image.move_to_origin();
                (image == self.cells).then_some(Arrival { generations, turn, shift })
            })
        })
    }
}
