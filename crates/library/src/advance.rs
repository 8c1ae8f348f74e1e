//! Running a pattern.

use std::cell::RefCell;

use life_domain::block::BLOCK_LEVEL;
use life_domain::limits::MAX_DIGITS;
use life_domain::{Coordinates, Halt, Node, Observer, Position, Topology, TwoStateRule, World};
use life_engine::{Simulation, SmallUniverse};
use num_bigint::BigUint;

use crate::kept::KeptUniverse;
use crate::{Error, Integer, Pattern, Run};

/// Within these, choosing and starting an engine would take longer than the run.
const SHORT_RUN: usize = 2048;
const FEW_BLOCKS: u64 = 16;
const FEW_CELLS: usize = 2048;

/// More than a short run of few cells can take.
const SMALL_MEMORY: u64 = 16 << 20;

/// The generations between looks at whether the cells are still few.
const STRIDE: usize = 128;

thread_local! {
    static SMALL: RefCell<Option<(TwoStateRule, SmallUniverse)>> = const { RefCell::new(None) };
}

impl Pattern {
    /// Goes some generations further. The engine is kept from one call to the next, though one
    /// long step is still faster than many short ones.
    ///
    /// # Errors
    /// When the count is negative or has over 2,000 digits, or memory runs out. The pattern is
    /// then as it was.
    pub fn advance(&mut self, generations: impl Into<Integer>) -> Result<(), Error> {
        self.advance_with(generations, &Run::default())
    }

    /// The same within limits.
    ///
    /// # Errors
    /// Also when it is cancelled.
    pub fn advance_with(
        &mut self,
        generations: impl Into<Integer>,
        run: &Run,
    ) -> Result<(), Error> {
        let later = self.advanced(generations, run)?;
        (self.document, self.universe) = (later.document, later.universe);
        Ok(())
    }

    /// The pattern some generations on, with this one left as it is.
    ///
    /// # Errors
    /// As for [`advance_with`](Self::advance_with).
    pub fn advanced(&self, generations: impl Into<Integer>, run: &Run) -> Result<Self, Error> {
        let count = count(generations.into())?;
        if run.observer.is_cancelled() {
            return Err(Error::halted(Halt::Cancelled));
        }
        if run.options.max_memory >= SMALL_MEMORY
            && let Some(world) = short_run(self.world(), &count)
        {
            return Ok(Self::of(self.document.with_world(world)));
        }
        let kept = self.universe.take(&run.options);
        let mut simulation =
            kept.unwrap_or_else(|| Simulation::new(self.world().clone(), run.options));
        simulation.advance(&count, &run.observer).map_err(Error::halted)?;
        let document = self.document.with_world(simulation.world().clone());
        Ok(Self { universe: KeptUniverse::new(simulation), ..Self::of(document) })
    }
}

pub(crate) fn count(generations: Integer) -> Result<BigUint, Error> {
    let count = BigUint::try_from(generations.0);
    let count = count.map_err(|_| Error::invalid("a pattern cannot run backwards"))?;
    if count.bits() > 64 && count.to_string().len() > MAX_DIGITS {
        return Err(Error::too_large(format!("a count may have {MAX_DIGITS} digits at most")));
    }
    Ok(count)
}

/// The world after a short run, if its cells are few and stay so.
fn short_run(world: &World, count: &BigUint) -> Option<World> {
    let generations = usize::try_from(count).ok().filter(|&count| count <= SHORT_RUN)?;
    let rule = world.rule.as_two_state().filter(|_| world.topology == Topology::Plane)?;
    let pattern = &world.pattern;
    if pattern.live_blocks() > FEW_BLOCKS
        || pattern.level() > 30
        || pattern.population() > FEW_CELLS.into()
    {
        return None;
    }
    let mut cells = Vec::with_capacity(64);
    // In the middle of a tile, a small pattern wakes fewer of its neighbours.
    let margin = 8;
    add_cells(pattern.root(), pattern.level(), Coordinates::new(margin, margin), &mut cells);
    let run = |small: &RefCell<Option<(TwoStateRule, SmallUniverse)>>| {
        let mut small = small.borrow_mut();
        small.take_if(|(known, _)| known != rule);
        let (_, universe) = small.get_or_insert_with(|| (rule.clone(), SmallUniverse::new(rule)));
        universe.load(&cells, world.phase());
        for done in (0..generations).step_by(STRIDE) {
            if done > 0 && universe.population() > 2 * FEW_CELLS {
                return None;
            }
            universe.advance(STRIDE.min(generations - done));
        }
        cells.clear();
        universe.add_cells(&mut cells);
        Some(())
    };
    SMALL.try_with(run).ok()??;
    let (left, top) = (cells.iter().map(|at| at.x).min(), cells.iter().map(|at| at.y).min());
    let first = Coordinates::new(left.unwrap_or(0), top.unwrap_or(0));
    let (root, level) = tree(cells.iter().map(|&at| at - first));
    let corner = pattern.corner();
    let corner = Position::new(&corner.x + (first.x - margin), &corner.y + (first.y - margin));
    Some(World {
        pattern: life_domain::Pattern::from_tree(root, level, corner),
        rule: world.rule.clone(),
        topology: Topology::Plane,
        generation: &world.generation + count,
    })
}

fn add_cells(node: &Node, level: u32, corner: Coordinates, cells: &mut Vec<Coordinates>) {
    if node.is_empty() {
    } else if level == BLOCK_LEVEL {
        for (y, mut row) in (0..).zip(node.block().iter().copied()) {
            while row != 0 {
                cells.push(corner + Coordinates::new(row.trailing_zeros().into(), y));
                row &= row - 1;
            }
        }
    } else {
        for (index, child) in (0..).zip(node.children()) {
            let offset = Coordinates::new((index % 2) << (level - 1), (index / 2) << (level - 1));
            add_cells(child, level - 1, corner + offset, cells);
        }
    }
}

/// The tree and its level, for cells whose bounds begin at the origin.
fn tree(cells: impl Iterator<Item = Coordinates> + Clone) -> (Node, u32) {
    let mut block = [0; 64];
    for at in cells.clone() {
        let Some(row) = usize::try_from(at.y).ok().filter(|&y| y < 64 && at.x < 64) else {
            let pattern: life_domain::Pattern = cells.collect();
            return (pattern.root().clone(), pattern.level());
        };
        block[row] |= 1 << at.x;
    }
    (Node::leaf(&block), BLOCK_LEVEL)
}
