//! Choosing a file. The window draws this itself, so it needs nothing from the desktop.

use std::path::{Path, PathBuf};

use eframe::egui::text::CCursorRange;
use eframe::egui::{
    Atom, Button, Frame, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui, vec2,
};
use life_application::ports::Entry;
use life_editor::{Answer, Command, Connection, FileAction, Listing};

use crate::field::is_entered;
use crate::{Host, theme};

pub struct FileDialog {
    pub action: FileAction,
    name: String,
    /// A name that is only suggested starts selected, so that typing replaces it.
    selects_name: bool,
    /// Whether the user has confirmed an empty name, and typed nothing since.
    lacks_name: bool,
}

impl FileDialog {
    /// `tried` is a name that is to be corrected, or else empty.
    pub fn new(action: FileAction, tried: &Path, host: Host, editor: &mut Connection) -> Self {
        let folder = editor.listing.as_ref().map_or(Path::new(""), |listing| &listing.folder);
        let selects_name = tried.as_os_str().is_empty();
        let name = match action {
            FileAction::Save if selects_name => format!("{}.rle", editor.file_name),
            FileAction::Export if selects_name => format!("{}.png", editor.file_name),
            _ => tried.strip_prefix(folder).unwrap_or(tried).to_string_lossy().into(),
        };
        if host == Host::Desktop {
            editor.apply(Command::Browse(PathBuf::new()));
            editor.refresh();
        }
        Self { action, name, selects_name, lacks_name: false }
    }

    pub fn title(&self) -> &'static str {
        match self.action {
            FileAction::Open => "Open a pattern",
            FileAction::Save => "Save the pattern",
            FileAction::Export => "Export a picture",
        }
    }

    /// The command, once the user has decided.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Connection) -> Option<Command> {
        theme::fit_width(ui, 520.0);
        let fault = editor.message.as_ref().filter(|it| it.is_error).map(|it| it.text.as_str());
        let fault = self.lacks_name.then_some("Type a name for the file.").or(fault).map(|text| {
            let (font, colour) =
                (TextStyle::Body.resolve(ui.style()), theme::colours(ui.ctx()).error);
            ui.painter().layout(text.into(), font, colour, ui.available_width())
        });
        if let Some(listing) = editor.listing.clone() {
            let fault_height = fault.as_ref().map_or(0.0, |text| text.size().y);
            let height = ui.ctx().content_rect().height() - 220.0 - fault_height;
            ui.horizontal(|ui| address(ui, &listing.folder, editor));
            let well = Frame::new().fill(theme::colours(ui.ctx()).ground).corner_radius(5);
            match well.inner_margin(4).show(ui, |ui| entries(ui, &listing, height)).inner {
                Some(it) if it.is_folder => editor.apply(Command::Browse(it.name.into())),
                Some(it) if self.action == FileAction::Open => {
                    return Some(Command::Open(listing.folder.join(it.name)));
                }
                Some(it) => self.name = it.name.to_string_lossy().into(),
                None => {}
            }
        } else {
            ui.label(theme::quiet("It goes among your downloads."));
        }
        if let Some(fault) = fault {
            ui.label(fault);
        }
        ui.horizontal_wrapped(|ui| self.name_and_buttons(ui)).inner
    }

    fn name_and_buttons(&mut self, ui: &mut Ui) -> Option<Command> {
        let (verb, hint) = match self.action {
            FileAction::Open => ("Open", "a file or a folder"),
            FileAction::Save => ("Save", "name.rle, .mc, .cells or .lif"),
            FileAction::Export => ("Export", "name.png, .svg or .gif, which moves"),
        };
        let label = ui.label(theme::quiet("Name"));
        let buttons = if theme::is_upright(ui.ctx()) { 10.0 } else { 165.0 };
        let width = ui.available_size_before_wrap().x - buttons;
        let field = TextEdit::singleline(&mut self.name).hint_text(hint).desired_width(width);
        let field = ui.add(field.margin(theme::field_margin(ui.ctx()))).labelled_by(label.id);
        if field.has_focus() && std::mem::take(&mut self.selects_name) {
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::select_all_str(&self.name)));
            state.store(ui.ctx(), field.id);
        }
        let is_confirmed = is_entered(&field) | ui.add(theme::main_button(verb)).clicked();
        self.lacks_name = (self.lacks_name || is_confirmed) && self.name.is_empty();
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if ui.button("Cancel").clicked() {
            return Some(Command::Answer(Answer::Cancel));
        }
        (is_confirmed && !self.lacks_name)
            .then(|| Command::NameFile(self.action, self.name.clone()))
    }
}

fn address(ui: &mut Ui, folder: &Path, editor: &mut Connection) {
    if ui.add_enabled(folder.parent().is_some(), Button::new("Up")).clicked() {
        editor.apply(Command::Browse(folder.parent().unwrap_or(folder).into()));
    }
    ui.add(Label::new(theme::quiet(folder.display().to_string())).truncate());
}

/// The one that was clicked.
fn entries(ui: &mut Ui, listing: &Listing, height: f32) -> Option<Entry> {
    let (colours, height) = (theme::colours(ui.ctx()), height.clamp(60.0, 320.0));
    let entries =
        listing.entries.as_ref().map_err(|why| ui.colored_label(colours.error, why)).ok()?;
    let area = ScrollArea::vertical().id_salt(&listing.folder).auto_shrink(false);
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
