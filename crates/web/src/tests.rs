//! A tab and its worker, with the browser's part played on one thread.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use life_editor::{
    Answer, Backup, Command, Connection, Executor, FileAction, Frame, Point, Queue, Tool, Waker,
    Work,
};

use crate::downloads::Download;
use crate::drafts::{Drafts, Store};
use crate::messages::{Beginning, Letter, Report};
use crate::remote::Remote;
use crate::server::{DAMAGED, Server, Worker};
use crate::tab::Tab;

/// Clones share the texts.
#[derive(Clone, Default)]
struct Memory {
    texts: Rc<RefCell<BTreeMap<String, String>>>,
    /// The most drafts that it holds.
    room: Rc<Cell<Option<usize>>>,
}

impl Store for Memory {
    fn keys(&self) -> Vec<String> {
        self.texts.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.texts.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> bool {
        let mut texts = self.texts.borrow_mut();
        let others = texts.iter().filter(|&(other, text)| other != key && text != "null").count();
        let fits = text == "null" || self.room.get().is_none_or(|room| others < room);
        if fits {
            texts.insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&self, key: &str) {
        self.texts.borrow_mut().remove(key);
    }
}

struct AtOnce;

impl Executor for AtOnce {
    fn submit(&self, _: Queue, work: Work) {
        work();
    }

    fn finish(&self, _: Queue) {}
}

/// What the worker has sent, and its clock.
#[derive(Default)]
struct Sent {
    now: Cell<Duration>,
    reports: RefCell<Vec<Report>>,
    backup: Cell<Option<Backup>>,
    downloads: RefCell<Vec<String>>,
}

impl Worker for Rc<Sent> {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn report(&self, report: Report) {
        self.reports.borrow_mut().push(report);
    }

    fn back_up(&self, backup: Backup) {
        self.backup.set(Some(backup));
    }

    fn download(&self, download: Download) {
        self.downloads.borrow_mut().push(download.name);
    }
}

fn server(sent: &Rc<Sent>, beginning: Beginning) -> Server<Rc<Sent>> {
    let beginning = (beginning, sent.backup.take());
    let mut server = Server::new(Rc::clone(sent), Box::new(AtOnce), count, beginning).unwrap();
    server.tick();
    server
}

/// Both a clock and a source of ids.
fn count() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(1);
    COUNT.fetch_add(1, Relaxed)
}

struct Visit {
    tab: Tab<Memory>,
    editor: Connection<'static>,
    remote: Remote,
    letters: Receiver<Letter>,
    server: Server<Rc<Sent>>,
    sent: Rc<Sent>,
    own: Memory,
    shared: Memory,
    fragment: &'static str,
}

impl Visit {
    fn new_tab(shared: &Memory, fragment: &'static str) -> Self {
        Self::load(Memory::default(), shared.clone(), fragment)
    }

    fn load(own: Memory, shared: Memory, fragment: &'static str) -> Self {
        let drafts = Drafts::new(own.clone(), shared.clone(), fragment, count);
        let (tab, beginning) = Tab::open(drafts, fragment, true, shared.get("life.settings"));
        let (sent, (post, letters)) = (Rc::default(), channel());
        let server = server(&sent, beginning);
        let Report::Update(first) = sent.reports.borrow_mut().remove(0) else { panic!() };
        let remote = Remote::new(*first, move |it| post.send(it).unwrap(), Waker::default());
        let editor = Connection::with(remote.frame(), remote.clone());
        let mut visit = Self { tab, editor, remote, letters, server, sent, own, shared, fragment };
        visit.run([]);
        visit
    }

    fn reloaded(self) -> Self {
        Self::load(self.own, self.shared, self.fragment)
    }

    fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.editor.apply(command));
        self.exchange();
        while self.editor.is_busy {
            self.exchange();
        }
        if let Some(warning) = self.tab.keep_draft(count()) {
            self.run([warning]);
        }
        self.tab.drafts.keep_own_copy();
        assert!(!self.tab.drafts.owes_own_copy());
    }

    /// One frame of the page's.
    fn exchange(&mut self) {
        self.editor.tick(Duration::ZERO);
        self.letters.try_iter().for_each(|letter| self.server.take(letter));
        self.server.tick();
        for report in self.sent.reports.take() {
            match report {
                Report::Update(update) => {
                    self.tab.see(&update);
                    self.remote.receive(*update);
                }
                Report::Draft(drafted) => self.tab.take(*drafted, count()),
                Report::Settings(text) => drop(self.shared.set("life.settings", &text)),
            }
        }
        self.editor.refresh();
    }

    fn wait(&mut self) {
        self.sent.now.set(self.sent.now.get() + self.server.tick().unwrap());
        self.run([]);
    }

    /// Adds cells in a row along the top of the view.
    fn draw(&mut self, cells: u8) {
        let at = |cell: u8| Command::PointAt(Some(Point::new(1.0 + 16.0 * f32::from(cell), 1.0)));
        self.run([at(1), Command::Press, at(cells), Command::Release]);
    }

    fn shown(&self) -> Frame {
        self.editor.clone()
    }

    fn population(&self) -> String {
        self.shown().population.to_string()
    }

    fn message(&self) -> String {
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
    assert!(shown.is_running && shown.tool == Tool::Pan);
    assert!(!Visit::new_tab(&shared, BLOCK).shown().can_undo);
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
        let (first, expected) = (first.reloaded(), second.shown().generation);
        assert_eq!((first.population(), first.shown().generation), ("7".into(), 0u8.into()));
        assert_eq!(second.reloaded().shown().generation, expected);
    }
}

#[test]
fn a_duplicated_tab_goes_its_own_way_and_both_outlast_their_tabs() {
    let (shared, mut first) = with_work();
    let copy = Memory { texts: Rc::new((*first.own.texts).clone()), ..Memory::default() };
    Visit::load(copy, shared.clone(), BLOCK).run([Command::Step]);
    first.tab.look_again();
    first.run([]);
    let later = Visit::new_tab(&shared, BLOCK);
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
    visit.tab.delete(&visit.tab.drafts.others()[0].0);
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
    shared.room.set(Some(0));
    visit.run([Command::Step]);
    assert!(visit.message().contains("will not keep") && visit.tab.is_at_risk());
    visit.run([Command::Step]);
    assert_eq!(visit.message(), "");
    assert_eq!(visit.reloaded().shown().generation, 2u8.into());
}

#[test]
fn making_room_keeps_the_work_that_was_refused() {
    let (shared, _) = with_work();
    shared.room.set(Some(1));
    let mut visit = Visit::new_tab(&shared, "pattern=glider");
    visit.draw(1);
    assert!(visit.tab.is_at_risk());
    visit.tab.delete(&shared.keys()[0]);
    visit.run([]);
    assert!(!visit.tab.is_at_risk());
    assert_eq!(Visit::new_tab(&shared, "pattern=glider").population(), "6");
}

#[test]
fn a_tab_whose_own_storage_is_full_reloads_its_work_at_each_address() {
    for room in [0, 1] {
        let (shared, first) = with_work();
        first.own.room.set(Some(room));
        let mut visit = Visit::load(first.own, shared.clone(), "pattern=glider");
        visit.draw(1);
        let visit = visit.reloaded();
        assert_eq!(visit.population(), "6");
        assert_eq!(Visit::load(visit.own, shared, BLOCK).population(), "7");
    }
}

#[test]
fn earlier_work_that_cannot_be_opened_stays() {
    let (shared, _) = with_work();
    let mut visit = Visit::new_tab(&shared, "pattern=glider");
    visit.own.room.set(Some(0));
    assert!(!visit.tab.drafts.go_on_with(&shared.keys()[0]));
    visit.draw(1);
    assert_eq!(visit.earlier_work(), ["Block, generation 0, 7 cells"]);
}

fn too_large_to_keep() -> Command {
    Command::Paste(format!("{}!", "o64b".repeat(5000)))
}

#[test]
fn work_that_is_too_large_is_mentioned_and_no_older_draft_passes_for_it() {
    let (_, mut visit) = with_work();
    visit.run([too_large_to_keep(), Command::PutDown]);
    assert!(visit.message().is_empty() && visit.tab.is_at_risk(), "its draft is still to come");
    visit.wait();
    assert!(visit.message().contains("too large") && visit.tab.is_at_risk());
    let visit = visit.reloaded();
    assert_eq!((visit.population(), visit.earlier_work().len()), ("4".into(), 1));
}

#[test]
fn damaged_drafts_and_settings_are_mentioned() {
    for damage in [|text: &str| text[..50].to_owned(), |text: &str| text.replace("H4sI", "")] {
        let (shared, _) = with_work();
        let key = &shared.keys()[0];
        shared.set(key, &damage(&shared.get(key).unwrap()));
        shared.set("life.settings", "{");
        let visit = Visit::new_tab(&shared, BLOCK);
        assert!(
            visit.message().contains("settings are damaged") && visit.message().ends_with(DAMAGED)
        );
        assert_eq!((visit.population(), visit.earlier_work().len()), ("4".into(), 1));
        assert!(!Visit::new_tab(&shared, BLOCK).message().contains(DAMAGED));
    }
}

#[test]
fn the_storage_of_release_1_1_opens() {
    let texts = serde_json::from_str(include_str!("../fixtures/browser-storage.json"));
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
        let world = visit.server.editor.world().clone();
        let link = visit.editor.take_copied().unwrap();
        visit.run([Command::Paste(link)]);
        assert_eq!(
            (visit.server.editor.world().clone(), visit.message()),
            (world, String::new()),
            "{name}"
        );
    }
}

#[test]
fn another_worker_has_every_edit_that_was_on_show() {
    let (_, mut visit) = with_work();
    visit.run([too_large_to_keep(), Command::PutDown, Command::ZoomOut]);
    let before = visit.shown();
    visit.server = server(&visit.sent, visit.remote.start_again());
    visit.run([]);
    let after = visit.shown();
    assert_eq!((after.cells, after.population), (before.cells, 5007u16.into()));
    assert!(after.has_unsaved_edits);
}

#[test]
fn a_frame_is_sent_only_when_it_differs_and_the_last_has_been_drawn() {
    let mut visit = Visit::new_tab(&Memory::default(), BLOCK);
    let mut frames_after = |commands: Vec<Command>, has_drawn| {
        visit.server.take(Letter { commands, has_drawn });
        visit.server.tick();
        visit.sent.reports.take().iter().filter(|it| matches!(it, Report::Update(_))).count()
    };
    assert_eq!(frames_after(vec![], true), 0);
    assert_eq!(frames_after(vec![Command::ZoomIn], false), 1);
    assert_eq!(frames_after(vec![Command::ZoomIn], false), 0);
    assert_eq!(frames_after(vec![], true), 1);
}

#[test]
fn a_question_is_gone_once_it_is_answered_and_back_if_the_answer_is_refused() {
    let (_, mut visit) = with_work();
    visit.run([Command::Save]);
    for _ in 0..2 {
        visit.editor.apply(Command::NameFile(FileAction::Save, "a.doc".into()));
        visit.editor.refresh();
        assert_eq!(visit.editor.question, None);
        visit.run([]);
        assert!(visit.editor.question.is_some());
    }
    visit.run([Command::Answer(Answer::Cancel), Command::SaveAs("a.rle".into())]);
    assert_eq!(visit.sent.downloads.take(), ["a.rle"]);
    visit.run([Command::GoTo("soon".into())]);
    assert_eq!(visit.editor.take_refused(), Some(Command::GoTo("soon".into())));
}
