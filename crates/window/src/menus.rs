//! The menu bar, where every command can be found with its key.

use eframe::egui::{Align, Button, Layout, MenuBar, Ui, ViewportCommand};
use life_editor::{Command, FileAction, Turn};

use crate::Window;
use crate::dialogs::Dialog;

impl Window<'_> {
    pub(crate) fn menus(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.menu_button("File", |ui| self.file_menu(ui));
            ui.menu_button("Edit", |ui| self.edit_menu(ui));
            ui.menu_button("View", |ui| self.view_menu(ui));
            if ui.button("Help").clicked() {
                self.dialog = Some(Dialog::Help);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.item(ui, true, "Exit", "", Command::Quit);
                ui.toggle_value(&mut self.gallery.is_open, "Patterns");
            });
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if is_chosen(ui, true, "Open…", "Ctrl+O") {
            self.browse(FileAction::Open);
        }
        self.item(ui, true, "Save", "Ctrl+S", Command::Save);
        if is_chosen(ui, true, "Save as…", "Ctrl+Shift+S") {
            self.browse(FileAction::Save);
        }
        if is_chosen(ui, true, "Export a picture…", "Ctrl+E") {
            self.browse(FileAction::Export);
        }
        ui.separator();
        if is_chosen(ui, true, "About this pattern", "") {
            self.dialog = Some(Dialog::About);
        }
        ui.separator();
        self.item(ui, true, "Exit", "Ctrl+Q", Command::Quit);
    }

    fn edit_menu(&mut self, ui: &mut Ui) {
        let has_selection = self.editor.selection().is_some();
        self.item(ui, self.editor.can_undo(), "Undo", "Ctrl+Z", Command::Undo);
        self.item(ui, self.editor.can_redo(), "Redo", "Ctrl+Y", Command::Redo);
        ui.separator();
        self.item(ui, has_selection, "Cut", "Ctrl+X", Command::Cut);
        self.item(ui, true, "Copy", "Ctrl+C", Command::Copy);
        if is_chosen(ui, true, "Paste", "Ctrl+V") {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        self.item(ui, has_selection, "Delete", "Delete", Command::Delete);
        self.item(ui, true, "Select all", "Ctrl+A", Command::SelectAll);
        ui.separator();
        self.item(ui, true, "Rotate clockwise", ">", Command::Turn(Turn::Clockwise));
        self.item(ui, true, "Rotate anticlockwise", "<", Command::Turn(Turn::Anticlockwise));
        self.item(ui, true, "Flip left to right", "m", Command::Turn(Turn::LeftToRight));
        self.item(ui, true, "Flip top to bottom", "M", Command::Turn(Turn::TopToBottom));
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        self.item(ui, true, "Zoom in", "]", Command::ZoomIn);
        self.item(ui, true, "Zoom out", "[", Command::ZoomOut);
        self.item(ui, true, "Fit the pattern", "f", Command::Fit);
    }

    fn item(&mut self, ui: &mut Ui, is_enabled: bool, label: &str, key: &str, command: Command) {
        if is_chosen(ui, is_enabled, label, key) {
            self.editor.apply(command);
        }
    }
}

fn is_chosen(ui: &mut Ui, is_enabled: bool, label: &str, key: &str) -> bool {
    let button = Button::new(label);
    let button = if key.is_empty() { button } else { button.shortcut_text(key) };
    ui.add_enabled(is_enabled, button).clicked()
}
