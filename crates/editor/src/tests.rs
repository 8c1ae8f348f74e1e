//! The editor as a front end uses it, with real engines and mock ports.

mod building;
mod clipboard;
mod constructing;
mod drafts;
mod edit_queue;
mod editing;
mod faults;
mod files;
mod holding;
mod lattices;
mod links;
mod motion;
mod naming;
mod pasting;
mod previews;
mod properties;
mod remembering;
mod states;
mod timeline;
mod tools;
mod viewing;

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Mutex;

use life_application::fixtures::{CATALOGUE, cancellation, glider};
use life_application::ports::{MockFolders, MockPartialStore, MockPatternStore, MockPictureWriter};
use life_domain::{Bounds, Pattern, Position, brief};

use super::*;

/// Does work on the test's own thread, and only when told to. Clones share the work.
#[derive(Clone, Default)]
struct InlineExecutor(Rc<RefCell<Vec<(Queue, Work)>>>);

impl Executor for InlineExecutor {
    fn submit(&self, queue: Queue, work: Work) {
        self.0.borrow_mut().push((queue, work));
    }

    fn finish(&self, queue: Queue) {
        for (_, work) in self.0.borrow_mut().extract_if(.., |(waiting_in, _)| *waiting_in == queue)
        {
            work();
        }
    }
}

#[derive(Default)]
struct KeptText(Mutex<Option<String>>);

impl SettingsStore for KeptText {
    fn load(&self) -> Option<String> {
        self.0.lock().unwrap().clone()
    }

    fn save(&self, text: &str) {
        *self.0.lock().unwrap() = Some(text.into());
    }
}

#[derive(Default)]
struct Mocks {
    settings: Arc<KeptText>,
    pattern_folder: Option<PathBuf>,
    store: MockPatternStore,
    partials: MockPartialStore,
    pictures: MockPictureWriter,
    folders: MockFolders,
    output: Option<Output>,
    options: Options,
    is_on_page: bool,
    is_signalled: bool,
}

/// An editor, and a clock that only the test moves.
struct TestEditor {
    inner: Editor,
    executor: InlineExecutor,
    now: Duration,
}

impl TestEditor {
    fn new(world: World) -> Self {
        Self::with(world, Mocks::default())
    }

    fn drawn(picture: &str) -> Self {
        Self::new(World::of(Pattern::drawn(picture)))
    }

    fn with(world: World, mocks: Mocks) -> Self {
        let executor = InlineExecutor::default();
        let ports = Ports {
            executor: Box::new(executor.clone()),
            store: Arc::new(mocks.store),
            pictures: Arc::new(mocks.pictures),
            partials: Box::new(mocks.partials),
            catalogue: CATALOGUE,
            settings: mocks.settings,
            pattern_folder: mocks.pattern_folder,
            folders: Box::new(mocks.folders),
            cancellation: Box::new(cancellation(mocks.is_signalled)),
            random_seed: || 7,
            parse_rule: str::parse,
            rule_folders: None,
        };
        let opening = Opening {
            document: Document::of(world),
            output: mocks.output,
            options: mocks.options,
            is_on_page: mocks.is_on_page,
            ..Opening::default()
        };
        Self { inner: Editor::new(ports, opening), executor, now: Duration::ZERO }
    }

    /// Gives each command, and waits for its result.
    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.inner.apply(command);
            self.settle();
        }
    }

    fn keys(&mut self, keys: &str) {
        self.run(keys.chars().map(|key| Command::typed(key).unwrap()));
    }

    fn settle(&mut self) -> Option<Duration> {
        loop {
            let patience = self.inner.tick(self.now);
            if !self.inner.is_busy() {
                return patience;
            }
            assert!(!self.executor.0.borrow().is_empty(), "the editor is busy with nothing");
            for queue in [
                Queue::Generations,
                Queue::Edits,
                Queue::Jobs,
                Queue::Identifying,
                Queue::Palette,
                Queue::Settings,
            ] {
                self.executor.finish(queue);
            }
        }
    }

    /// A ghost comes first, and then what it leaves.
    fn await_previews(&mut self) {
        for _ in 0..3 {
            self.now += Duration::from_secs(1);
            self.executor.finish(Queue::Previews);
            self.settle();
        }
    }

    fn point_at_cell(&mut self, (x, y): (i64, i64)) {
        let middle = self.camera.placement(&Position::new(x, y)).pixel_of([0.5; 2]);
        self.run([Command::PointAt(Some(middle.into()))]);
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
        self.run([Command::Deselect, Command::SetTool(Tool::Select)]);
        self.drag(&[from, to]);
        self.run([Command::SetTool(Tool::Draw)]);
    }

    fn cells(&self) -> Pattern {
        self.world().pattern.clone()
    }

    /// The cells with those that are held, as they would be put down.
    fn on_show(&self) -> Pattern {
        let held = self.held_piece().map(|piece| piece.pattern).unwrap_or_default();
        self.unheld_cells().without(&held).union(&held)
    }

    fn generation_text(&self) -> String {
        brief(&self.world().generation)
    }

    fn population_text(&self) -> String {
        brief(&self.cells().population())
    }

    fn selection(&self) -> Option<&Bounds> {
        self.present.selection.as_ref()
    }

    fn message(&self) -> Option<&Message> {
        self.inner.message.as_ref()
    }

    /// Another editor, with this one's draft as it comes back from being stored.
    fn reloaded(&mut self) -> Self {
        let text = serde_json::to_string(&self.draft().unwrap().expect("there is no draft"));
        let mut other = Self::new(World::default());
        assert!(other.restore(&serde_json::from_str(&text.unwrap()).unwrap(), link_to("glider")));
        other.settle();
        other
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

impl Deref for TestEditor {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.inner
    }
}

impl DerefMut for TestEditor {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.inner
    }
}

fn in_rule(rule: &str, picture: &str) -> World {
    let rule = rule.parse::<life_domain::rule::RuleSpec>().unwrap().rule;
    World { rule, ..World::of(Pattern::drawn(picture)) }
}

fn link_to(pattern: &str) -> Start {
    Start { fragment: format!("pattern={pattern}"), speed: None, tool: Tool::Draw }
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
