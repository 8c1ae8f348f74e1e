//! The line of text that is typed at the foot of the screen.

use life_editor::{Answer, Command, FileAction, Question, RULES};
use ratatui::crossterm::event::KeyCode;

use super::Player;

/// What the text is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    Generation,
    StepSize,
    Density,
    Rule,
    File(FileAction),
}

impl Prompt {
    pub fn label(self) -> &'static str {
        match self {
            Self::Generation => " Go to generation: ",
            Self::StepSize => " Generations in a step: ",
            Self::Density => " Density of a soup, in percent: ",
            Self::Rule => " Rule, such as B36/S23 or B3/S23:T60,40 (Up for more): ",
            Self::File(FileAction::Open) => " Open a name, a paste, or with Up a recent file: ",
            Self::File(_) => " Save as: ",
        }
    }
}

impl Player<'_> {
    pub fn prompt(&self) -> Option<Prompt> {
        match self.editor.question.as_ref() {
            Some(&Question::FileName { action, .. }) => self.prompt.or(Some(Prompt::File(action))),
            _ => self.prompt,
        }
    }

    /// The text in the prompt, which starts from a name that is to be corrected.
    pub fn typed(&self) -> String {
        match (&self.typed, &self.editor.question) {
            (Some(typed), _) => typed.clone(),
            (_, Some(Question::FileName { tried, .. })) => tried.to_string_lossy().into(),
            _ => String::new(),
        }
    }

    /// Opens the prompt again on text that the editor would not take.
    pub fn take_refusal(&mut self) {
        let (prompt, text) = match self.editor.take_refused() {
            Some(Command::GoTo(text)) => (Prompt::Generation, text),
            Some(Command::SetStepSize(text)) => (Prompt::StepSize, text),
            Some(Command::SetDensity(text)) => (Prompt::Density, text),
            Some(Command::SetRule(text)) => (Prompt::Rule, text),
            _ => return,
        };
        (self.prompt, self.typed) = (Some(prompt), Some(text));
    }

    /// No file's name has several lines, or ends as an RLE does.
    pub(super) fn paste_into(&mut self, prompt: Prompt, text: &str) {
        let is_pattern = text.trim().contains('\n') || text.trim().ends_with('!');
        if prompt == Prompt::File(FileAction::Open) && is_pattern {
            (self.prompt, self.typed) = (None, None);
            self.editor.apply(Command::open_pasted(text));
        } else {
            self.typed = Some(self.typed() + text.trim());
        }
    }

    /// What Up goes through.
    fn choices(&self, prompt: Prompt) -> Vec<String> {
        let recent = self.editor.settings.recent_files.iter().map(|it| it.to_string_lossy().into());
        match prompt {
            Prompt::File(FileAction::Open) => recent.collect(),
            Prompt::Rule => RULES.map(|(name, _)| name.into()).into(),
            _ => Vec::new(),
        }
    }

    pub(super) fn type_into(&mut self, prompt: Prompt, code: KeyCode) {
        let mut text = self.typed();
        match code {
            KeyCode::Char(character) => text.push(character),
            KeyCode::Backspace => drop(text.pop()),
            KeyCode::Up => {
                let choices = self.choices(prompt);
                let next = choices.iter().skip_while(|choice| **choice != text).nth(1);
                text = next.or(choices.first()).cloned().unwrap_or(text);
            }
            KeyCode::Enter | KeyCode::Esc => {
                (self.prompt, self.typed) = (None, None);
                return self.editor.apply(match prompt {
                    _ if code == KeyCode::Esc || text.is_empty() => Command::Answer(Answer::Cancel),
                    Prompt::Generation => Command::GoTo(text),
                    Prompt::StepSize => Command::SetStepSize(text),
                    Prompt::Density => Command::SetDensity(text),
                    Prompt::Rule => Command::SetRule(text),
                    Prompt::File(action) => Command::NameFile(action, text),
                });
            }
            _ => {}
        }
        self.typed = Some(text);
    }
}
