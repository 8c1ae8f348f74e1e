//! The menu bar, where every command can be found with its key.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Align, Button, Layout, MenuBar, ScrollArea, Ui};
use life_domain::printable::inline;
use life_editor::{Colouring, Command, FileAction, Preference, Turn};

use crate::dialogs::Dialog;
use crate::{Host, Request, Window, theme};

impl Window<'_> {
    pub(crate) fn menus(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            let (is_small, spacing) = (theme::is_small(ui.ctx()), ui.spacing_mut());
            (spacing.button_padding.x, spacing.item_spacing.x) =
                (8.0, if is_small { 0.0 } else { 6.0 });
            menu(ui, "File", |ui| self.file_menu(ui));
            menu(ui, "Edit", |ui| self.edit_menu(ui));
            menu(ui, "View", |ui| self.view_menu(ui));
            if ui.button("Help").clicked() {
                self.dialog = Some(Dialog::Help);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                match self.host {
                    Host::Desktop => self.item(ui, true, "Exit", "", Command::Quit),
                    Host::Page if is_small => {}
                    Host::Page => self.request(ui, "Copy link", Request::CopyLink),
                }
                // A small screen has room for one panel.
                if ui.toggle_value(&mut self.gallery.is_open, "Patterns").clicked() {
                    self.sidebar.is_open = false;
                    // A phone's keyboard would cover the thumbnails.
                    self.gallery.wants_focus = self.gallery.is_open && !is_small;
                }
                if is_small && ui.toggle_value(&mut self.sidebar.is_open, "World").clicked() {
                    self.gallery.is_open = false;
                }
            });
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if is_chosen(ui, true, "Open…", "Ctrl+O") {
            self.ask_for_file(FileAction::Open);
        }
        let recent = self.editor.settings.recent_files.clone();
        if !recent.is_empty() {
            ui.menu_button("Open recent", |ui| {
                for path in recent {
                    self.item(ui, true, &inline(&path), "", Command::Open(path));
                }
            });
        }
        if is_chosen(ui, true, "Open the clipboard", "Ctrl+Shift+V") {
            self.ask_for_clipboard(Request::OpenClipboard, ui.ctx());
        }
        if self.host == Host::Page {
            self.request(ui, "Earlier work…", Request::ListEarlierWork);
            self.request(ui, "Start afresh", Request::StartAfresh);
        }
        ui.separator();
        self.item(ui, true, "Save", "Ctrl+S", Command::Save);
        if is_chosen(ui, true, "Save as…", "Ctrl+Shift+S") {
            self.ask_for_file(FileAction::Save);
        }
        if is_chosen(ui, true, "Export a picture…", "Ctrl+E") {
            self.ask_for_file(FileAction::Export);
        }
        ui.separator();
        if is_chosen(ui, true, "About this pattern", "") {
            self.dialog = Some(Dialog::About);
        }
        ui.separator();
        match self.host {
            Host::Desktop => self.item(ui, true, "Exit", "Ctrl+Q", Command::Quit),
            Host::Page => self.request(ui, "Copy link", Request::CopyLink),
        }
    }

    fn edit_menu(&mut self, ui: &mut Ui) {
        let has_selection = self.editor.selection.is_some() || self.editor.held.is_some();
        self.item(ui, self.editor.can_undo, "Undo", "Ctrl+Z", Command::Undo);
        self.item(ui, self.editor.can_redo, "Redo", "Ctrl+Y", Command::Redo);
        ui.separator();
        self.item(ui, has_selection, "Cut", "Ctrl+X", Command::Cut);
        self.item(ui, true, "Copy", "Ctrl+C", Command::Copy);
        if is_chosen(ui, true, "Paste", "Ctrl+V") {
            self.ask_for_clipboard(Request::Paste, ui.ctx());
        }
        self.item(ui, has_selection, "Delete", "Delete", Command::Delete);
        self.item(ui, has_selection, "Clear outside", "O", Command::DeleteOutside);
        self.item(ui, true, "Select all", "Ctrl+A", Command::SelectAll);
        ui.separator();
        self.item(ui, true, "Rotate clockwise", ">", Command::Turn(Turn::Clockwise));
        self.item(ui, true, "Rotate anticlockwise", "<", Command::Turn(Turn::Anticlockwise));
        self.item(ui, true, "Flip left to right", "m", Command::Turn(Turn::LeftToRight));
        self.item(ui, true, "Flip top to bottom", "M", Command::Turn(Turn::TopToBottom));
        self.item(ui, has_selection, "Advance the selection", "a", Command::Advance);
        self.item(ui, true, "Find a parent", "B", Command::FindParent);
        self.item(ui, true, "Find a synthesis", "Y", Command::FindSynthesis);
        self.item(ui, true, "Place as a catalyst", "j", Command::NextPlace);
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.item(ui, true, "Zoom in", "]", Command::ZoomIn);
        self.item(ui, true, "Zoom out", "[", Command::ZoomOut);
        self.item(ui, true, "Fit the pattern", "f", Command::Fit);
        ui.separator();
        let (colouring, mut is_light) =
            (self.editor.settings.colouring, self.editor.settings.light_theme);
        for (choice, label) in
            Colouring::ALL.into_iter().zip(["Plain cells", "Trails", "Colours by age"])
        {
            if ui.radio(colouring == choice, label).on_hover_text("t").clicked() {
                self.editor.apply(Command::Prefer(Preference::Colouring(choice)));
            }
        }
        ui.separator();
        let mut only_squares = self.editor.settings.only_squares;
        if ui
            .checkbox(&mut only_squares, "Only squares")
            .on_hover_text("for hexagons and triangles")
            .changed()
        {
            self.editor.apply(Command::Prefer(Preference::OnlySquares(only_squares)));
        }
        if ui.checkbox(&mut is_light, "Light theme").changed() {
            self.editor.apply(Command::Prefer(Preference::LightTheme(is_light)));
        }
    }

    fn request(&mut self, ui: &mut Ui, label: &str, request: Request) {
        if is_chosen(ui, true, label, "") {
            self.requests.push(request);
        }
    }

    fn item(&mut self, ui: &mut Ui, is_enabled: bool, label: &str, key: &str, command: Command) {
        if is_chosen(ui, is_enabled, label, key) {
            self.editor.apply(command);
        }
    }
}

/// It scrolls where the screen is too low for it.
pub fn menu(ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 64.0;
    ui.menu_button(title, |ui| {
        // A bar that hides itself would leave no sign that there is more.
        ui.spacing_mut().scroll = ScrollStyle::solid();
        if theme::is_small(ui.ctx()) {
            ui.spacing_mut().item_spacing.y = 0.0;
        }
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
    });
}

fn is_chosen(ui: &mut Ui, is_enabled: bool, label: &str, key: &str) -> bool {
    let button = Button::new(label);
    let button = if key.is_empty() || theme::is_small(ui.ctx()) {
        button
    } else {
        button.shortcut_text(key)
    };
    ui.add_enabled(is_enabled, button).clicked()
}
