use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::time::Duration;

use life_editor::{Executor, Frame, Opening, Point, Queue, SettingsStore};

use super::*;
use crate::executor::SlicedExecutor;

/// Clones share the texts.
#[derive(Clone, Default)]
struct Memory {
    texts: Rc<RefCell<BTreeMap<String, String>>>,
    is_full: Rc<Cell<bool>>,
}

impl Store for Memory {
    fn keys(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.texts.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> bool {
        if !self.is_full.get() {
            self.texts.borrow_mut().insert(key.into(), text.into());
        }
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.texts.borrow_mut().remove(key);
    }
}

struct Settings(Option<String>);

impl SettingsStore for Settings {
    fn load(&self) -> Option<String> {
        self.0.clone()
    }

    fn save(&self, _: &str) {}
}

/// Both a clock and a source of ids.
fn count() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    COUNT.fetch_add(1, Relaxed)
}

struct Visit {
    tab: Tab<Memory>,
    editor: Editor,
    executor: SlicedExecutor,
    own: Memory,
    shared: Memory,
    fragment: &'static str,
}

impl Visit {
    fn new_tab(shared: &Memory, fragment: &'static str) -> Self {
        Self::load(Memory::default(), shared.clone(), fragment)
    }

    fn load(own: Memory, shared: Memory, fragment: &'static str) -> Self {
        let executor = SlicedExecutor::new(|| ());
        let settings = Arc::new(Settings(shared.get("life.settings")));
        let ports = crate::ports(executor.clone(), channel().0, settings, count);
        let mut editor = Editor::new(ports, Opening::default());
        let drafts = Drafts::new(own.clone(), shared.clone(), fragment, count);
        let tab = Tab::open(&mut editor, drafts, fragment, true);
        let mut visit = Self { tab, editor, executor, own, shared, fragment };
        visit.run([]);
        visit
    }

    fn reloaded(self) -> Self {
        Self::load(self.own, self.shared, self.fragment)
    }

    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.editor.apply(command));
        while self.shown().is_busy {
            self.executor.finish(Queue::Edits);
            self.executor.finish(Queue::Generations);
            self.executor.finish(Queue::Jobs);
            self.editor.tick(Duration::ZERO);
        }
        if let Some(warning) = self.tab.keep_draft(&mut self.editor, count()) {
            self.editor.apply(warning);
        }
    }

    /// Adds cells in a row along the top of the view.
    fn draw(&mut self, cells: u8) {
        let at = |cell: u8| Command::PointAt(Some(Point::new(1.0 + 16.0 * f32::from(cell), 1.0)));
        self.run([at(1), Command::Press, at(cells), Command::Release]);
    }

    fn shown(&mut self) -> Frame {
        self.editor.frame()
    }

    fn population(&mut self) -> String {
        self.shown().population.to_string()
    }

    fn message(&mut self) -> String {
        self.shown().message.map(|message| message.text).unwrap_or_default()
    }

    fn earlier_work(&self) -> Vec<String> {
        let others = self.tab.drafts.others().into_iter();
        others.map(|(_, kept)| kept.map_or("damaged".into(), |kept| kept.draft.summary)).collect()
    }
}

const BLOCK: &str = "pattern=block";

/// A browser whose one tab has a block and three more cells.
fn with_work() -> (Memory, Visit) {
    let shared = Memory::default();
    let mut visit = Visit::new_tab(&shared, BLOCK);
    visit.draw(3);
    (shared, visit)
}

#[test]
fn a_first_visit_runs_the_gun_under_the_pan_tool_and_keeps_nothing() {
    let shared = Memory::default();
    let shown = Visit::new_tab(&shared, "").shown();
    assert!(shown.is_running && shown.tool == Tool::Pan && !shown.can_undo);
    assert_eq!(shared.keys(), [""; 0]);
}

#[test]
fn what_another_tab_does_changes_nothing_in_this_one() {
    for command in [Command::Step, Command::Clear, Command::Accept, Command::SaveAs("a.rle".into())]
    {
        let (shared, first) = with_work();
        let mut second = Visit::new_tab(&shared, BLOCK);
        assert_eq!(second.population(), "7");
        second.run([command]);
        let (mut first, expected) = (first.reloaded(), second.shown().generation);
        assert_eq!((first.population(), first.shown().generation), ("7".into(), 0u8.into()));
        assert_eq!(second.reloaded().shown().generation, expected);
    }
}

#[test]
fn a_duplicated_tab_goes_its_own_way_and_both_outlast_their_tabs() {
    let (shared, mut first) = with_work();
    let copy = Memory { texts: Rc::new((*first.own.texts).clone()), ..Memory::default() };
    Visit::load(copy, shared.clone(), BLOCK).run([Command::Step]);
    first.run([]);
    let mut later = Visit::new_tab(&shared, BLOCK);
    assert_eq!(later.shown().generation, 0u8.into());
    assert_eq!(later.earlier_work(), ["Block, generation 1, 7 cells"]);
}

#[test]
fn reloads_and_return_visits_leave_one_draft() {
    let (shared, visit) = with_work();
    visit.reloaded().run([Command::Step]);
    Visit::new_tab(&shared, BLOCK).run([Command::Step]);
    assert_eq!(shared.keys().len(), 1);
    assert_eq!(Visit::new_tab(&shared, BLOCK).shown().generation, 2u8.into());
    assert_eq!(Visit::new_tab(&shared, "pattern=glider").population(), "5");
}

#[test]
fn work_that_was_left_by_starting_afresh_can_be_opened_or_deleted() {
    let (shared, visit) = with_work();
    let mut visit = visit.reloaded();
    visit.editor.apply(Command::Accept);
    visit.draw(1);
    let mut visit = visit.reloaded();
    assert_eq!(visit.population(), "5");
    let (key, _) = visit.tab.drafts.others().remove(0);
    assert!(visit.tab.drafts.go_on_with(&key) && !visit.tab.drafts.go_on_with("none"));
    let mut visit = visit.reloaded();
    assert_eq!(visit.population(), "7");
    assert_eq!(visit.earlier_work(), ["Block, generation 0, 5 cells"]);
    visit.tab.drafts.delete(&visit.tab.drafts.others()[0].0);
    assert_eq!(shared.keys().len(), 1);
}

#[test]
fn a_stroke_that_is_taken_back_leaves_no_draft() {
    let (shared, mut visit) = with_work();
    visit.run([Command::TakeBackPress]);
    assert!(shared.keys().is_empty() && visit.reloaded().population() == "4");
}

#[test]
fn a_full_storage_is_mentioned_once_and_a_reload_still_has_the_work() {
    let (shared, mut visit) = with_work();
    shared.is_full.set(true);
    visit.run([Command::Step]);
    assert!(visit.message().contains("will not keep") && visit.tab.is_at_risk);
    visit.run([Command::Step]);
    assert_eq!(visit.message(), "");
    assert_eq!(visit.reloaded().shown().generation, 2u8.into());
}

#[test]
fn work_that_is_too_large_is_mentioned_and_no_older_draft_passes_for_it() {
    let (_, mut visit) = with_work();
    let cells = format!("{}!", "o64b".repeat(5000));
    visit.run([Command::Paste(cells), Command::PutDown]);
    assert!(visit.message().contains("too large") && visit.tab.is_at_risk);
    let mut visit = visit.reloaded();
    assert_eq!((visit.population(), visit.earlier_work().len()), ("4".into(), 1));
}

#[test]
fn damaged_drafts_and_settings_are_mentioned() {
    for damage in [|text: &str| text[..50].to_owned(), |text: &str| text.replace("H4sI", "")] {
        let (shared, _) = with_work();
        let key = &shared.keys()[0];
        shared.set(key, &damage(&shared.get(key).unwrap()));
        shared.set("life.settings", "{");
        let mut visit = Visit::new_tab(&shared, BLOCK);
        assert!(
            visit.message().contains("settings are damaged") && visit.message().ends_with(DAMAGED)
        );
        assert_eq!((visit.population(), visit.earlier_work().len()), ("4".into(), 1));
        assert!(!Visit::new_tab(&shared, BLOCK).message().contains(DAMAGED));
    }
}

#[test]
fn the_storage_of_release_1_1_opens() {
    let texts = serde_json::from_str(include_str!("../../fixtures/browser-storage.json"));
    let shared = Memory { texts: Rc::new(texts.unwrap()), ..Memory::default() };
    for _ in 0..2 {
        let shown = Visit::new_tab(&shared, "").shown();
        assert!(shown.settings.light_theme && shown.has_unsaved_edits && !shown.is_out_of_view);
        assert_eq!((shown.population, shared.keys().len()), (5u8.into(), 2));
    }
}

#[test]
fn every_built_in_comes_back_from_its_link() {
    let mut visit = Visit::new_tab(&Memory::default(), BLOCK);
    for name in crate::CATALOGUE.names() {
        visit.run([Command::OpenBuiltIn(name.into()), Command::Dismiss]);
        visit.run([Command::CopyLink("http://page".into())]);
        let world = visit.editor.world().clone();
        let link = life_editor::Connection::new(&mut visit.editor).take_copied().unwrap();
        visit.run([Command::Paste(link)]);
        assert_eq!(
            (visit.editor.world().clone(), visit.message()),
            (world, String::new()),
            "{name}"
        );
    }
}
