//! What opens over the window: the editor's questions, the help, and a pattern's description.

use eframe::egui::{Context, Frame, Grid, Id, Key, Label, Modal, RichText, ScrollArea, Ui};
use life_editor::{Answer, Command, Editor, FileAction, Question};

use crate::file_dialog::FileDialog;
use crate::{Host, Request, Window, theme};

/// The window's own keys, beside those that it shares with the terminal player.
const OWN_KEYS: [(&str, &str); 18] = [
    ("click, drag", "use the tool"),
    ("double click", "select an object"),
    ("right drag", "pan"),
    ("two fingers", "pan and zoom"),
    ("Tab", "go to the fields"),
    ("y", "take a note's offer"),
    ("d, e, s, p", "draw, erase, select, pan"),
    ("l", "grid lines"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+X, C, V", "cut, copy, paste"),
    ("Ctrl+Shift+V", "open the clipboard"),
    ("Ctrl+A", "select all"),
    ("Delete", "erase the selection"),
    ("Ctrl+N", "clear"),
    ("Ctrl+O", "open"),
    ("Ctrl+S", "save"),
    ("Ctrl+E", "export a picture"),
    ("Ctrl+Q", "exit"),
];

/// A browser keeps these for itself.
const DESKTOP_KEYS: [&str; 2] = ["Ctrl+N", "Ctrl+Q"];

const RULES: &str = "In the Game of Life a cell with two or three live neighbours lives on, an \
                     empty one with three is born, and all others die. Draw some cells or pick \
                     one of the Patterns, then press Start.";

const MAX_COMMENTS: usize = 500;

pub enum Dialog {
    Help,
    About,
    File(FileDialog),
}

/// A dialog's verdict: none while it stays open.
type Reply = Option<Command>;

const CLOSE: Command = Command::Answer(Answer::Cancel);

impl Window<'_> {
    pub(crate) fn browse(&mut self, action: FileAction) {
        if (self.host, action) == (Host::Page, FileAction::Open) {
            return self.requests.push(Request::PickFile);
        }
        self.dialog = Some(Dialog::File(self.file_dialog(action)));
    }

    fn file_dialog(&self, action: FileAction) -> FileDialog {
        let folder = self.folder.clone().unwrap_or_else(|| self.editor.usual_folder());
        FileDialog::new(action, &folder, self.editor.folders(), self.host)
    }

    pub(crate) fn dialogs(&mut self, context: &Context) {
        let question = self.editor.question().cloned();
        let mut fault = None;
        if let Some(Question::FileName { action, tried }) = &question {
            if !matches!(&self.dialog, Some(Dialog::File(dialog)) if dialog.action == *action) {
                self.dialog = Some(Dialog::File(self.file_dialog(*action).with_name(tried)));
            }
            fault = self.editor.message().filter(|it| it.is_error).map(|it| it.text.as_str());
        }
        let editor = &*self.editor;
        let reply = match (question, &mut self.dialog) {
            (Some(Question::Unsaved), _) => {
                modal(context, "Save your edits?", |ui| unsaved(ui, editor))
            }
            (Some(Question::Overwrite { path, .. }), _) => {
                modal(context, "Replace the file?", |ui| {
                    ui.label(format!("{} already exists.", path.display()));
                    answers(
                        ui,
                        "Replace",
                        &[("Another name", Answer::No), ("Cancel", Answer::Cancel)],
                    )
                })
            }
            (_, Some(Dialog::File(dialog))) => {
                let reply =
                    modal(context, dialog.title(), |ui| dialog.show(ui, editor.folders(), fault));
                self.folder = Some(dialog.folder.clone());
                reply
            }
            (_, Some(Dialog::Help)) => modal(context, "Help", |ui| help(ui, self.host)),
            (_, Some(Dialog::About)) => modal(context, &editor.title(), |ui| about(ui, editor)),
            (_, None) => None,
        };
        if let Some(command) = reply {
            self.dialog = None;
            self.editor.apply(command);
        }
    }
}

fn modal(context: &Context, title: &str, body: impl FnOnce(&mut Ui) -> Reply) -> Reply {
    let frame = Frame::popup(&context.global_style()).inner_margin(18);
    let modal = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.heading(title);
        ui.add_space(6.0);
        body(ui)
    });
    modal.should_close().then_some(CLOSE).or(modal.inner)
}

fn unsaved(ui: &mut Ui, editor: &Editor) -> Reply {
    theme::fit_width(ui, 360.0);
    ui.label("The pattern has changes that are not saved.");
    if let Some(warning) = editor.save_warning() {
        ui.label(theme::quiet(warning));
    }
    answers(ui, "Save", &[("Discard", Answer::No), ("Cancel", Answer::Cancel)])
        .or_else(|| entered(ui))
}

/// Enter presses the main button, unless another has the focus. The question about replacing a
/// file does without this, since the Enter that confirmed its name may still be down.
fn entered(ui: &Ui) -> Reply {
    ui.input(|input| input.key_pressed(Key::Enter)).then_some(Command::Answer(Answer::Yes))
}

fn answers(ui: &mut Ui, yes: &str, others: &[(&str, Answer)]) -> Reply {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let mut chosen = ui.add(theme::main_button(yes)).clicked().then_some(Answer::Yes);
        for &(label, answer) in others {
            chosen = ui.button(label).clicked().then_some(answer).or(chosen);
        }
        chosen
    });
    row.inner.map(Command::Answer)
}

fn help(ui: &mut Ui, host: Host) -> Reply {
    theme::fit_width(ui, 600.0);
    let works = |(key, _): &&(&str, &str)| host == Host::Desktop || !DESKTOP_KEYS.contains(key);
    ui.spacing_mut().interact_size.y = 16.0;
    let tables = |ui: &mut Ui| {
        for keys in [&life_editor::KEYS[..], &OWN_KEYS] {
            Grid::new(keys.len()).spacing([14.0, 4.0]).show(ui, |ui| {
                for &(key, action) in keys.iter().filter(works) {
                    ui.label(RichText::new(key).monospace().color(theme::colours(ui.ctx()).alive));
                    ui.label(action);
                    ui.end_row();
                }
            });
            ui.add_space(20.0);
        }
    };
    let height = ui.ctx().content_rect().height() - 150.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.label(RULES);
        ui.add_space(6.0);
        if theme::is_narrow(ui.ctx()) { ui.vertical(tables) } else { ui.horizontal_top(tables) }
    });
    answers(ui, "Close", &[]).or_else(|| entered(ui))
}

fn about(ui: &mut Ui, editor: &Editor) -> Reply {
    let metadata = editor.metadata();
    theme::fit_width(ui, 560.0);
    ui.label(theme::quiet(format!("Rule {}", editor.world().rule_text())));
    ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in metadata.author.iter().chain(&metadata.comments).take(MAX_COMMENTS) {
            ui.add(Label::new(line).selectable(true));
        }
    });
    answers(ui, "Close", &[]).or_else(|| entered(ui))
}
