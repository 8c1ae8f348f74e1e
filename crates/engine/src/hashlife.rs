//! Gosper's algorithm: never compute the same square twice.
//!
//! Equal squares are one node of a quadtree, and each node remembers its centre as it will be a
//! quarter of its side later. With two states leaves are 16x16, so the smallest node is the square
//! that the vector kernel runs in registers. The cost is cache misses: nodes are 20 bytes with 32-bit numbers, in
//! huge pages, and are looked up by the hundred (see `wave`).
//!
//! A step that runs out of its slice, or of memory, simply returns. What it finished is in the
//! nodes, so the next attempt is soon back where this one stopped.

mod bit_leaf;
mod breadth;
mod builder;
mod byte_leaf;
mod collect;
mod convert;
mod future;
mod leaf;
mod offer;
#[cfg_attr(target_arch = "wasm32", path = "hashlife/heap_pages.rs")]
mod pages;
mod range_leaf;
mod store;
mod survey;
mod table;
mod wave;

use std::sync::Arc;

use life_domain::{Halt, Pattern, Phase, Position, Summary};
use num_bigint::{BigInt, BigUint};

use crate::context::Context;
use crate::stepper::{Leaps, Stepper};
use convert::Exported;
use future::{Attempt, Future, Step};
use leaf::LeafKernel;
pub use offer::offer;
use store::{EMPTY, Id, Stop, Store};
use survey::Populations;

/// Steps stop doubling while one takes more slices than this, so that progress shows.
const LONG_STEP: u32 = 1 << 8;

/// A step that has filled the memory this often is too long for it.
const MAX_COLLECTIONS: u32 = 1 << 10;

/// After this many collections a step goes on alone, as only the same waves find their work again.
const MAX_SHARED_COLLECTIONS: u32 = 4;

const FIRST_EXPONENT: u32 = 5;

/// The lowest level of a root, which leaves room for blocks under its children.
const MIN_LEVEL: u32 = 8;

struct HashLife<K: LeafKernel> {
    context: Context<Arc<K>>,
    store: Store<K::Leaf>,
    root: Id,
    level: u32,
    /// The root is centred here. It stays put between loads, so that old nodes are met again.
    centre: Option<Position>,
    /// A step is at most two to this power generations.
    max_exponent: u32,
    first_exponent: u32,
    effort: Effort,
    /// Whether the step before was long enough to share among threads.
    was_long: bool,
    /// Whether its waves have lately been broad enough for that.
    is_broad: bool,
    exported: Exported,
    populations: Populations,
}

/// What the step in hand has taken so far.
#[derive(Default)]
struct Effort {
    slices: u32,
    collections: u32,
    /// It stays as it is after a collection, since only the same waves find their work again.
    width: usize,
}

impl<K: LeafKernel> HashLife<K> {
    fn new(context: &Context<Arc<K>>) -> Result<Self, Halt> {
        Ok(Self {
            context: context.clone(),
            store: Store::new(context.max_memory / 4 * 3, context.with_kernel(&()))?,
            root: EMPTY,
            level: MIN_LEVEL,
            centre: None,
            max_exponent: FIRST_EXPONENT,
            first_exponent: FIRST_EXPONENT,
            effort: Effort::default(),
            was_long: false,
            is_broad: true,
            exported: Exported::default(),
            populations: Populations::default(),
        })
    }

    /// The next step is two to this power generations. Taking the lowest bit of what remains
    /// keeps steps aligned in time, which is when nodes recur.
    fn exponent(&self, most: &BigUint, phase: Phase) -> u32 {
        // Remembered futures are whole cycles of the rule, from its first phase.
        let cycle = phase.period().ilog2();
        let lowest_bit = (most >> cycle).trailing_zeros().filter(|_| phase.index() == 0);
        let exponent = lowest_bit.and_then(|bit| u32::try_from(bit).ok()).map(|bit| bit + cycle);
        exponent.unwrap_or(0).min(self.max_exponent)
    }

    /// Pads the root until nothing can leave its centre within the step.
    fn make_room(&mut self, exponent: u32) -> Result<(), Stop> {
        while self.level <= MIN_LEVEL.max(exponent + 2) || !self.is_within_central_quarter() {
            self.store.reserve()?;
            let [nw, ne, sw, se] = self.store.children(self.root);
            let children = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]]
                .map(|key| self.store.node(key));
            self.root = self.store.node(children);
            self.level += 1;
        }
        Ok(())
    }

    fn is_within_central_quarter(&self) -> bool {
        let only_child = |node: Id, kept: usize| {
            let children = self.store.children(node);
            (0..4).all(|i| i == kept || children[i] == EMPTY).then_some(children[kept])
        };
        let mut quarters = self.store.children(self.root).into_iter().enumerate();
        quarters.all(|(i, quarter)| {
            only_child(quarter, 3 - i).and_then(|inner| only_child(inner, 3 - i)).is_some()
        })
    }

    fn try_step(&mut self, exponent: u32, phase: Phase) -> Result<Id, Stop> {
        if self.effort.collections == 0 {
            self.effort.width = future::width_for(&self.store, self.context.thresholds);
        }
        let exponent = exponent + K::REACH_LEVEL;
        self.make_room(exponent)?;
        let phase = self.centre.iter().fold(phase, Phase::seen_from);
        let step = Step { exponent, phase, width: self.effort.width };
        self.store.reserve()?;
        let attempt = Attempt {
            store: &self.store,
            kernel: &*self.context.kernel,
            step,
            threads: self.threads(),
            thresholds: self.context.thresholds,
            is_over: false.into(),
            wants_work: false.into(),
        };
        let part = |thread| (Future::new(&attempt, thread), Err(Stop::SliceEnded));
        let mut parts: Vec<_> = (0..).take(attempt.threads).map(part).collect();
        self.context.for_each(&mut parts, |(future, outcome)| {
            *outcome = future.of_root(self.root, self.level);
        });
        self.is_broad = parts[0].0.breadth.suits_threads(parts.len() > 1).unwrap_or(self.is_broad);
        let (mut pinned, mut best) = (Vec::new(), Err(Stop::SliceEnded));
        for (future, outcome) in parts {
            pinned.extend(future.builder.finish());
            best = best.or(outcome);
        }
        self.store.pinned = pinned;
        // A thread that met a full table may have been called off, so the tables are asked again.
        best.or_else(|_| self.store.reserve().and(Err(Stop::SliceEnded)))
    }

    fn threads(&self) -> usize {
        let Effort { slices, collections, width } = self.effort;
        let is_worth_sharing = (self.was_long || slices > 1)
            && self.is_broad
            && width >= self.context.thresholds.min_threaded_width
            && collections < MAX_SHARED_COLLECTIONS;
        if is_worth_sharing { self.context.threads.min(self.store.room_for_threads()) } else { 1 }
    }

    /// Whether a pattern made from this root would take at most `allowed` bytes. That is at most
    /// a third of the memory, which leaves room for a file's worth of copies.
    fn export_fits(&self, root: Id, level: u32, allowed: u64) -> bool {
        let block_bytes = self.context.kernel.block_bytes();
        self.store.nodes.len() as u64 * block_bytes <= allowed
            || convert::bytes(&self.store, root, level, block_bytes) <= allowed
    }

    fn corner(&self) -> Position {
        let half: BigInt = BigInt::from(1) << (self.level - 1);
        &self.centre.clone().unwrap_or_default() - &Position::new(half.clone(), half)
    }
}

impl<K: LeafKernel> Leaps for HashLife<K> {
    fn bytes(&self) -> u64 {
        self.store.bytes()
    }

    fn begin_with(&mut self, exponent: u32) {
        self.first_exponent = exponent;
    }

    fn next_length(&self, most: &BigUint, phase: Phase) -> f64 {
        f64::from(self.exponent(most, phase).min(300)).exp2()
    }
}

impl<K: LeafKernel> Stepper for HashLife<K> {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let half: BigInt = BigInt::from(1) << (pattern.level() - 1) >> 6 << 6;
        let centre = self
            .centre
            .get_or_insert_with(|| pattern.corner() + &Position::new(half.clone(), half));
        let reach = pattern.bounds().map_or(0, |bounds| {
            let (near, far) = (&bounds.corner - centre, &bounds.end() - centre);
            [near.x, near.y, far.x, far.y].iter().map(BigInt::bits).max().unwrap_or(0)
        });
        self.level = u32::try_from(reach + 1).map_err(|_| Halt::TooWide)?.max(MIN_LEVEL);
        (self.root, self.max_exponent, self.effort) =
            (EMPTY, self.first_exponent, Effort::default());
        self.exported = Exported::default();
        let tree = pattern.square(&self.corner(), self.level);
        self.root = convert::import(&mut self.store, &tree, self.level)
            .or_else(|_| {
                self.store.keep_only(EMPTY);
                convert::import(&mut self.store, &tree, self.level)
            })
            .map_err(|_| Halt::OutOfMemory)?;
        Ok(())
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        if self.root == EMPTY {
            return Ok(most.clone());
        }
        let exponent = self.exponent(most, phase);
        self.store.pinned.clear();
        self.effort.slices = self.effort.slices.saturating_add(1);
        let fits = match self.try_step(exponent, phase) {
            Ok(root) if self.export_fits(root, self.level - 1, self.context.max_memory / 3) => {
                (self.root, self.level) = (root, self.level - 1);
                self.was_long = self.effort.slices > 1;
                if std::mem::take(&mut self.effort).slices < LONG_STEP {
                    self.max_exponent = self.max_exponent.max(exponent + 1);
                }
                return Ok(BigUint::from(1u8) << exponent);
            }
            Ok(_) => return Err(Halt::OutOfMemory),
            Err(Stop::SliceEnded) => true,
            Err(Stop::Full) => {
                self.effort.collections += 1;
                self.effort.collections < MAX_COLLECTIONS && self.store.collect(&mut self.root)
            }
        };
        if !fits {
            // A shorter step has less in flight.
            self.max_exponent =
                exponent.checked_sub(1).filter(|&less| less >= 2).ok_or(Halt::OutOfMemory)?;
            self.root = self.store.keep_only(self.root);
            self.effort = Effort { slices: LONG_STEP, ..Effort::default() };
        }
        Ok(BigUint::ZERO)
    }

    fn pattern(&mut self) -> Pattern {
        let spare = self.context.max_memory.saturating_sub(self.store.bytes()) / 3;
        if !self.export_fits(self.root, self.level, spare) {
            self.root = self.store.keep_only(self.root);
        }
        let tree = convert::export(&self.store, self.root, self.level, &mut self.exported);
        if self.store.nodes.len() as u64 * self.context.kernel.block_bytes() > spare {
            self.exported = Exported::default();
        }
        Pattern::from_tree(tree, self.level, self.corner())
    }

    fn leaps(&mut self) -> Option<&mut dyn Leaps> {
        Some(self)
    }

    fn summary(&mut self) -> Summary {
        let is_small = self.level <= survey::MAX_LEVEL;
        match is_small.then(|| self.populations.of(&self.store, self.root)).flatten() {
            Some(population) => {
                let live = survey::bounds(&self.store, self.root, self.level);
                Summary::counted(population, live, &self.corner())
            }
            None => Summary::from(&self.pattern()),
        }
    }
}
