//! A pattern that plays on any web page. `site/viewer.js` makes an element of it.
//!
//! It runs on the page's own thread, so it goes on only for as long as it is told each time.

mod painting;
#[cfg(test)]
mod tests;

use std::time::Duration;

use life_analysis::Deadline;
use life_application::built_ins::Catalogue;
use life_domain::picture::Tiling;
use life_domain::{Bounds, Halt, Position, Unobserved, World, brief};
use life_editor::{Camera, Point, ScreenKind, link};
use life_engine::{Options, Simulation};
use num_bigint::BigUint;
#[cfg(feature = "browser")]
use wasm_bindgen::prelude::wasm_bindgen;

pub use painting::Painting;

/// The files in `patterns/`, as listed by the build script.
const CATALOGUE: Catalogue = Catalogue(include!(concat!(env!("OUT_DIR"), "/patterns.rs")));

/// For each viewer on screen. All on a page share one memory.
const MAX_MEMORY: u64 = 128 << 20;

#[cfg_attr(feature = "browser", wasm_bindgen)]
pub struct Viewer {
    name: Option<String>,
    notes: Vec<String>,
    shown: World,
    /// The generation that the page asked for, once that has been reached.
    first: Option<World>,
    simulation: Simulation,
    goal: BigUint,
    camera: Camera,
}

#[cfg_attr(feature = "browser", wasm_bindgen)]
impl Viewer {
    /// Opens what follows the `#` of a link.
    ///
    /// # Errors
    /// A message, when that is no pattern.
    pub fn open(fragment: &str) -> Result<Self, String> {
        let link::Link { document, name, generation, notes } =
            link::pattern_in(fragment, CATALOGUE)?;
        let shown = document.world;
        let goal = generation.unwrap_or_else(|| shown.generation.clone());
        if goal < shown.generation {
            return Err(format!("the pattern begins at generation {}", brief(&shown.generation)));
        }
        let mut camera = Camera::default();
        camera.set_tiling(Tiling::of(&shown));
        let (name, simulation) = (document.metadata.name.or(name), simulation(&shown));
        let first = (goal == shown.generation).then(|| shown.clone());
        let mut viewer = Self { name, notes, shown, first, simulation, goal, camera };
        viewer.fit();
        Ok(viewer)
    }

    #[must_use]
    pub fn name(&self) -> Option<String> {
        self.name.clone()
    }

    /// About what was guessed or passed over in reading it.
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    #[must_use]
    pub fn generation(&self) -> String {
        self.shown.generation.to_string()
    }

    #[must_use]
    pub fn population(&self) -> String {
        self.shown.pattern.population().to_string()
    }

    /// Both of those, for people.
    #[must_use]
    pub fn status(&self) -> String {
        let population = brief(&self.shown.pattern.population());
        match self.first {
            Some(_) => {
                format!("Generation {}, population {population}", brief(&self.shown.generation))
            }
            None => format!("Going to generation {}", brief(&self.goal)),
        }
    }

    /// Whether there is [work](Self::work) to do.
    #[must_use]
    pub fn is_behind(&self) -> bool {
        self.goal != self.shown.generation
    }

    /// Steps count from the first generation, once that is on show.
    pub fn step(&mut self, generations: u32) {
        if self.first.is_some() {
            self.goal += generations;
        }
    }

    /// Gives up the steps that are under way.
    pub fn pause(&mut self) {
        if self.first.is_some() && self.is_behind() {
            self.go_on_from(self.shown.clone());
        }
    }

    pub fn restart(&mut self) {
        if let Some(first) = self.first.clone() {
            self.go_on_from(first);
        }
    }

    /// Goes towards the generation that is due, for about so long. Says whether that is now on show.
    ///
    /// # Errors
    /// A message, when the run cannot go on.
    pub fn work(&mut self, microseconds: u32) -> Result<bool, String> {
        let deadline =
            Deadline::after(Some(Duration::from_micros(microseconds.into())), &Unobserved);
        match self.simulation.advance(&(&self.goal - self.simulation.generation()), &deadline) {
            Ok(()) => self.shown = self.simulation.world().clone(),
            Err(Halt::Cancelled) => return Ok(false),
            Err(halt) => {
                self.first.get_or_insert_with(|| self.shown.clone());
                self.pause();
                return Err(format!("{halt}; the editor can go further"));
            }
        }
        if self.first.is_none() {
            self.first = Some(self.shown.clone());
            self.fit();
        }
        Ok(true)
    }

    /// Frees the engine's memory, for a viewer that is out of sight.
    pub fn rest(&mut self) {
        self.simulation.stop();
    }

    /// In pixels, as are all places and distances.
    pub fn resize(&mut self, width: f32, height: f32, pixels_per_point: f32) {
        self.camera.resize(Point::new(width, height), ScreenKind::Window { pixels_per_point });
    }

    pub fn pan(&mut self, x: f32, y: f32) {
        self.camera.pan(Point::new(x, y));
    }

    /// Magnifies by two to the power `by`, about a place.
    pub fn zoom(&mut self, by: f32, x: f32, y: f32) {
        self.camera.zoom_about(by, Point::new(x, y));
    }

    pub fn fit(&mut self) {
        let origin = || Bounds::new(Position::default(), 1u8, 1u8);
        let cells = self.shown.pattern.bounds().unwrap_or_else(origin);
        self.camera.fit(&self.shown.topology.extent(&cells.grown(&2u8.into())));
    }

    #[must_use]
    pub fn paint(&self, is_light: bool) -> Painting {
        Painting::of(&self.shown, &self.camera, is_light)
    }

    fn go_on_from(&mut self, world: World) {
        (self.goal, self.simulation) = (world.generation.clone(), simulation(&world));
        self.shown = world;
    }
}

fn simulation(world: &World) -> Simulation {
    Simulation::new(world.clone(), Options { max_memory: MAX_MEMORY, ..Options::default() })
}
