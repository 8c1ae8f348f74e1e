//! What a front end shows, and where the camera looks.

use std::path::Path;

use life_domain::printable::steers;
use life_domain::{Bounds, Columns, Metadata, Position, Rows, Size, World, brief};
use num_bigint::BigUint;

use crate::snapshots::Revision;
use crate::{Camera, Command, Editor, Point, Waker};

const MAX_MESSAGE_CHARACTERS: usize = 2000;
const MAX_TITLE_CHARACTERS: usize = 60;

/// A remark or a refusal, which stands until the next command.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// One or more lines, with no other control character.
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
}

/// What [`Command::Accept`] does while a message stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    pub command: Command,
}

impl Message {
    #[must_use]
    pub fn new(text: &str, is_error: bool) -> Self {
        let text = text.strip_prefix("error: ").unwrap_or(text).trim_end();
        let shown = text.chars().map(|c| if steers(c) && c != '\n' { ' ' } else { c });
        Self { text: shown.take(MAX_MESSAGE_CHARACTERS).collect(), is_error, offer: None }
    }
}

/// Differs whenever the cells may, so that a picture can be kept while it does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellsId {
    revision: Revision,
    generation: BigUint,
    is_lifted: bool,
}

impl Editor {
    #[must_use]
    pub fn world(&self) -> &World {
        &self.present.snapshot.world
    }

    #[must_use]
    pub fn cells_id(&self) -> CellsId {
        let (revision, generation) =
            (self.present.snapshot.revision, self.world().generation.clone());
        CellsId { revision, generation, is_lifted: self.is_lifted() }
    }

    /// The pattern's name, or else its file's: one short line.
    #[must_use]
    pub fn title(&self) -> String {
        let saved = self.files.last_saved(&self.present).and_then(|it| it.destination.path());
        let file = saved.or(self.present.source.as_deref());
        let file = file.and_then(Path::file_name).map(|name| name.to_string_lossy());
        let title = self.metadata().name.as_deref().or(file.as_deref()).unwrap_or("Untitled");
        title.chars().filter(|&c| !steers(c)).take(MAX_TITLE_CHARACTERS).collect()
    }

    #[must_use]
    pub fn metadata(&self) -> &Metadata {
        &self.present.metadata
    }

    #[must_use]
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Cells to pixels, as Golly writes it: `1:8` is close up, and `2^10:1` far out.
    #[must_use]
    pub fn scale_text(&self) -> String {
        match self.camera.scale() {
            0 => format!("1:{:.0}", self.camera.tile()),
            scale @ 1..=9 => format!("{}:1", 1 << scale),
            scale => format!("2^{scale}:1"),
        }
    }

    /// Whether there are live cells, and the view lies wholly to one side of them.
    #[must_use]
    pub fn is_out_of_view(&self) -> bool {
        self.world().pattern.bounds().is_some_and(|live| !self.camera.shows_any_of(&live))
    }

    #[must_use]
    pub fn is_following(&self) -> bool {
        self.is_following
    }

    #[must_use]
    pub fn selection(&self) -> Option<&Bounds> {
        self.present.selection.as_ref()
    }

    /// The cell that the pointer is on.
    #[must_use]
    pub fn pointer(&self) -> Option<&Position> {
        self.pointer.as_ref()
    }

    /// The edges of a finite grid. Endless sides end out of view.
    #[must_use]
    pub fn surface(&self) -> Bounds {
        let visible = self.camera.visible();
        self.world().topology.extent(&visible.grown(&(&visible.width + &visible.height)))
    }

    /// The present grid's size, or else one that holds the cells with room to spare.
    #[must_use]
    pub fn grid_size(&self) -> Option<Size> {
        self.world().topology.size().or_else(|| {
            let live = self.world().pattern.bounds().and_then(|bounds| bounds.size());
            let (width, height) = live.map_or((0, 0), |size| (size.columns(), size.rows()));
            let side = |cells: usize, least| (cells as u64 + 10).next_multiple_of(10).max(least);
            Size::new(Rows(side(height, 60)), Columns(side(width, 100))).ok()
        })
    }

    /// The RLE that is waiting to go to the clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// The command whose typed text has just been refused, so that it can be corrected.
    pub fn take_refused(&mut self) -> Option<Command> {
        self.refused.take()
    }

    #[must_use]
    pub fn generation_text(&self) -> String {
        brief(&self.world().generation)
    }

    #[must_use]
    pub fn population_text(&self) -> String {
        brief(&self.world().pattern.population())
    }

    #[must_use]
    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    /// Whether a result is still to come.
    #[must_use]
    pub fn is_busy(&self) -> bool {
        self.motion.is_under_way()
            || self.edit_queue.is_under_way()
            || !self.jobs.is_empty()
            || self.palette.is_loading()
    }

    /// What is being done, once that has taken a while.
    #[must_use]
    pub fn activity(&self) -> Option<String> {
        let job = self.jobs.front().map(|job| job.purpose.activity());
        let work = self.edit_queue.activity().or(job).map(str::to_owned);
        work.or_else(|| self.motion.activity()).filter(|_| self.has_waited)
    }

    /// Wakes the front end when there is something new for [`tick`](Self::tick).
    #[must_use]
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    pub(crate) fn pan(&mut self, by: Point) {
        self.is_following = false;
        self.camera.pan(by);
    }

    pub(crate) fn fit(&mut self) {
        self.camera.fit(&self.whole());
    }

    /// A new start should not look like an empty world. A view that shows it stays as it is.
    pub(crate) fn bring_into_view(&mut self) {
        if self.is_out_of_view() || self.camera.makes_a_speck_of(&self.whole()) {
            self.fit();
        }
    }

    /// A finite grid, and otherwise all the cells.
    fn whole(&self) -> Bounds {
        let home = || Bounds::new(Position::default(), 1u8, 1u8);
        self.world().topology.extent(&self.world().pattern.bounds().unwrap_or_else(home))
    }

    pub(crate) fn toggle_follow(&mut self) {
        self.is_following = !self.is_following;
        self.follow(&self.world().clone());
    }

    /// Nothing can leave a grid that is in view as a whole, so that holds still.
    pub(crate) fn follow(&mut self, before: &World) {
        if self.is_following
            && !self.camera.visible().contains(&self.surface())
            && let Some(after) = self.world().pattern.bounds()
        {
            self.camera.follow(before.pattern.bounds().as_ref().unwrap_or(&after), &after);
        }
    }
}
