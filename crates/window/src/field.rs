//! A line of text that shows one of the editor's values, except while another is being typed.

use eframe::egui::{Context, Id, Key, Response, TextEdit, Ui};

use crate::theme;

pub struct Field {
    name: &'static str,
    hint: &'static str,
    typed: Option<String>,
    /// The text that the editor would not take.
    refused: Option<String>,
}

impl Field {
    pub fn new(name: &'static str, hint: &'static str) -> Self {
        Self { name, hint, typed: None, refused: None }
    }

    pub fn focus(&self, context: &Context) {
        context.memory_mut(|memory| memory.request_focus(Id::unique(self.name)));
    }

    /// Puts the text and the focus back, for a correction.
    pub fn refuse(&mut self, text: String, context: &Context) {
        (self.typed, self.refused) = (Some(text.clone()), Some(text));
        self.focus(context);
    }

    /// The new text, once the user has left the field by any way but Esc. Text that was refused is
    /// sent again only by Enter, so that the field does not keep the focus for ever.
    pub fn show(&mut self, ui: &mut Ui, value: &str, width: f32) -> Option<String> {
        let mut text = self.typed.take().unwrap_or_else(|| value.into());
        let is_refused = self.refused.as_ref() == Some(&text);
        let row = ui.horizontal(|ui| {
            let label = ui.label(theme::quiet(self.name));
            ui.add_space((48.0 - label.rect.width()).max(0.0));
            let colour = is_refused.then(|| theme::colours(ui.ctx()).error);
            let field = TextEdit::singleline(&mut text).hint_text(self.hint).text_color_opt(colour);
            ui.add(
                field
                    .desired_width(width)
                    .id(Id::unique(self.name))
                    .margin(theme::field_margin(ui.ctx())),
            )
            .labelled_by(label.id)
        });
        // The window itself may have lost the focus, while the user looks something up.
        if ui.memory(|memory| memory.has_focus(row.inner.id)) {
            self.typed = Some(text);
            return None;
        }
        let is_given_up = ui.input(|input| input.key_pressed(Key::Escape))
            || self.refused.take().as_ref() == Some(&text) && !is_entered(&row.inner);
        (text != value && !is_given_up).then_some(text)
    }
}

pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}
