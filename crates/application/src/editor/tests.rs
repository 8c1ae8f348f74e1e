//! The editor as a front end uses it, with real engines and mock ports.

mod drafting;
mod editing;
mod files;
mod motion;
mod viewing;

use std::ops::{Deref, DerefMut};
use std::sync::mpsc::{Receiver, channel};

use life_domain::{Bounds, Pattern, World};

use super::*;
use crate::fixtures::{cancellation, catalogue, glider};
use crate::ports::{MockFolders, MockPatternStore, MockPatternText, MockPictureWriter};

#[derive(Default)]
struct Mocks {
    store: MockPatternStore,
    text: MockPatternText,
    pictures: MockPictureWriter,
    folders: MockFolders,
    output: Option<Output>,
    options: Options,
    is_signalled: bool,
}

/// An editor, and a clock that only the test moves.
struct Desk {
    editor: Editor,
    rings: Receiver<()>,
    now: Duration,
}

impl Desk {
    fn new(world: World) -> Self {
        Self::with(world, Mocks::default())
    }

    fn drawn(picture: &str) -> Self {
        Self::new(World::of(Pattern::drawn(picture)))
    }

    fn with(world: World, mocks: Mocks) -> Self {
        let ports = Ports {
            store: Box::new(mocks.store),
            text: Box::new(mocks.text),
            catalogue: Box::new(catalogue()),
            pictures: Box::new(mocks.pictures),
            folders: Box::new(mocks.folders),
            cancellation: Box::new(cancellation(mocks.is_signalled)),
            random_seed: || 7,
        };
        let (document, output, options) = (Document::of(world), mocks.output, mocks.options);
        let editor = Editor::new(ports, Opening { document, name: None, output, options });
        let (ring, rings) = channel();
        editor.bell().connect(move || ring.send(()).unwrap_or_default());
        Self { editor, rings, now: Duration::ZERO }
    }

    /// Gives each command, and waits for its result.
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.editor.apply(command);
            self.settle();
        }
    }

    fn keys(&mut self, keys: &str) {
        self.run(keys.chars().map(|key| Command::typed(key).unwrap()));
    }

    fn settle(&mut self) -> Option<Duration> {
        loop {
            let patience = self.editor.tick(self.now);
            if !self.editor.is_busy() {
                return patience;
            }
            self.rings.recv_timeout(Duration::from_mins(1)).expect("the bell never rang");
        }
    }

    fn point_at_cell(&mut self, (x, y): (i64, i64)) {
        let corner = self.camera().point_of(&Position::new(x, y));
        self.run([Command::PointAt(Some(Point::new(corner.x + 0.5, corner.y + 0.5)))]);
    }

    fn drag(&mut self, cells: &[(i64, i64)]) {
        self.point_at_cell(cells[0]);
        self.run([Command::Press]);
        for &cell in cells {
            self.point_at_cell(cell);
        }
        self.run([Command::Release]);
    }

    fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.run([Command::SetTool(Tool::Select)]);
        self.drag(&[from, to]);
        self.run([Command::SetTool(Tool::Draw)]);
    }

    fn cells(&self) -> Pattern {
        self.world().pattern.clone()
    }

    #[track_caller]
    fn assert_says(&self, part: &str) {
        let message = self.message().expect("there is no message");
        assert!(!message.is_error && message.text.contains(part), "{message:?}");
    }

    #[track_caller]
    fn assert_refuses(&mut self, command: Command, part: &str) {
        let before = self.world().clone();
        self.run([command]);
        let message = self.message().expect("there is no message");
        assert!(message.is_error && message.text.contains(part), "{message:?}");
        assert_eq!(*self.world(), before);
    }
}

impl Deref for Desk {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

fn go_to(generation: &str) -> Command {
    Command::GoTo(generation.into())
}

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    Pattern::drawn(picture).translated(&Position::new(x, y))
}

/// The glider after four generations for each of `cells`.
fn glider_moved(cells: i64) -> Pattern {
    glider().pattern.translated(&Position::new(cells, cells))
}

fn rectangle(x: i64, y: i64, width: u32, height: u32) -> Bounds {
    Bounds::new(Position::new(x, y), width, height)
}
