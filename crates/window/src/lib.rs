//! The window: it turns keys and clicks into the editor's commands, and draws its view.
//!
//! `desktop` puts it on a screen, and the `web` crate on a page.

mod area;
mod atlas;
mod canvas;
mod clicks;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod dialogs;
mod earlier;
mod field;
mod file_dialog;
mod gallery;
mod graph;
mod handling;
mod help;
mod host;
mod keys;
mod layer;
mod menus;
mod pointer;
mod sidebar;
mod states;
mod status;
mod theme;
mod toolbar;
mod touch;

#[cfg(test)]
mod tests;

use eframe::egui::{self, CentralPanel, Color32, Context, Panel, Popup, Ui};
use life_editor::Connection;
use web_time::Instant;

use canvas::Canvas;
use clicks::OneClickAFrame;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{NoWindow, show};
use dialogs::Dialog;
use file_dialog::FileDialog;
use gallery::Gallery;
pub use host::{Host, Request};
use pointer::Pointer;
use sidebar::Sidebar;
use touch::LiftCancelledFinger;

/// The editor, and the little state that only a window needs.
pub struct Window<'a> {
    pub editor: Connection<'a>,
    host: Host,
    requests: Vec<Request>,
    /// When the clipboard was asked for, to be opened and not pasted.
    opens_paste: Option<Instant>,
    start: Instant,
    canvas: Canvas,
    pointer: Pointer,
    sidebar: Sidebar,
    gallery: Gallery,
    dialog: Option<Dialog>,
    /// Esc takes the focus from a field before a frame starts, and should then do no more.
    was_typing: bool,
    file_dialog: Option<FileDialog>,
}

impl<'a> Window<'a> {
    #[must_use]
    pub fn new(editor: Connection<'a>, context: &Context, host: Host) -> Self {
        theme::install(context);
        theme::choose(context, editor.settings.light_theme);
        context.add_plugin(LiftCancelledFinger);
        context.add_plugin(OneClickAFrame::default());
        // What was typed in a field then takes effect before the click that leaves it.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        let sleeper = context.clone();
        editor.waker().connect(move || sleeper.request_repaint());
        let mut gallery = Gallery::default();
        gallery.is_open = editor.is_empty();
        Self {
            host,
            requests: Vec::new(),
            opens_paste: None,
            start: Instant::now(),
            canvas: Canvas::default(),
            pointer: Pointer::default(),
            sidebar: Sidebar::default(),
            gallery,
            dialog: None,
            was_typing: false,
            file_dialog: None,
            editor,
        }
    }

    /// The same window for a new context, when a page has lost its graphics.
    #[must_use]
    pub fn moved_to(self, context: &Context) -> Self {
        Self { start: self.start, ..Self::new(self.editor, context, self.host) }
    }

    /// Takes a frame's input, and draws the frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        // Decided before any widget acts, so that the click which closes a menu paints nothing.
        let is_covered =
            self.dialog.is_some() || self.editor.question.is_some() || Popup::is_any_open(&context);
        if !is_covered {
            self.take_keys(&context);
        }
        self.pointer.take(&context, self.canvas.area, &mut self.editor, is_covered);
        self.editor.refresh();
        theme::fit_controls(ui);
        self.panels(ui);
        CentralPanel::no_frame().show(ui, |ui| {
            let cells = self.canvas.allocate(ui, &mut self.editor).rect;
            if self.editor.is_behind() {
                self.editor.refresh();
                // The controls were drawn as they were before the click.
                context.request_repaint();
            }
            self.canvas.paint(&ui.painter_at(cells), &self.editor, self.host);
            handling::show(&context, cells, &mut self.editor);
            status::message(&context, cells, &mut self.editor);
        });
        self.was_typing = context.egui_wants_keyboard_input() && !is_covered;
        self.dialogs(&context);

        if let Some(text) = self.editor.take_copied() {
            self.copy(text, &context);
        }
        if self.editor.is_behind() {
            context.request_repaint();
        }
        theme::choose(&context, self.editor.settings.light_theme);
        self.tick(&context);
    }

    /// What a page must clear its canvas to, once the frame is shown. Without a graphics card that
    /// is much faster than to paint it.
    #[must_use]
    pub fn backdrop(&self) -> Color32 {
        self.canvas.backdrop
    }

    /// Lets the editor work. It is due before each frame, and also while the window is hidden.
    pub fn tick(&mut self, context: &Context) {
        if let Some(patience) = self.editor.tick(self.start.elapsed()) {
            context.request_repaint_after(patience);
        }
    }

    fn panels(&mut self, ui: &mut Ui) {
        let (bar, is_small) = (theme::bar(ui.ctx()), theme::is_small(ui.ctx()));
        Panel::top("menus").frame(theme::menu_bar(ui.ctx())).show(ui, |ui| self.menus(ui));
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, &mut self.editor));
        if is_small {
            Panel::bottom("tools").frame(bar).show(ui, |ui| status::small(ui, &mut self.editor));
        } else {
            Panel::bottom("status").show(ui, |ui| status::line(ui, &mut self.editor));
        }
        let (half, is_upright) = (ui.available_height() * 0.55, theme::is_upright(ui.ctx()));
        let placed = |beside: Panel, name, width| {
            let (panel, size) =
                if is_upright { (Panel::bottom(name), half) } else { (beside, width) };
            panel.frame(bar).resizable(false).exact_size(size)
        };
        if !is_small || self.sidebar.is_open {
            placed(Panel::left("sidebar"), "world", sidebar::WIDTH)
                .show(ui, |ui| self.sidebar.show(ui, &mut self.editor));
        }
        self.gallery.is_loaded &= self.gallery.is_open;
        if self.gallery.is_open {
            placed(Panel::right("gallery"), "patterns", gallery::WIDTH)
                .show(ui, |ui| self.gallery.show(ui, &mut self.editor));
        }
    }
}
