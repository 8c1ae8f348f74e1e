//! The window on its canvas: how it starts, and what it does for the browser in each frame.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use eframe::egui::{Context, Ui, Visuals};
use eframe::{WebOptions, WebRunner};
use life_editor::{Command, Connection, EditorSide, Waker, link};
use life_web::CATALOGUE;
use life_web::drafts::{Drafts, Store};
use life_web::messages::Report;
use life_web::remote::Remote;
use life_web::tab::Tab;
use life_window::{Host, Request, Window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlCanvasElement, HtmlElement, StorageEvent};
use web_time::Instant;

use crate::calls::{self, BrowserStore, element, listen};
use crate::{decoded, encoded};

const SETTINGS: &str = "life.settings";

/// The draft is written this often while something happens, and on leaving. A large one is written
/// less often, so that it takes at most this share of the time.
const DRAFT_DELAY: Duration = Duration::from_secs(1);
const DRAFT_SHARE: u32 = 100;
const DRAFT_LOOK: Duration = Duration::from_millis(200);

const STOPPED: &str = "Stopped. Your edits are kept.";
const CRASHED: &str = "The editor ran out of memory or met a fault, and has been started again. \
                       Your edits are kept.";
const NO_WEBGL: &str =
    "This page draws with WebGL, which this browser does not have or has turned off.";
const NO_CLIPBOARD: &str = "the browser does not let the page read the clipboard; press Ctrl+V";

#[wasm_bindgen]
pub fn show() {
    spawn_local(async { show_on_canvas(Page::start().await).await });
}

/// Shows a new page, or one that has lost its graphics, as a phone's may in the background.
async fn show_on_canvas(page: impl FnOnce(&Context) -> Page + 'static) {
    let (runner, canvas) = (WebRunner::new(), element::<HtmlCanvasElement>("window"));
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(Shown(Some(page(&creation.egui_ctx))))));
    calls::prepare_graphics(&canvas);
    let options = WebOptions { dithering: false, ..WebOptions::default() };
    let started = runner.start(canvas.clone(), options, create).await;
    let notice: HtmlElement = element("notice");
    notice.set_text_content(Some(NO_WEBGL));
    notice.set_hidden(started.is_ok());
    let _ = canvas.focus();
    let keeper = runner.clone();
    calls::repeat(DRAFT_LOOK, move || {
        if let Some(mut shown) = keeper.app_mut::<Shown>() {
            shown.0.iter_mut().for_each(Page::keep_draft_if_due);
        }
    });
    listen(&canvas.clone(), "webglcontextlost", move |_| {
        let Some(mut page) = runner.app_mut::<Shown>().and_then(|mut it| it.0.take()) else {
            return;
        };
        page.keep_draft();
        runner.destroy();
        // A canvas never gets a second context.
        let _ = canvas.clone_node().and_then(|fresh| canvas.replace_with_with_node_1(&fresh));
        page.move_to_a_new_canvas();
    });
}

/// Takes to the editor what the browser answers between frames.
#[derive(Clone)]
struct Answers(Sender<Command>, Waker);

impl Answers {
    fn expect(&self, answer: impl Future<Output = Result<Command, String>> + 'static) {
        let Self(sender, waker) = self.clone();
        spawn_local(async move {
            let _ = sender.send(answer.await.unwrap_or_else(refusal));
            waker.wake();
        });
    }
}

fn refusal(text: impl Into<String>) -> Command {
    Command::Tell { text: text.into(), is_error: true }
}

/// What the page and the browser's listeners tell each other of the draft.
#[derive(Default)]
struct Storage {
    is_at_risk: Cell<bool>,
    has_lost_a_key: Cell<bool>,
}

struct Page {
    window: Window<'static>,
    remote: Remote,
    reports: Receiver<Report>,
    tab: Tab<BrowserStore>,
    answers: Answers,
    answered: Receiver<Command>,
    /// The title and the message.
    texts: [String; 2],
    next_draft: Instant,
    storage: Rc<Storage>,
    /// Once the tab's draft is other work, which the reload is to bring.
    is_leaving: bool,
}

impl Page {
    /// Starts the worker, and waits for its first frame.
    async fn start() -> impl FnOnce(&Context) -> Self {
        let (_, fragment) = calls::address();
        let drafts =
            Drafts::new(BrowserStore::Tab, BrowserStore::Shared, &fragment, calls::random_seed);
        let settings = BrowserStore::Shared.get(SETTINGS);
        let (mut tab, beginning) = Tab::open(drafts, &fragment, calls::has_touch(), settings);
        let ((report, reports), (answer, answered)) = (channel(), channel());
        let answers = Answers(answer, Waker::default());
        let waker = answers.1.clone();
        let on_report = Closure::<dyn Fn(_)>::new(move |bytes: Vec<u8>| {
            let decoded = decoded(&bytes);
            if matches!(decoded, Report::Update(_)) {
                waker.wake();
            }
            let _ = report.send(decoded);
        });
        let (module, on_report) = (wasm_bindgen::module(), on_report.into_js_value());
        let _ = JsFuture::from(calls::start(module, encoded(&beginning), on_report)).await;
        let Ok(Report::Update(first)) = reports.try_recv() else {
            unreachable!("a frame is first")
        };
        tab.see(&first);
        let remote = Remote::new(*first, |it| calls::post(encoded(&it)), answers.1.clone());
        move |context: &Context| Self {
            storage: listen_to_browser(&answers, &remote, fragment),
            window: Window::new(
                Connection::with(remote.frame(), remote.clone()),
                context,
                Host::Page,
            ),
            remote,
            reports,
            tab,
            answers,
            answered,
            texts: Default::default(),
            next_draft: Instant::now(),
            is_leaving: false,
        }
    }

    fn move_to_a_new_canvas(self) {
        spawn_local(show_on_canvas(move |context| Self {
            window: self.window.moved_to(context),
            ..self
        }));
    }

    fn take_reports(&mut self) {
        for report in self.reports.try_iter() {
            match report {
                Report::Update(update) => {
                    self.tab.see(&update);
                    self.remote.receive(*update);
                }
                Report::Draft(_) if self.is_leaving => {}
                Report::Draft(drafted) => self.tab.take(*drafted, calls::now()),
                Report::Settings(text) => drop(BrowserStore::Shared.set(SETTINGS, &text)),
            }
        }
    }

    fn grant(&mut self, request: Request) {
        let pasted = |command: fn(&str) -> Command| async move {
            calls::clipboard_text().await.map(|text| command(&text)).ok_or(NO_CLIPBOARD.into())
        };
        match request {
            Request::PickFile => element::<HtmlElement>("picker").click(),
            Request::Paste => self.answers.expect(pasted(|text| Command::Paste(text.into()))),
            Request::OpenClipboard => self.answers.expect(pasted(Command::open_pasted)),
            Request::Copy(text) => {
                self.answers.expect(async move { Ok(Command::Copied(calls::copy(&text).await)) });
            }
            Request::CopyLink => self.window.editor.apply(Command::CopyLink(calls::address().0)),
            Request::StartAfresh => {
                self.window.editor.apply(Command::StartAfresh(self.tab.start.clone()));
            }
            Request::ListEarlierWork => self.list_earlier_work(),
            Request::DeleteEarlierWork(key) => {
                self.tab.delete(&key);
                self.list_earlier_work();
            }
            Request::OpenEarlierWork(key) => self.open_earlier_work(&key),
        }
        self.answers.1.wake();
    }

    fn list_earlier_work(&mut self) {
        self.keep_draft();
        let entries = self.tab.drafts.others().into_iter().map(|(key, kept)| {
            let description = match kept {
                Some(kept) if kept.written == 0 => kept.draft.summary,
                Some(kept) => format!("{}\n{}", kept.draft.summary, calls::date(kept.written)),
                None => "Damaged work".into(),
            };
            (key, description)
        });
        self.window.list_earlier_work(entries.collect());
    }

    fn open_earlier_work(&mut self, key: &str) {
        self.keep_draft();
        if self.tab.is_at_risk() {
            self.window.editor.apply(refusal("the browser has not kept this work; save it first"));
        } else if self.tab.drafts.go_on_with(key) {
            self.is_leaving = true;
            calls::reload();
        } else {
            self.window.editor.apply(refusal("that work cannot be opened"));
        }
    }

    /// The title and the message are also there for whoever cannot see the canvas.
    fn keep_texts(&mut self) {
        let editor = &self.window.editor;
        let (generation, population) = (&editor.generation, &editor.population);
        let title =
            format!("generation {generation} (population {population}) - {} - life", editor.title);
        let message = editor.message.as_ref().map(|it| it.text.clone()).unwrap_or_default();
        if title != self.texts[0] {
            calls::document().set_title(&title);
        }
        if message != self.texts[1] {
            element::<HtmlElement>("message").set_text_content(Some(&message));
        }
        self.texts = [title, message];
    }

    fn keep_draft(&mut self) {
        self.share_draft();
        self.tab.drafts.keep_own_copy();
    }

    fn share_draft(&mut self) {
        if self.is_leaving {
            return;
        }
        self.take_reports();
        if self.storage.has_lost_a_key.take() {
            self.tab.look_again();
        }
        let start = Instant::now();
        if let Some(warning) = self.tab.keep_draft(calls::now()) {
            self.window.editor.apply(warning);
            self.answers.1.wake();
        }
        self.storage.is_at_risk.set(self.tab.is_at_risk());
        self.next_draft = Instant::now() + DRAFT_DELAY.max(start.elapsed() * DRAFT_SHARE);
    }

    fn tick(&mut self, context: &Context) {
        self.take_reports();
        self.answered.try_iter().for_each(|command| self.window.editor.apply(command));
        // No frame is drawn in a hidden tab, whose title should still tell when a jump has ended.
        if calls::document().hidden() {
            self.window.editor.refresh();
            self.keep_texts();
        }
        self.window.tick(context);
    }

    fn draw(&mut self, ui: &mut Ui) {
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first()?.web_file().cloned()) {
            calls::open(&file);
        }
        self.window.show(ui);
        self.window.take_requests().into_iter().for_each(|request| self.grant(request));
        self.keep_texts();
    }

    /// Due often, and between frames, so that a frame and a large write never add up.
    fn keep_draft_if_due(&mut self) {
        if self.tab.drafts.owes_own_copy() {
            self.tab.drafts.keep_own_copy();
        } else if Instant::now() >= self.next_draft {
            self.share_draft();
        }
    }
}

/// The page, until it moves to another canvas.
struct Shown(Option<Page>);

impl eframe::App for Shown {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.0.iter_mut().for_each(|page| page.tick(context));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.iter_mut().for_each(|page| page.draw(ui));
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        self.0
            .as_ref()
            .map(|page| page.window.backdrop())
            .unwrap_or_default()
            .to_normalized_gamma_f32()
    }

    /// Called when the page is left or hidden.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.0.iter_mut().for_each(Page::keep_draft);
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

fn listen_to_browser(answers: &Answers, remote: &Remote, fragment: String) -> Rc<Storage> {
    let (refuser, remote) = (answers.clone(), remote.clone());
    let on_restart = Closure::<dyn Fn(_) -> _>::new(move |is_stopped: bool| {
        let (beginning, text) = (remote.start_again(), if is_stopped { STOPPED } else { CRASHED });
        remote.clone().apply(Command::Tell { text: text.into(), is_error: !is_stopped });
        encoded(&beginning)
    });
    calls::on_restart(on_restart.into_js_value());
    // A link that does not open leaves the work on show, at its own address.
    listen(&calls::window(), "hashchange", move |_| {
        let (_, wanted) = calls::address();
        match link::read(&wanted, CATALOGUE) {
            Err(fault) if !wanted.is_empty() => {
                calls::show_fragment(&fragment);
                refuser.expect(async { Err(fault) });
            }
            _ => calls::reload(),
        }
    });
    let storage = Rc::<Storage>::default();
    let (changed, left) = (Rc::clone(&storage), Rc::clone(&storage));
    listen(&calls::window(), "storage", move |event| {
        if event.unchecked_into::<StorageEvent>().new_value().is_none() {
            changed.has_lost_a_key.set(true);
        }
    });
    // Added after eframe's own, so that the last draft has been tried by then.
    spawn_local(async move {
        listen(&calls::window(), "beforeunload", move |event| {
            if left.is_at_risk.get() {
                event.prevent_default();
            }
        });
    });
    storage
}
