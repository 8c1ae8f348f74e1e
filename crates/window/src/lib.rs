//! The desktop window: it turns keys and clicks into the editor's commands, and draws its view.

mod area;
mod canvas;
mod clicks;
mod dialogs;
mod file_dialog;
mod gallery;
mod graph;
mod keys;
mod menus;
mod pointer;
mod sidebar;
mod startup;
mod states;
mod status;
mod theme;
mod toolbar;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use eframe::egui::{self, CentralPanel, Context, Panel, Popup, Ui, ViewportCommand};
use life_editor::{Command, Editor};
use web_time::Instant;

use canvas::Canvas;
use clicks::OneClickAFrame;
use dialogs::Dialog;
use gallery::Gallery;
use pointer::Pointer;
use sidebar::Sidebar;
pub use startup::NoWindow;

const SIZE: [f32; 2] = [1200.0, 760.0];
const LEAST_SIZE: [f32; 2] = [760.0, 420.0];

/// Shows the editor until it is over.
///
/// # Errors
/// When the display, a library or OpenGL is missing.
pub fn show(editor: &mut Editor) -> Result<(), NoWindow> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    startup::check_desktop()?;
    let viewport =
        egui::ViewportBuilder::default().with_inner_size(SIZE).with_min_inner_size(LEAST_SIZE);
    let options = eframe::NativeOptions { viewport, ..eframe::NativeOptions::default() };
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(Window::new(editor, &creation.egui_ctx))));
    eframe::run_native("life", options, create).map_err(NoWindow::from)
}

/// The editor, and the little state that only a window needs.
struct Window<'a> {
    editor: &'a mut Editor,
    start: Instant,
    title: String,
    canvas: Canvas,
    pointer: Pointer,
    sidebar: Sidebar,
    gallery: Gallery,
    dialog: Option<Dialog>,
    /// Esc takes the focus from a field before a frame starts, and should then do no more.
    was_typing: bool,
    /// Where the file dialog was last.
    folder: PathBuf,
}

impl<'a> Window<'a> {
    fn new(editor: &'a mut Editor, context: &Context) -> Self {
        theme::install(context);
        context.add_plugin(OneClickAFrame::default());
        // What was typed in a field then takes effect before the click that leaves it.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        let sleeper = context.clone();
        editor.waker().connect(move || sleeper.request_repaint());
        Self {
            start: Instant::now(),
            title: String::new(),
            canvas: Canvas::default(),
            pointer: Pointer::default(),
            sidebar: Sidebar::default(),
            gallery: Gallery::new(editor.world().pattern.is_empty()),
            dialog: None,
            was_typing: false,
            folder: editor.folders().current(),
            editor,
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        // Decided before any widget acts, so that the click which closes a menu paints nothing.
        let is_covered = self.dialog.is_some()
            || self.editor.question().is_some()
            || Popup::is_any_open(&context);
        if !is_covered {
            self.take_keys(&context);
        }
        self.take_dropped_file(&context);

        let bar = theme::bar();
        Panel::top("menus").show(ui, |ui| self.menus(ui));
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, self.editor));
        Panel::bottom("status").show(ui, |ui| status::line(ui, self.editor));
        let side = |panel: Panel, width| panel.frame(bar).resizable(false).exact_size(width);
        side(Panel::left("sidebar"), sidebar::WIDTH).show(ui, |ui| {
            self.sidebar.show(ui, self.editor, &mut self.canvas.has_grid_lines);
        });
        if self.gallery.is_open {
            side(Panel::right("gallery"), gallery::WIDTH).show(ui, |ui| {
                self.gallery.show(ui, self.editor);
            });
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let area = self.canvas.allocate(ui, self.editor);
            self.pointer.take(&area, self.canvas.area, self.editor, is_covered);
            self.canvas.paint(&ui.painter_at(area.rect), self.editor);
            status::message(&context, area.rect, self.editor);
        });
        self.was_typing = context.egui_wants_keyboard_input() && !is_covered;
        self.dialogs(&context);

        if let Some(text) = self.editor.take_copied() {
            context.copy_text(text);
        }
        self.keep_title(&context);
        self.keep_time(&context);
    }

    fn take_dropped_file(&mut self, context: &Context) {
        let dropped = context.input(|input| Some(input.raw.dropped_files.first()?.path().into()));
        if let Some(path) = dropped {
            self.editor.apply(Command::Open(path));
        }
    }

    fn keep_title(&mut self, context: &Context) {
        let mark = if self.editor.has_unsaved_edits() { "*" } else { "" };
        let title = format!("{}{mark} - life", self.editor.title());
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Lets the editor work, and leaves it to the editor when the window closes.
    fn keep_time(&mut self, context: &Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.editor.is_over() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.editor.apply(Command::Quit);
        }
        if let Some(patience) = self.editor.tick(self.start.elapsed()) {
            context.request_repaint_after(patience);
        }
        if self.editor.is_over() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for Window<'_> {
    /// Runs before each frame, and also while the window is hidden.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.keep_time(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
