//! What opens over the window: the editor's questions, the help, and a pattern's description.

use eframe::egui::{Context, Frame, Id, Key, Label, Modal, ScrollArea, Ui};
use life_editor::{Answer, Command, Connection, Question};

use crate::earlier::{Choice, EarlierWork};
use crate::file_dialog::FileDialog;
use crate::{Request, Window, help, theme};

const MAX_COMMENTS: usize = 500;

pub enum Dialog {
    Help,
    About,
    EarlierWork(EarlierWork),
}

/// A dialog's verdict: none while it stays open.
type Reply = Option<Command>;

const CLOSE: Command = Command::Answer(Answer::Cancel);

impl Window<'_> {
    /// Each entry is a key, and a line that describes the work.
    pub fn list_earlier_work(&mut self, entries: Vec<(String, String)>) {
        self.dialog = Some(Dialog::EarlierWork(EarlierWork::of(entries)));
    }

    pub(crate) fn dialogs(&mut self, context: &Context) {
        let (editor, requests) = (&mut self.editor, &mut self.requests);
        let question = editor.question.clone();
        if !matches!(question, Some(Question::FileName { .. })) {
            self.file_dialog = None;
        }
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
            (Some(Question::FileName { action, tried }), _) => {
                self.file_dialog.take_if(|dialog| dialog.action != action);
                let open = || FileDialog::new(action, &tried, self.host, editor);
                let dialog = self.file_dialog.get_or_insert_with(open);
                modal(context, dialog.title(), |ui| dialog.show(ui, editor))
            }
            (_, Some(Dialog::EarlierWork(list))) => modal(context, "Earlier work", |ui| {
                requests.extend(list.show(ui).map(|choice| match choice {
                    Choice::Open(key) => Request::OpenEarlierWork(key),
                    Choice::Delete(key) => Request::DeleteEarlierWork(key),
                }));
                close(ui)
            }),
            (_, Some(Dialog::Help)) => modal(context, "Help", |ui| {
                help::show(ui, self.host);
                close(ui)
            }),
            (_, Some(Dialog::About)) => modal(context, &editor.title, |ui| about(ui, editor)),
            (_, None) => None,
        };
        if let Some(command) = reply {
            (self.dialog, self.file_dialog) = (None, None);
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

fn unsaved(ui: &mut Ui, editor: &Connection) -> Reply {
    theme::fit_width(ui, 360.0);
    ui.label("The pattern has changes that are not saved.");
    if let Some(warning) = editor.save_warning.as_ref() {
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

fn close(ui: &mut Ui) -> Reply {
    answers(ui, "Close", &[]).or_else(|| entered(ui))
}

fn about(ui: &mut Ui, editor: &Connection) -> Reply {
    let metadata = &editor.metadata;
    theme::fit_width(ui, 560.0);
    ui.label(theme::quiet(format!("Rule {}", editor.rule_text())));
    ScrollArea::vertical().max_height((ui.ctx().content_rect().height() - 180.0).min(280.0)).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in metadata.author.iter().chain(&metadata.comments).take(MAX_COMMENTS) {
                ui.add(Label::new(line).selectable(true));
            }
        },
    );
    close(ui)
}
