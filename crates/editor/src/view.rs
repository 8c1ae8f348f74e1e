//! Where the camera looks.

use life_domain::picture::Tiling;
use life_domain::{Bounds, Position, World};

use crate::{Editor, Point};

impl Editor {
    /// Whether there are live cells, and the view lies wholly to one side of them.
    pub(crate) fn is_out_of_view(&self) -> bool {
        self.world().pattern.bounds().is_some_and(|live| !self.camera.shows_any_of(&live))
    }

    /// The edges of a finite grid. Endless sides end out of view.
    pub(crate) fn surface(&self) -> Bounds {
        let visible = self.camera.visible();
        self.world().topology.extent(&visible.grown(&(&visible.width + &visible.height)))
    }

    /// Has the camera draw the cells in the shape that the rule and the settings give them now.
    pub(crate) fn shape_cells(&mut self) {
        let squares = self.settings.only_squares;
        self.camera.set_tiling(if squares { Tiling::Squares } else { Tiling::of(self.world()) });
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
        if self.world().pattern.is_empty() {
            self.make_room_to_draw();
        }
    }

    /// Cells that are held are what the user was looking at.
    pub(crate) fn bring_back_into_view(&mut self) {
        if self.is_out_of_view() && self.held.is_none() {
            self.fit();
        }
    }

    /// A grid stays in view as a whole while its cells are large enough to hit.
    fn make_room_to_draw(&mut self) {
        if self.camera.distance() > 1.0 {
            self.fit();
        }
        if self.camera.distance() > 2.5 {
            self.camera.fit(&home());
        }
    }

    /// A finite grid, and otherwise all the cells.
    fn whole(&self) -> Bounds {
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

fn home() -> Bounds {
    Bounds::new(Position::default(), 1u8, 1u8)
}
