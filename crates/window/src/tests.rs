//! The real widgets over real files, driven as a user would with no display.

mod building;
mod controls;
mod files;
mod layout;
mod pointing;

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use life_application::built_ins::Catalogue;
use life_domain::drawings::GLIDER;
use life_domain::{Document, Pattern, Position, World};
use life_editor::{Editor, Opening, Point, Ports};
use life_infrastructure::editor_ports::{UserPaths, editor_ports};
use life_infrastructure::folders::Disk;
use life_infrastructure::signals::Signals;
use tempfile::TempDir;

use super::desktop::{Desktop, LEAST_SIZE, SIZE};
use super::*;

const GLIDER_RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

const CATALOGUE: Catalogue = Catalogue(&[
    ("blinker", "#N Blinker\n#O John Conway\n#C It has period 2.\nx = 3, y = 1\n3o!\n"),
    ("glider", GLIDER_RLE),
]);

struct User {
    harness: Harness<'static, Option<Desktop<'static>>>,
    folder: TempDir,
    /// All that the window has asked of the desktop.
    requests: Vec<ViewportCommand>,
    clipboard: String,
    /// As of the last frame.
    world: World,
}

impl User {
    fn at(picture: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let real = editor_ports(
            &Signals::default(),
            CATALOGUE,
            Disk(folder.path().into()),
            UserPaths::default(),
        );
        let ports = Ports { random_seed: || 7, ..real };
        let document = Document::of(World::of(Pattern::drawn(picture)));
        let editor = Editor::new(ports, Opening { document, ..Opening::default() });
        let mut editor = Some(Box::leak(Box::new(editor)));
        let show = move |ui: &mut Ui, window: &mut Option<Desktop<'static>>| {
            window.get_or_insert_with(|| Desktop::new(editor.take().unwrap(), ui.ctx())).show(ui);
        };
        let harness = Harness::builder().with_size(SIZE).build_ui_state(show, None);
        let (requests, clipboard, world) = Default::default();
        let mut user = Self { harness, folder, requests, clipboard, world };
        user.settle();
        user
    }

    fn window(&self) -> &Window<'static> {
        &self.harness.state().as_ref().unwrap().window
    }

    fn window_mut(&mut self) -> &mut Window<'static> {
        &mut self.harness.state_mut().as_mut().unwrap().window
    }

    fn editor(&self) -> &Connection<'static> {
        &self.window().editor
    }

    fn cells(&self) -> Pattern {
        self.world.pattern.clone()
    }

    fn frame(&mut self) {
        self.harness.step();
        self.window_mut().editor.refresh();
        self.world = self.editor().hosted().unwrap().world().clone();
        let output = self.harness.output();
        self.requests.extend(output.viewport_output.values().flat_map(|it| it.commands.clone()));
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// The deadline only turns a hang into a failure.
    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_mins(1);
        while !holds(self) {
            assert!(Instant::now() < deadline, "{:#?}", self.harness.root());
            self.frame();
        }
    }

    /// Lets the clicks come through, the editor finish, and a popup find its size and place.
    fn settle(&mut self) {
        self.frame();
        self.wait_until(|user| user.harness.ctx.input(|input| input.raw.events.is_empty()));
        self.wait_until(|user| user.editor().is_running || !user.editor().is_busy);
        (0..3).for_each(|_| self.frame());
    }

    /// All in one frame, as when the user is quicker than the screen.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The last of that name, which is the one on top.
    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    #[track_caller]
    fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.harness.get_all_by_label_contains(item).last().unwrap().click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn types(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
    }

    fn enter(&mut self, text: &str) {
        self.types(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn place_of(&self, (x, y): (i64, i64)) -> Pos2 {
        let corner = self.editor().camera.point_of(&Position::new(x, y));
        self.window().canvas.area.place(Point::new(corner.x + 0.5, corner.y + 0.5))
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let modifiers = Modifiers::NONE;
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moved = Event::PointerMoved;
        self.send([moved(from), button(from, true), moved(to), button(to, false)]);
    }

    fn stroke(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.drag(PointerButton::Primary, self.place_of(from), self.place_of(to));
    }
}
