//! The window on its canvas: how it starts, and what it does for the browser in each frame.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use eframe::egui::{Context, Ui};
use eframe::{WebOptions, WebRunner};
use life_editor::{Command, Connection, Editor, Opening, Ports, Waker, link};
use life_engine::Options;
use life_window::{Host, Request, Window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    File, HtmlCanvasElement, HtmlElement, HtmlInputElement, MessageChannel, StorageEvent,
};
use web_time::Instant;

use crate::CATALOGUE;
use crate::browser::{self, BrowserStore, element, listen};
use crate::downloads::Download;
use crate::drafts::Drafts;
use crate::executor::SlicedExecutor;
use crate::tab::Tab;

/// A quarter of all that WebAssembly can address, since its heap is never given back.
const MAX_MEMORY: u64 = 1 << 30;

/// The draft is brought up to date this often while something happens, and on leaving. A large one
/// is written less often, so that it takes at most this share of the time.
const DRAFT_DELAY: Duration = Duration::from_secs(1);
const DRAFT_SHARE: u32 = 20;

const NO_WEBGL: &str =
    "This page draws with WebGL, which this browser does not have or has turned off.";
const NO_CLIPBOARD: &str = "the browser does not let the page read the clipboard; press Ctrl+V";

#[wasm_bindgen(start)]
pub fn start() {
    spawn_local(show(None));
}

/// Shows a new page, or one that has lost its graphics, as a phone's may in the background.
async fn show(page: Option<Page>) {
    let (runner, canvas) = (WebRunner::new(), element::<HtmlCanvasElement>("window"));
    let create: eframe::AppCreator = Box::new(|creation| {
        let context = &creation.egui_ctx;
        let moved = |page: Page| Page { window: page.window.moved_to(context), ..page };
        Ok(Box::new(Shown(Some(page.map_or_else(|| Page::new(context), moved)))))
    });
    let started = runner.start(canvas.clone(), WebOptions::default(), create).await;
    let notice: HtmlElement = element("notice");
    notice.set_text_content(Some(NO_WEBGL));
    notice.set_hidden(started.is_ok());
    let _ = canvas.focus();
    listen(&canvas.clone(), "webglcontextlost", move |_| {
        let Some(mut page) = runner.app_mut::<Shown>().and_then(|mut it| it.0.take()) else {
            return;
        };
        page.keep_draft();
        runner.destroy();
        // A canvas never gets a second context.
        let _ = canvas.clone_node().and_then(|fresh| canvas.replace_with_with_node_1(&fresh));
        spawn_local(show(Some(page)));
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

    fn open(&self, file: File) {
        self.expect(async move {
            Ok(Command::OpenBytes { name: file.name(), bytes: browser::read(&file).await? })
        });
    }
}

fn refusal(text: impl Into<String>) -> Command {
    Command::Tell { text: text.into(), is_error: true }
}

struct Page {
    window: Window<'static>,
    tab: Tab<BrowserStore>,
    answers: Answers,
    answered: Receiver<Command>,
    downloads: Receiver<Download>,
    /// The title and the message.
    texts: [String; 2],
    next_draft: Instant,
    /// The tab's own, for the listener that holds up leaving.
    is_at_risk: Rc<Cell<bool>>,
    /// Once the tab's draft is other work, which the reload is to bring.
    is_leaving: bool,
}

impl Page {
    fn new(context: &Context) -> Self {
        let ((sender, downloads), (answer, answered)) = (channel(), channel());
        let options = Options { max_memory: MAX_MEMORY, ..Options::default() };
        let opening = Opening { options, is_on_page: true, ..Opening::default() };
        let editor = Box::leak(Box::new(Editor::new(ports(sender), opening)));
        let (_, fragment) = browser::address();
        let drafts =
            Drafts::new(BrowserStore::Tab, BrowserStore::Shared, &fragment, browser::random_seed);
        let tab = Tab::open(editor, drafts, &fragment, browser::has_touch());
        let (answers, is_at_risk) = (Answers(answer, editor.waker()), Rc::default());
        listen_to_browser(&answers, fragment, Rc::clone(&is_at_risk));
        let window = Window::new(Connection::new(editor), context, Host::Page);
        let (texts, next_draft, is_leaving) = (Default::default(), Instant::now(), false);
        Self {
            window,
            tab,
            answers,
            answered,
            downloads,
            texts,
            next_draft,
            is_at_risk,
            is_leaving,
        }
    }

    fn grant(&mut self, request: Request) {
        let pasted = |command: fn(&str) -> Command| async move {
            browser::clipboard_text().await.map(|text| command(&text)).ok_or(NO_CLIPBOARD.into())
        };
        match request {
            Request::PickFile => element::<HtmlElement>("picker").click(),
            Request::Paste => self.answers.expect(pasted(|text| Command::Paste(text.into()))),
            Request::OpenClipboard => self.answers.expect(pasted(Command::open_pasted)),
            Request::Copy(text) => {
                self.answers.expect(async move { Ok(Command::Copied(browser::copy(&text).await)) });
            }
            Request::CopyLink => self.window.editor.apply(Command::CopyLink(browser::address().0)),
            Request::StartAfresh => {
                self.keep_draft();
                self.window.editor.apply(Command::StartAfresh(self.tab.start.clone()));
            }
            Request::ListEarlierWork => self.list_earlier_work(),
            Request::DeleteEarlierWork(key) => {
                self.tab.drafts.delete(&key);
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
                Some(kept) => format!("{}\n{}", kept.draft.summary, browser::date(kept.written)),
                None => "Damaged work".into(),
            };
            (key, description)
        });
        self.window.list_earlier_work(entries.collect());
    }

    fn open_earlier_work(&mut self, key: &str) {
        self.keep_draft();
        if self.tab.is_at_risk {
            self.window.editor.apply(refusal("the browser has not kept this work; save it first"));
        } else if self.tab.drafts.go_on_with(key) {
            self.is_leaving = true;
            browser::reload();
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
            browser::document().set_title(&title);
        }
        if message != self.texts[1] {
            element::<HtmlElement>("message").set_text_content(Some(&message));
        }
        self.texts = [title, message];
    }

    fn keep_draft(&mut self) {
        if self.is_leaving {
            return;
        }
        let start = Instant::now();
        if let Some(warning) = self.tab.keep_draft(self.window.editor.hosted(), browser::now()) {
            self.window.editor.apply(warning);
            self.answers.1.wake();
        }
        self.is_at_risk.set(self.tab.is_at_risk);
        self.next_draft = Instant::now() + DRAFT_DELAY.max(start.elapsed() * DRAFT_SHARE);
    }

    fn tick(&mut self, context: &Context) {
        self.answered.try_iter().for_each(|command| self.window.editor.apply(command));
        self.window.tick(context);
        while let Ok(download) = self.downloads.try_recv() {
            if browser::download(&download).is_err() {
                self.window.editor.apply(refusal("the browser refused the download"));
            }
        }
        // No frame is drawn in a hidden tab, whose title should still tell when a jump has ended.
        if browser::document().hidden() {
            self.window.editor.refresh();
            self.conclude_frame(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first()?.web_file().cloned()) {
            self.answers.open(file);
        }
        self.window.show(ui);
        self.window.take_requests().into_iter().for_each(|request| self.grant(request));
        self.conclude_frame(ui.ctx());
    }

    fn conclude_frame(&mut self, context: &Context) {
        self.keep_texts();
        match self.next_draft.checked_duration_since(Instant::now()) {
            Some(wait) => context.request_repaint_after(wait),
            None => self.keep_draft(),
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

    /// Called when the page is left or hidden.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.0.iter_mut().for_each(Page::keep_draft);
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

fn listen_to_browser(answers: &Answers, fragment: String, is_at_risk: Rc<Cell<bool>>) {
    let (opener, refuser, waker) = (answers.clone(), answers.clone(), answers.1.clone());
    listen(&element::<HtmlElement>("picker"), "change", move |_| {
        let picker: HtmlInputElement = element("picker");
        picker.files().and_then(|files| files.get(0)).into_iter().for_each(|it| opener.open(it));
        // The same file can then be picked again.
        picker.set_value("");
    });
    // A link that does not open leaves the work on show, at its own address.
    listen(&browser::window(), "hashchange", move |_| {
        let (_, wanted) = browser::address();
        match link::read(&wanted, CATALOGUE) {
            Err(fault) if !wanted.is_empty() => {
                browser::show_fragment(&fragment);
                refuser.expect(async { Err(fault) });
            }
            _ => browser::reload(),
        }
    });
    // Another tab may have taken this one's draft out of the shared storage.
    listen(&browser::window(), "storage", move |event| {
        if event.unchecked_into::<StorageEvent>().new_value().is_none() {
            waker.wake();
        }
    });
    // Added after eframe's own, so that the last draft has been tried by then.
    spawn_local(async move {
        listen(&browser::window(), "beforeunload", move |event| {
            if is_at_risk.get() {
                event.prevent_default();
            }
        });
    });
}

fn ports(downloads: Sender<Download>) -> Ports {
    // Unlike a timer, a message comes at once, and still lets the browser draw and take input.
    let channel = MessageChannel::new().expect("a browser with WebAssembly has message channels");
    let (asking, answering) = (channel.port1(), channel.port2());
    let executor = SlicedExecutor::new(move || drop(asking.post_message(&JsValue::NULL)));
    let worker = executor.clone();
    listen(&answering, "message", move |_| worker.work());
    answering.start();
    crate::ports(executor, downloads, Arc::new(BrowserStore::Shared), browser::random_seed)
}
