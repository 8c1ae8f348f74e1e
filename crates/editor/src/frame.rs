//! All that a front end shows, as plain data.

use std::path::Path;
use std::sync::Arc;

use life_domain::printable::steers;
use life_domain::rule::Style;
use life_domain::{Bounds, Cell, Columns, Metadata, Position, Rows, Size, Topology};
use num_bigint::BigUint;

use crate::naming::stem;
use crate::snapshots::CellsId;
use crate::{
    Camera, Colouring, Editor, Graph, Listing, Message, Object, Palette, Picture, Question,
    Settings, Speed, Tool,
};

const MAX_TITLE_CHARACTERS: usize = 60;

/// The editor at one moment. Its size depends on the screen, and not on the pattern.
///
/// As bytes it leaves out its large parts, which are worth sending only when they have changed.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact by itself")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// The pattern's name, or else its file's: one short line.
    pub title: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub metadata: Arc<Metadata>,
    pub rule: String,
    /// The rule's colours and names for its states.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub style: Style,
    /// The states to draw in, of which a rule of two states lists none.
    pub states: Vec<Cell>,
    pub topology: Topology,
    /// The present grid's size, or else one that holds the cells with room to spare.
    pub grid_size: Option<Size>,
    pub generation: BigUint,
    pub population: BigUint,

    pub camera: Camera,
    /// Without any that are lifted. It stays the same `Arc` for as long as it is the same picture.
    #[cfg_attr(feature = "serde", serde(skip, default = "crate::wire::no_cells"))]
    pub cells: Arc<Picture>,
    pub held: Option<HeldCells>,
    /// The edges of a finite grid. Endless sides end out of view.
    pub surface: Bounds,
    pub selection: Option<Bounds>,
    pub pointer: Option<Position>,
    /// What the pointer is on.
    pub object: Option<Object>,
    /// Whether there are live cells, and the view lies wholly to one side of them.
    pub is_out_of_view: bool,
    pub is_following: bool,

    /// Also on a jump that has taken a while.
    pub is_running: bool,
    pub speed: Speed,
    /// Generations in a step.
    pub step_size: BigUint,
    pub graph: Graph,

    pub tool: Tool,
    /// Whether a drag moves the view, as it does instead of painting cells too small to see.
    pub drag_pans: bool,
    pub drawing_state: Cell,
    pub can_undo: bool,
    pub can_redo: bool,
    pub settings: Settings,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub palette: Arc<Palette>,

    pub has_unsaved_edits: bool,
    /// A name to save under, without an extension.
    pub file_name: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub listing: Option<Arc<Listing>>,
    pub question: Option<Question>,
    /// For [`Question::Unsaved`], if Save would not write the cells as they were edited and shown.
    pub save_warning: Option<String>,
    pub message: Option<Message>,
    /// Whether a result is still to come.
    pub is_busy: bool,
    /// What is being done, once that has taken a while.
    pub activity: Option<String>,
}

/// A paste or a lifted selection, where it would be put down.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HeldCells {
    pub cells: Picture,
    pub bounds: Bounds,
    /// Otherwise they follow the pointer.
    pub is_in_place: bool,
    /// The world some generations after they are put down.
    pub ghost: Option<Picture>,
    /// What is then left in the end.
    pub remains: Option<String>,
}

/// The last picture of the cells, and all that decided how it looks.
pub type Drawn = ((CellsId, Camera, Colouring), Arc<Picture>);

impl Frame {
    /// The rule with its grid, as in `B3/S23:T30,20`.
    #[must_use]
    pub fn rule_text(&self) -> String {
        format!("{}{}", self.rule, self.topology)
    }

    #[must_use]
    pub fn speed_text(&self) -> String {
        self.speed.in_steps_of(&self.step_size)
    }

    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.population == BigUint::ZERO
    }
}

impl Editor {
    pub fn frame(&mut self) -> Frame {
        self.shape_cells();
        let cells = self.kept_picture();
        let (world, question) = (self.world(), self.question().cloned());
        let states = world.rule.states();
        Frame {
            title: self.title(),
            metadata: Arc::clone(&self.present.metadata),
            rule: world.rule.to_string(),
            style: world.rule.style(),
            states: (1..=u8::MAX).take(if states > 2 { states - 1 } else { 0 }).map(Cell).collect(),
            topology: world.topology,
            grid_size: self.grid_size(),
            generation: world.generation.clone(),
            population: world.pattern.population(),
            camera: self.camera.clone(),
            cells,
            held: self.held_cells(),
            surface: self.surface(),
            selection: self.present.selection.clone(),
            pointer: self.pointer.cell.clone(),
            object: self.object_at_pointer().cloned(),
            is_out_of_view: self.is_out_of_view(),
            is_following: self.is_following,
            is_running: self.is_running(),
            speed: self.speed(),
            step_size: self.step_size(),
            graph: self.timeline.series.graph(&world.generation),
            tool: self.tool,
            drag_pans: self.drag_pans(),
            drawing_state: self.drawing_state(),
            can_undo: self.can_undo(),
            can_redo: self.can_redo(),
            settings: self.settings.clone(),
            palette: Arc::clone(&self.palette),
            has_unsaved_edits: self.has_unsaved_edits(),
            file_name: self.file_name(),
            listing: self.listing.clone(),
            save_warning: question.as_ref().and_then(|_| self.save_warning()),
            question,
            message: self.message.clone(),
            is_busy: self.is_busy(),
            activity: self.activity(),
        }
    }

    fn kept_picture(&mut self) -> Arc<Picture> {
        let look = (self.cells_id(), self.camera.clone(), self.settings.colouring);
        let kept = self.drawn.take().filter(|(drawn, _)| *drawn == look);
        let drawn = kept.unwrap_or_else(|| (look, Arc::new(self.picture())));
        Arc::clone(&self.drawn.insert(drawn).1)
    }

    fn held_cells(&self) -> Option<HeldCells> {
        let piece = self.held_piece()?;
        Some(HeldCells {
            cells: self.camera.picture(&piece.pattern),
            bounds: piece.frame,
            is_in_place: self.is_held_in_place(),
            ghost: self.ghost().map(|ghost| self.camera.picture(ghost)),
            remains: self.ghost_remains().map(Into::into),
        })
    }

    /// The file that the pattern was last saved in, or else what it was opened as.
    fn file(&self) -> Option<&Path> {
        let saved = self.files.last_saved(&self.present).and_then(|it| it.destination.path());
        saved.or(self.present.source.as_deref())
    }

    pub(crate) fn title(&self) -> String {
        let file = self.file().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let title = self.present.metadata.name.as_deref().or(file.as_deref()).unwrap_or("Untitled");
        title.chars().filter(|&c| !steers(c)).take(MAX_TITLE_CHARACTERS).collect()
    }

    fn file_name(&self) -> String {
        let file = self.file().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let name = file.map_or_else(|| self.title(), Into::into);
        let is_safe = |c: &char| c.is_alphanumeric() || " .-_+'".contains(*c);
        stem(&name).chars().filter(is_safe).collect()
    }

    fn grid_size(&self) -> Option<Size> {
        self.world().topology.size().or_else(|| {
            let live = self.world().pattern.bounds().and_then(|bounds| bounds.size());
            let (width, height) = live.map_or((0, 0), |size| (size.columns(), size.rows()));
            let side = |cells: usize, least| (cells as u64 + 10).next_multiple_of(10).max(least);
            Size::new(Rows(side(height, 60)), Columns(side(width, 100))).ok()
        })
    }

    pub(crate) fn activity(&self) -> Option<String> {
        let job = self.jobs.front().map(|job| job.purpose.activity());
        let work = self.edit_queue.activity().or(job).map(str::to_owned);
        let work = work.or_else(|| self.identifying_activity());
        work.or_else(|| self.motion.activity()).filter(|_| self.has_waited)
    }
}
