//! What the editor works out unasked: where held cells lead, and what the pointer is on.

use std::time::Duration;

use life_domain::{Bounds, Halt, Observer, Pattern, Position, Topology, World, brief};
use life_engine::{Options, Simulation};
use num_bigint::BigUint;

use crate::executor::Queue;
use crate::objects::{Object, UNSETTLED, object_at, remains};
use crate::snapshots::{CellsId, Revision};
use crate::task::Task;
use crate::{Editor, PasteMode};

/// Of a world with more blocks, only what the held cells can reach is run.
const MAX_WHOLE_BLOCKS: u64 = 256;

/// How far past the ghost its fate is sought.
const MAX_GENERATIONS: u64 = 2048;

/// The fate is sought once the cells have rested this long, so that it never slows their moving.
const REST: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Previews {
    ghost: Lookup<Placing, Ghost>,
    remains: Lookup<Placing, String>,
    /// When the last ghost was asked for.
    moved: Duration,
    object: Lookup<(CellsId, Position), Option<Object>>,
}

/// All that decides a ghost.
#[derive(Clone, PartialEq)]
struct Placing {
    cells: CellsId,
    /// Every change to the held cells takes a revision.
    held: Revision,
    frame: Bounds,
    mode: PasteMode,
    generations: u16,
}

#[derive(Clone)]
struct Ghost {
    world: World,
    is_whole: bool,
}

/// The answer to the last question, and the work on the next.
struct Lookup<Q, A> {
    under_way: Option<(Q, Task<A>)>,
    last: Option<(Q, Option<A>)>,
}

impl<Q, A> Default for Lookup<Q, A> {
    fn default() -> Self {
        Self { under_way: None, last: None }
    }
}

impl<Q: PartialEq, A> Lookup<Q, A> {
    /// A failure leaves the question unanswered, since nobody asked it.
    fn collect(&mut self) {
        if let Some(answer) = self.under_way.as_ref().and_then(|(_, task)| task.finished()) {
            self.last = self.under_way.take().map(|(question, _)| (question, answer.ok()));
        }
    }

    /// Calls off the work on any other question.
    fn keep_only(&mut self, question: Option<&Q>) {
        self.under_way.take_if(|(asked, _)| Some(&*asked) != question);
        self.last.take_if(|(asked, _)| Some(&*asked) != question);
    }

    fn is_ready_for(&self, question: &Q) -> bool {
        self.under_way.is_none() && self.last.as_ref().is_none_or(|(asked, _)| asked != question)
    }

    fn answer(&self) -> Option<&A> {
        self.last.as_ref()?.1.as_ref()
    }
}

impl Editor {
    /// The world some generations after the held cells are put down.
    pub(crate) fn ghost(&self) -> Option<&Pattern> {
        self.previews.ghost.answer().map(|ghost| &ghost.world.pattern)
    }

    /// What is left in the end if the held cells are put down.
    pub(crate) fn ghost_remains(&self) -> Option<&str> {
        let (_, answer) = self.previews.remains.last.as_ref()?;
        Some(answer.as_deref().unwrap_or(UNSETTLED))
    }

    pub(crate) fn object_at_pointer(&self) -> Option<&Object> {
        self.previews.object.answer()?.as_ref()
    }

    /// Returns how soon there is more to start.
    pub(crate) fn refresh_previews(&mut self, now: Duration) -> Option<Duration> {
        self.previews.ghost.collect();
        self.previews.remains.collect();
        self.previews.object.collect();
        self.refresh_object();
        self.refresh_ghost(now)
    }

    fn refresh_ghost(&mut self, now: Duration) -> Option<Duration> {
        let (mode, generations, options) =
            (self.settings.paste_mode, self.settings.lookahead, self.options);
        let Some(piece) = self.held_piece().filter(|_| generations > 0) else {
            self.previews.ghost.keep_only(None);
            self.previews.remains.keep_only(None);
            return None;
        };
        let (cells, held, frame) = (self.cells_id(), self.latest_revision, piece.frame.clone());
        let placing = Placing { cells, held, frame, mode, generations };
        self.previews.remains.keep_only(Some(&placing));
        // A ghost under way is not called off, or a moving pointer would never get one.
        if self.previews.ghost.is_ready_for(&placing) {
            let under = self.world().with_pattern(self.unheld_cells().clone());
            let task = self.start(Queue::Previews, move |observer| {
                let world = under.with_pattern(mode.combine(&under.pattern, &piece));
                ghost(world, &piece.frame, generations, options, observer)
                    .map_err(|halt| halt.to_string())
            });
            (self.previews.ghost.under_way, self.previews.moved) = (Some((placing, task)), now);
        } else if self.previews.ghost.under_way.is_none()
            && self.previews.remains.is_ready_for(&placing)
            && let Some(ghost) = self.previews.ghost.answer().cloned()
        {
            if now < self.previews.moved + REST {
                return Some(REST);
            }
            let task =
                self.start(Queue::Previews, move |observer| ghost.remains(&options, observer));
            self.previews.remains.under_way = Some((placing, task));
        }
        None
    }

    fn refresh_object(&mut self) {
        let is_still = self.held.is_none() && self.gesture.is_none() && !self.is_running();
        let question =
            self.pointer.cell.clone().filter(|_| is_still).map(|cell| (self.cells_id(), cell));
        self.previews.object.keep_only(question.as_ref());
        let Some(question) = question.filter(|it| self.previews.object.is_ready_for(it)) else {
            return;
        };
        let (world, cell, options) = (self.world().clone(), question.1.clone(), self.options);
        let task = self.start(Queue::Previews, move |observer| {
            Ok(object_at(&world, &cell, &options, observer))
        });
        self.previews.object.under_way = Some((question, task));
    }
}

fn ghost(
    mut world: World,
    frame: &Bounds,
    generations: u16,
    options: Options,
    observer: &dyn Observer,
) -> Result<Ghost, Halt> {
    let reach = BigUint::from(generations) * world.rule.reach();
    let (reached, deciding) = (frame.grown(&reach), frame.grown(&(&reach * 2u8)));
    let is_whole =
        world.pattern.live_blocks() <= MAX_WHOLE_BLOCKS || !world.topology.holds(&deciding);
    if !is_whole {
        (world.pattern, world.topology) = (world.pattern.cropped(&deciding), Topology::Plane);
    }
    let mut simulation = Simulation::new(world, options);
    simulation.advance(&generations.into(), observer)?;
    let later = simulation.world();
    let world =
        if is_whole { later.clone() } else { later.with_pattern(later.pattern.cropped(&reached)) };
    Ok(Ghost { world, is_whole })
}

impl Ghost {
    /// A part that is cut out of a world has no fate of its own, so it is only counted.
    fn remains(&self, options: &Options, observer: &dyn Observer) -> Result<String, String> {
        if !self.is_whole {
            return Ok(format!(
                "{} cells within its reach",
                brief(&self.world.pattern.population())
            ));
        }
        let identity = life_analysis::identify(&self.world, MAX_GENERATIONS, options, observer);
        Ok(remains(&identity.map_err(|halt| halt.to_string())?, &self.world.rule))
    }
}
