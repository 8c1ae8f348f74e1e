//! All that the user could not get back if the editor went away: the cells as they were opened and
//! edited, the generation, cells that are held, work that was cleared away, the view and the speed.
//!
//! A draft is stored data. Its [cells] are text, and so are its numbers, which
//! may be of any size.

mod backup;
mod cells;
mod restoring;

use std::collections::HashMap;
use std::mem;

use life_domain::{Bounds, Document, Position, World, brief};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::history::Version;
use crate::link::Pairs;
use crate::snapshots::{Revision, Snapshot};
pub use backup::{Backup, Edition};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft<C = String> {
    /// One line that tells it from others.
    pub summary: String,
    work: Work<C>,
    is_saved: bool,
    generation: String,
    /// The cells at that generation, where they are not to be computed anew.
    shown: Option<C>,
    left_behind: Option<Work<C>>,
    selection: Option<Rectangle>,
    held: Option<HeldWork<C>>,
    view: Option<View>,
    speed: Option<u8>,
    step_size: Option<String>,
}

/// A pattern's first generation, and the generations in which it was edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Work<C> {
    name: Option<String>,
    start: C,
    edits: Vec<C>,
    /// Whether edits between the start and these are left out.
    has_gap: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct HeldWork<C> {
    /// Counted from the corner of the frame.
    cells: C,
    frame: Rectangle,
    /// Out of the selection.
    is_lifted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    /// In 65,536ths of a cell.
    centre: [String; 2],
    zoom: f32,
    is_following: bool,
}

/// Left, top, width and height.
type Rectangle = [String; 4];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TooLargeToKeep;

impl Draft {
    /// From the first form of a draft, which was a link to the last edit.
    #[must_use]
    pub fn of_link(fragment: &str) -> Option<Self> {
        let start = Pairs(fragment).value("mc1")?.into();
        let generation = Pairs(fragment).value("g")?.into_owned();
        Some(Self {
            summary: format!("Unsaved work, generation {generation}"),
            work: Work { start, ..Work::default() },
            generation,
            ..Self::default()
        })
    }
}

/// The cells of the last draft, so that each world is packed only once.
#[derive(Default)]
pub struct Packed {
    now: HashMap<Cells, String>,
    before: HashMap<Cells, String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Cells {
    World(Revision, BigUint),
    Held(HeldEdition),
}

/// A change to held cells takes its revision when it is begun, and is there once it has ended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HeldEdition {
    revision: Revision,
    is_under_way: bool,
}

impl Cells {
    fn of(snapshot: &Snapshot) -> Self {
        Self::World(snapshot.revision, snapshot.generation().clone())
    }
}

impl Packing for Packed {
    type Cells = String;

    const SPARE_BYTES: u64 = 1 << 20;

    fn get(
        &mut self,
        cells: Cells,
        document: impl FnOnce() -> Document,
    ) -> Result<String, TooLargeToKeep> {
        let known = self.before.remove(&cells).or_else(|| self.now.remove(&cells));
        let text = known.or_else(|| cells::write(document())).ok_or(TooLargeToKeep)?;
        self.now.insert(cells, text.clone());
        Ok(text)
    }
}

/// The form that a draft's cells take.
trait Packing {
    type Cells;

    /// The room for worlds that a draft can do without.
    const SPARE_BYTES: u64;

    fn get(
        &mut self,
        cells: Cells,
        document: impl FnOnce() -> Document,
    ) -> Result<Self::Cells, TooLargeToKeep>;

    fn world(&mut self, snapshot: &Snapshot) -> Result<Self::Cells, TooLargeToKeep> {
        self.get(Cells::of(snapshot), || Document::of(snapshot.world.clone()))
    }

    /// Edits before the one that the version follows from are kept while there is room.
    fn work(&mut self, version: &Version) -> Result<Work<Self::Cells>, TooLargeToKeep> {
        let (start, edits) = (version.edit_log.start(), version.edit_log.edits());
        let mut room = Some(Self::SPARE_BYTES);
        let kept = edits.iter().rev().take_while(|edit| {
            room = room.and_then(|room| room.checked_sub(edit.world.pattern.bytes()));
            room.is_some() || edit.revision >= version.snapshot.revision
        });
        let kept = &edits[edits.len() - kept.count()..];
        let later = kept.iter().filter(|edit| edit.revision != start.revision);
        let document = || Document { world: start.world.clone(), ..version.document() };
        Ok(Work {
            name: version.source.as_ref().map(|name| name.to_string_lossy().into()),
            start: self.get(Cells::of(start), document)?,
            edits: later.map(|edit| self.world(edit)).collect::<Result<_, _>>()?,
            has_gap: kept.first().is_some_and(|first| first.revision != start.revision),
        })
    }
}

impl Editor {
    /// There is none while the editor has only what it was started with.
    ///
    /// # Errors
    /// When the cells are too many to pack.
    pub fn draft(&mut self) -> Result<Option<Draft>, TooLargeToKeep> {
        let is_untouched = self.present.edit_log.last_made() == self.given;
        if is_untouched && !self.is_held_in_place() && !self.can_redo() {
            return Ok(None);
        }
        let mut packed = Packed { before: mem::take(&mut self.packed.now), ..Packed::default() };
        let generation = self.motion.arriving_at().unwrap_or(&self.world().generation);
        let is_still = !self.is_running() && *generation == self.world().generation;
        let draft = self.draft_with(&mut packed, generation, is_still);
        self.packed.now = packed.now;
        draft.map(Some)
    }

    fn draft_with<P: Packing>(
        &self,
        packed: &mut P,
        generation: &BigUint,
        wants_shown: bool,
    ) -> Result<Draft<P::Cells>, TooLargeToKeep> {
        let Version { snapshot, edit_log, selection, .. } = &self.present;
        let has_run = edit_log.edits().iter().all(|edit| edit.generation() != generation);
        let keeps_shown = self.is_lifted() || wants_shown && snapshot.bytes <= P::SPARE_BYTES;
        let (centre, zoom) = self.camera.place();
        let centre = [&centre.x, &centre.y].map(ToString::to_string);
        let population = brief(&snapshot.world.pattern.population());
        Ok(Draft {
            summary: format!(
                "{}, generation {}, {population} cells",
                self.title(),
                brief(generation)
            ),
            work: packed.work(&self.present)?,
            is_saved: !self.is_present_unsaved(),
            generation: generation.to_string(),
            shown: (has_run && keeps_shown).then(|| packed.world(snapshot)).transpose()?,
            left_behind: self.unsaved_work_left_behind().map(|it| packed.work(it)).transpose()?,
            selection: selection.as_ref().map(rectangle),
            held: self.held_work(packed)?,
            view: Some(View { centre, zoom, is_following: self.is_following }),
            speed: Some(self.speed().notch()),
            step_size: Some(self.step_size().to_string()),
        })
    }

    fn held_edition(&self) -> HeldEdition {
        HeldEdition { revision: self.latest_revision, is_under_way: self.edit_queue.is_under_way() }
    }

    /// A paste that still follows the pointer has had no work put into it.
    fn held_work<P: Packing>(
        &self,
        packed: &mut P,
    ) -> Result<Option<HeldWork<P::Cells>>, TooLargeToKeep> {
        let Some(mut held) = self.held.clone().filter(|_| self.is_held_in_place()) else {
            return Ok(None);
        };
        held.let_go(&self.aim(), &self.world().rule);
        let cells = packed.get(Cells::Held(self.held_edition()), || {
            let piece = held.piece.moved(&(&Position::default() - &held.piece.frame.corner));
            Document::of(World { rule: held.rule.clone(), ..World::of(piece.pattern) })
        })?;
        Ok(Some(HeldWork {
            cells,
            frame: rectangle(&held.piece.frame),
            is_lifted: self.is_lifted(),
        }))
    }
}

fn rectangle(Bounds { corner, width, height }: &Bounds) -> Rectangle {
    [corner.x.to_string(), corner.y.to_string(), width.to_string(), height.to_string()]
}
