//! The window on its canvas: how it starts, and what it does for the browser in each frame.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use eframe::egui::{Context, Ui};
use life_domain::Document;
use life_editor::{Command, Editor, Message, Offer, Opening, Ports, Revision, Speed};
use life_engine::Options;
use life_formats::OutputFormat;
use life_window::{Host, Request, Window};
use num_bigint::BigUint;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlElement, HtmlInputElement, MessageChannel};
use web_time::Instant;

use crate::CATALOGUE;
use crate::browser::{self, StoredSettings, element, listen};
use crate::downloads::{Download, Downloads};
use crate::draft::{self, Draft};
use crate::executor::SlicedExecutor;
use crate::link::{self, Link};
use crate::no_disk::NoDisk;

/// A quarter of all that WebAssembly can address, since its heap is never given back.
const MAX_MEMORY: u64 = 1 << 30;

/// The draft is written this long after a change, and on leaving.
const DRAFT_DELAY: Duration = Duration::from_secs(1);

const FIRST_VISIT: &str = "pattern=gosper-glider-gun";
const FIRST_SPEED: u8 = 4;

const NO_WEBGL: &str =
    "This page draws with WebGL, which this browser does not have or has turned off.";
const NO_CLIPBOARD: &str = "the browser does not let the page read the clipboard; press Ctrl+V";

#[wasm_bindgen(start)]
pub fn start() {
    spawn_local(async {
        let create: eframe::AppCreator =
            Box::new(|creation| Ok(Box::new(Page::new(&creation.egui_ctx))));
        let started = eframe::WebRunner::new()
            .start(element("window"), eframe::WebOptions::default(), create)
            .await;
        let notice: HtmlElement = element("notice");
        notice.set_text_content(Some(NO_WEBGL));
        notice.set_hidden(started.is_ok());
        let _ = element::<HtmlElement>("window").focus();
    });
}

/// Takes to the editor what the browser answers between frames.
#[derive(Clone)]
struct Answers(Sender<Result<Command, String>>, Context);

impl Answers {
    fn expect(&self, answer: impl Future<Output = Result<Command, String>> + 'static) {
        let Self(sender, context) = self.clone();
        spawn_local(async move {
            let _ = sender.send(answer.await);
            context.request_repaint();
        });
    }

    fn open(&self, file: File) {
        self.expect(async move {
            Ok(Command::OpenBytes { name: file.name(), bytes: browser::read(&file).await? })
        });
    }
}

struct Page {
    window: Window<'static>,
    answers: Answers,
    answered: Receiver<Result<Command, String>>,
    downloads: Receiver<Download>,
    title: String,
    draft: Draft,
    draft_key: String,
    /// What the stored draft holds, and when the work came to differ from that.
    drafted: (Option<(Revision, BigUint)>, Option<Instant>),
    /// Whether there is unsaved work that the browser would not store.
    is_at_risk: Rc<Cell<bool>>,
}

impl Page {
    fn new(context: &Context) -> Self {
        let ((sender, downloads), (answer, answered)) = (channel(), channel());
        let (answers, (_, fragment)) = (Answers(answer, context.clone()), browser::address());
        let (draft_key, is_at_risk) = (draft::key(&fragment), Rc::new(Cell::new(false)));
        let editor = open(ports(sender), &fragment, browser::stored(&draft_key).as_deref());

        let (opener, risk) = (answers.clone(), Rc::clone(&is_at_risk));
        listen(&element::<HtmlElement>("picker"), "change", move |_| {
            let picker: HtmlInputElement = element("picker");
            picker
                .files()
                .and_then(|files| files.get(0))
                .into_iter()
                .for_each(|file| opener.open(file));
            // The same file can then be picked again.
            picker.set_value("");
        });
        listen(&browser::window(), "hashchange", |_| drop(browser::window().location().reload()));
        listen(&browser::window(), "beforeunload", move |event| {
            if risk.get() {
                event.prevent_default();
            }
        });
        let window = Window::new(Box::leak(Box::new(editor)), context, Host::Page);
        let (title, draft, drafted) = Default::default();
        Self { window, answers, answered, downloads, title, draft, draft_key, drafted, is_at_risk }
    }

    fn refuse(&mut self, text: &str) {
        self.window.editor.announce(Message::new(text, true));
    }

    fn grant(&mut self, request: Request) {
        let pasted = |command: fn(&str) -> Command| async move {
            browser::clipboard_text().await.map(|text| command(&text)).ok_or(NO_CLIPBOARD.into())
        };
        match request {
            Request::PickFile => element::<HtmlElement>("picker").click(),
            Request::Paste => self.answers.expect(pasted(|text| Command::Paste(text.into()))),
            Request::OpenClipboard => self.answers.expect(pasted(Command::open_pasted)),
            Request::CopyLink => self.copy_link(),
        }
    }

    fn copy_link(&mut self) {
        let editor = &mut *self.window.editor;
        let document = Document {
            metadata: editor.metadata().clone(),
            ..Document::of(editor.world().clone())
        };
        let Some(fragment) = link::write(&document) else {
            return self
                .refuse("this pattern is too large for a link; save it, and share the file");
        };
        let link = format!("{}#{fragment}", browser::address().0);
        editor
            .announce(Message::new(&format!("Copied a link of {} characters", link.len()), false));
        spawn_local(async move { browser::copy(&link).await });
    }

    fn keep_title(&mut self) {
        let (world, name) = (self.window.editor.world(), self.window.editor.title());
        let title = format!(
            "generation {} (population {}) - {name} - life",
            world.generation,
            world.pattern.population()
        );
        if title != self.title {
            browser::document().set_title(&title);
            self.title = title;
        }
    }

    /// Only a change is written, so that an idle tab leaves alone the draft of another.
    fn keep_draft(&mut self, delay: Duration) {
        let work = self.window.editor.unsaved_work();
        let state = work.as_ref().map(|work| (work.edit, work.generation.clone()));
        if state == self.drafted.0 {
            return;
        }
        if self.drafted.1.get_or_insert_with(Instant::now).elapsed() < delay {
            return self.answers.1.request_repaint_after(delay);
        }
        self.drafted = (state, None);
        let is_kept = if let Some(work) = work {
            self.draft.text(&work).is_some_and(|text| browser::store(&self.draft_key, &text))
        } else {
            browser::forget(&self.draft_key);
            true
        };
        if !self.is_at_risk.replace(!is_kept) && !is_kept {
            self.refuse("the browser will not keep this much over a reload; save it to be safe");
        }
    }
}

impl eframe::App for Page {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        while let Ok(answer) = self.answered.try_recv() {
            match answer {
                Ok(command) => self.window.editor.apply(command),
                Err(text) => self.refuse(&text),
            }
        }
        self.window.tick(context);
        while let Ok(download) = self.downloads.try_recv() {
            if browser::download(&download).is_err() {
                self.refuse("the browser refused the download");
            }
        }
        self.keep_title();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first()?.web_file().cloned()) {
            self.answers.open(file);
        }
        self.window.show(ui);
        self.window.take_requests().into_iter().for_each(|request| self.grant(request));
        self.keep_title();
        self.keep_draft(DRAFT_DELAY);
    }

    /// Called when the page is left or hidden.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.keep_draft(Duration::ZERO);
    }
}

fn ports(downloads: Sender<Download>) -> Ports {
    // Unlike a timer, a message comes at once, and still lets the browser draw and take input.
    let channel = MessageChannel::new().expect("a browser with WebAssembly has message channels");
    let (asking, answering) = (channel.port1(), channel.port2());
    let executor = SlicedExecutor::new(move || drop(asking.post_message(&JsValue::NULL)));
    let worker = executor.clone();
    listen(&answering, "message", move |_| worker.work());
    answering.start();
    let downloads = Arc::new(Downloads(downloads));
    Ports {
        executor: Box::new(executor),
        store: downloads.clone(),
        pictures: downloads,
        partials: Box::new(NoDisk),
        folders: Box::new(NoDisk),
        cancellation: Box::new(NoDisk),
        settings: Arc::new(StoredSettings),
        catalogue: CATALOGUE,
        pattern_folder: None,
        random_seed: browser::random_seed,
        parse_rule: str::parse,
        rule_folders: None,
    }
}

/// The draft of this address, or else its link, or else something alive.
fn open(ports: Ports, fragment: &str, draft: Option<&str>) -> Editor {
    let draft = draft.and_then(|text| link::read(text).ok().flatten());
    let (is_unsaved, linked) = (draft.is_some(), link::read(fragment));
    let (fault, linked) = (linked.as_ref().err().cloned(), linked.ok().flatten());
    let afresh = linked.as_ref().map(|link| link.document.clone());
    let is_first_visit = !is_unsaved && linked.is_none() && fault.is_none();
    let first = is_first_visit.then(|| link::read(FIRST_VISIT).ok().flatten()).flatten();
    let Link { document, name, generation } = draft.or(linked).or(first).unwrap_or_default();
    let options = Options { max_memory: MAX_MEMORY, ..Options::default() };
    let opening =
        Opening { document, name, output: None, options, has_fixed_memory: true, is_unsaved };
    let mut editor = Editor::new(ports, opening);
    generation.inspect(|generation| editor.apply(Command::GoTo(generation.to_string())));
    if is_first_visit {
        editor.apply(Command::SetSpeed(Speed::at(FIRST_SPEED)));
        editor.apply(Command::ToggleRun);
    }
    if let Some(fault) = fault {
        editor.announce(Message::new(
            &format!("This link does not open: {}", fault.trim_start_matches("error: ")),
            true,
        ));
    } else if is_unsaved {
        let offer = afresh.and_then(|document| {
            let mut bytes = Vec::new();
            life_formats::write(&document, OutputFormat::Macrocell, &mut bytes).ok()?;
            Some(Offer {
                label: "Open the link afresh".into(),
                command: Command::OpenBytes { name: "Link".into(), bytes },
            })
        });
        editor.announce(Message { offer, ..Message::new("Your unsaved work is back", false) });
    }
    editor
}
