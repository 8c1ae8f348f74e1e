//! Choosing a file. The window draws this itself, so it needs nothing from the desktop.

use std::path::{Path, PathBuf};

use eframe::egui::{
    Atom, Button, Frame, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui, vec2,
};
use life_application::ports::{Entry, Folders};
use life_editor::{Answer, Command, FileAction};

use crate::field::is_entered;
use crate::{Host, theme};

pub struct FileDialog {
    pub folder: PathBuf,
    pub action: FileAction,
    entries: Result<Vec<Entry>, String>,
    name: String,
    /// Whether the user has confirmed an empty name, and typed nothing since.
    lacks_name: bool,
    host: Host,
}

impl FileDialog {
    pub fn new(action: FileAction, folder: &Path, folders: &dyn Folders, host: Host) -> Self {
        Self {
            action,
            folder: folder.into(),
            entries: folders.list(folder),
            name: String::new(),
            lacks_name: false,
            host,
        }
    }

    /// Starts from a name that is to be corrected.
    pub fn with_name(self, path: &Path) -> Self {
        let name = path.strip_prefix(&self.folder).unwrap_or(path);
        Self { name: name.to_string_lossy().into(), ..self }
    }

    pub fn title(&self) -> &'static str {
        match self.action {
            FileAction::Open => "Open a pattern",
            FileAction::Save => "Save the pattern",
            FileAction::Export => "Export a picture",
        }
    }

    /// The command, once the user has decided. `fault` is what was wrong with the last name.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        folders: &dyn Folders,
        fault: Option<&str>,
    ) -> Option<Command> {
        let (verb, hint) = match self.action {
            FileAction::Open => ("Open", "a file or a folder"),
            FileAction::Save => ("Save", "name.rle, .mc, .cells or .lif"),
            FileAction::Export => ("Export", "name.png, .svg or .gif"),
        };
        theme::fit_width(ui, 520.0);
        let (colours, has_folders) = (theme::colours(ui.ctx()), self.host == Host::Desktop);
        if has_folders {
            ui.horizontal(|ui| self.address(ui, folders));
        } else {
            ui.label(theme::quiet("It goes among your downloads."));
        }
        let fault = self.lacks_name.then_some("Type a name for the file.").or(fault).map(|text| {
            let font = TextStyle::Body.resolve(ui.style());
            ui.painter().layout(text.into(), font, colours.error, ui.available_width())
        });
        let fault_height = fault.as_ref().map_or(0.0, |text| text.size().y);
        let height = (ui.ctx().content_rect().height() - 220.0 - fault_height).clamp(60.0, 320.0);
        let well = Frame::new().fill(colours.ground).corner_radius(5).inner_margin(4);
        let clicked =
            has_folders.then(|| well.show(ui, |ui| self.listing(ui, height)).inner).flatten();
        if let Some(fault) = fault {
            ui.label(fault);
        }
        let row = ui.horizontal(|ui| {
            let label = ui.label(theme::quiet("Name"));
            let field = TextEdit::singleline(&mut self.name)
                .hint_text(hint)
                .desired_width(ui.available_width() - 165.0);
            let field = ui.add(field.margin(4)).labelled_by(label.id);
            let is_confirmed = is_entered(&field) | ui.add(theme::main_button(verb)).clicked();
            self.lacks_name = (self.lacks_name || is_confirmed) && self.name.is_empty();
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            (is_confirmed && !self.name.is_empty(), ui.button("Cancel").clicked())
        });
        match (clicked, row.inner) {
            (_, (_, true)) => Some(Command::Answer(Answer::Cancel)),
            (_, (true, _)) => {
                let name = std::mem::take(&mut self.name);
                self.choose(self.folder.join(folders.meant(&name)), folders)
            }
            (Some(entry), _) if entry.is_folder || self.action == FileAction::Open => {
                self.choose(self.folder.join(entry.name), folders)
            }
            (Some(entry), _) => {
                self.name = entry.name.to_string_lossy().into();
                None
            }
            _ => None,
        }
    }

    fn address(&mut self, ui: &mut Ui, folders: &dyn Folders) {
        let parent = self.folder.parent().map(Path::to_owned);
        if ui.add_enabled(parent.is_some(), Button::new("Up")).clicked() {
            self.go_into(&parent.unwrap_or_default(), folders);
        }
        ui.add(Label::new(theme::quiet(self.folder.display().to_string())).truncate());
    }

    /// The entry that was clicked.
    fn listing(&self, ui: &mut Ui, height: f32) -> Option<Entry> {
        let colours = theme::colours(ui.ctx());
        let entries =
            self.entries.as_ref().map_err(|why| ui.colored_label(colours.error, why)).ok()?;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let area = area.max_height(height).min_scrolled_height(height);
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let name = entry.name.to_string_lossy().replace(char::is_control, " ");
                let text = if entry.is_folder {
                    RichText::new(name + "/").color(colours.selection)
                } else {
                    RichText::new(name)
                };
                let row = Button::selectable(false, (text, Atom::grow())).truncate();
                if ui.add(row.min_size(vec2(ui.available_width(), 0.0))).clicked() {
                    clicked = Some(entry.clone());
                }
            }
        });
        clicked
    }

    /// The name that was typed stays, for the new folder.
    fn go_into(&mut self, folder: &Path, folders: &dyn Folders) {
        (self.folder, self.entries) = (folder.into(), folders.list(folder));
    }

    /// Goes into a folder, or settles on a file.
    fn choose(&mut self, path: PathBuf, folders: &dyn Folders) -> Option<Command> {
        if folders.list(&path).is_ok() {
            self.go_into(&path, folders);
            return None;
        }
        let completed = |path: PathBuf, usual| match path.extension() {
            Some(_) => path,
            None => path.with_extension(usual),
        };
        Some(self.action.command(match self.action {
            FileAction::Open => path,
            FileAction::Save => completed(path, "rle"),
            FileAction::Export => completed(path, "png"),
        }))
    }
}
