//! Keys and the mouse, as the editor's commands.

mod mouse;
pub mod prompt;
#[cfg(test)]
mod tests;

use life_editor::{Answer, Command, Connection, Direction, Editor, FileAction, Tool};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Rect;

use crate::picker::{Choice, Picker};
use crate::sheet::{self, Sheet};
use crate::typing::{Input, is_control, is_paste, key_of};
use mouse::Mouse;
use prompt::Prompt;

/// Ctrl-C and Ctrl-Z, which a terminal in raw mode sends as keys.
pub enum Signal {
    Interrupt,
    Suspend,
}

/// The editor, and the little state that only a terminal needs.
pub struct Player<'a> {
    pub editor: Connection<'a>,
    pub screen: Rect,
    /// The part of the screen that shows cells.
    pub field: Rect,
    pub timeline: Rect,
    pub has_timeline: bool,
    /// With its page.
    pub sheet: Option<(Sheet, usize)>,
    pub picker: Option<Picker>,
    /// A terminal can be given text for the clipboard, but seldom asked for it.
    pub last_copied: Option<String>,
    /// The arrows then move the pointer and not the view.
    pub has_cursor: bool,
    /// None until a key has gone into the prompt.
    typed: Option<String>,
    prompt: Option<Prompt>,
    mouse: Mouse,
}

impl<'a> Player<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        Self {
            editor: Connection::new(editor),
            screen: Rect::default(),
            field: Rect::default(),
            timeline: Rect::default(),
            has_timeline: false,
            sheet: None,
            picker: None,
            last_copied: None,
            has_cursor: false,
            typed: None,
            prompt: None,
            mouse: Mouse::default(),
        }
    }

    pub fn is_selecting(&self) -> bool {
        self.editor.tool == Tool::Select
    }

    pub fn take(&mut self, input: Input) -> Option<Signal> {
        self.catch_up();
        match input {
            Input::Event(event) => self.handle(&event),
            Input::Text(text)
                if is_paste(&text, self.prompt().is_some() || self.picker.is_some()) =>
            {
                self.handle(&Event::Paste(text))
            }
            Input::Text(keys) => keys.chars().find_map(|key| self.handle(&Event::Key(key_of(key)))),
        }
    }

    fn catch_up(&mut self) {
        if self.editor.is_behind() {
            self.editor.refresh();
        }
        self.take_refusal();
    }

    fn handle(&mut self, event: &Event) -> Option<Signal> {
        self.catch_up();
        let is_asking =
            self.prompt().is_some() || self.editor.question.is_some() || self.picker.is_some();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.key(*key),
            Event::Mouse(mouse) if !is_asking && self.sheet.is_none() => self.mouse(*mouse),
            Event::Paste(text) => {
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                match self.prompt() {
                    Some(prompt) => self.paste_into(prompt, &text),
                    None => self.apply((!is_asking).then_some(Command::Paste(text))),
                }
            }
            _ => {}
        }
        None
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Signal> {
        if is_control(modifiers) {
            match code {
                KeyCode::Char('c') => return Some(Signal::Interrupt),
                KeyCode::Char('z') => return Some(Signal::Suspend),
                // Some terminals send this for the Backspace key.
                KeyCode::Char('h') => return self.key(KeyCode::Backspace.into()),
                KeyCode::Char('u') if self.prompt().is_some() => self.typed = Some(String::new()),
                _ => {}
            }
        } else if let Some(prompt) = self.prompt() {
            self.type_into(prompt, code);
        } else if self.editor.question.is_some() {
            self.answer(code);
        } else if let Some(picker) = self.picker.take() {
            self.picker = picker.take(code, &mut self.editor);
        } else if let Some((sheet, page)) = self.sheet {
            let turns = matches!(code, KeyCode::Char(' ') | KeyCode::Down | KeyCode::PageDown);
            let next = sheet::next_page(sheet, page, &self.editor, self.screen).filter(|_| turns);
            self.sheet = next.map(|page| (sheet, page));
        } else {
            if self.editor.message.as_ref().is_some_and(|message| message.offer.is_none()) {
                self.editor.apply(Command::Dismiss);
            }
            self.command(code, modifiers.contains(KeyModifiers::SHIFT));
        }
        None
    }

    fn command(&mut self, code: KeyCode, is_shifted: bool) {
        let arrow = match (is_shifted, self.has_cursor) {
            (true, _) => Command::Move,
            (_, true) => Command::Nudge,
            _ => Command::Scroll,
        };
        let command = match code {
            KeyCode::Enter => Command::ToggleRun,
            KeyCode::Backspace => Command::StepBack,
            KeyCode::Delete => Command::Delete,
            KeyCode::Left => arrow(Direction::Left),
            KeyCode::Right => arrow(Direction::Right),
            KeyCode::Up => arrow(Direction::Up),
            KeyCode::Down => arrow(Direction::Down),
            KeyCode::Esc => {
                self.put_cursor_away();
                Command::Cancel
            }
            KeyCode::Char(key) => return self.character(key),
            _ => return,
        };
        self.editor.apply(command);
    }

    fn character(&mut self, key: char) {
        match key {
            'h' | '?' => self.sheet = Some((Sheet::Keys, 0)),
            'I' => self.sheet = Some((Sheet::Comments, 0)),
            'T' => self.has_timeline ^= true,
            'p' => {
                self.editor.apply(Command::LoadPalette);
                self.picker = Some(Picker::new(Choice::Pattern));
            }
            'e' if !self.editor.states.is_empty() => {
                self.picker = Some(Picker::new(Choice::State));
            }
            'G' => self.prompt = Some(Prompt::StepSize),
            'D' => self.prompt = Some(Prompt::Density),
            'g' => self.prompt = Some(Prompt::Generation),
            'R' => self.prompt = Some(Prompt::Rule),
            'o' => self.prompt = Some(Prompt::File(FileAction::Open)),
            'S' => self.prompt = Some(Prompt::File(FileAction::Save)),
            'd' if self.has_cursor => self.put_cursor_away(),
            'd' => self.show_cursor(),
            'v' if self.is_selecting() => self.lift_pen(),
            'v' => {
                self.show_cursor();
                self.apply([Command::Deselect, Command::SetTool(Tool::Select), Command::Press]);
            }
            'x' => {
                self.lift_pen();
                self.show_cursor();
                self.apply([Command::Press, Command::Release]);
            }
            'A' => self.editor.apply(Command::SelectAll),
            'C' => self.editor.apply(Command::Copy),
            'X' => self.editor.apply(Command::Cut),
            'V' => self.apply(self.last_copied.clone().map(Command::Paste)),
            'c' => self.editor.apply(Command::Clear),
            'u' => self.editor.apply(Command::Undo),
            'U' => self.editor.apply(Command::Redo),
            's' => self.editor.apply(Command::Save),
            'q' => self.editor.apply(Command::Quit),
            shared => self.apply(Command::typed(shared)),
        }
    }

    fn show_cursor(&mut self) {
        if !self.has_cursor && self.editor.held.is_none() {
            self.editor.apply(Command::PointAt(Some(self.editor.camera.middle())));
        }
        self.has_cursor = true;
    }

    fn put_cursor_away(&mut self) {
        self.lift_pen();
        self.has_cursor = false;
    }

    fn lift_pen(&mut self) {
        self.editor.apply(Command::Release);
        if self.is_selecting() {
            self.editor.apply(Command::SetTool(Tool::Draw));
        }
    }

    fn answer(&mut self, code: KeyCode) {
        self.editor.apply(Command::Answer(match code {
            KeyCode::Char('y' | 'Y') => Answer::Yes,
            KeyCode::Char('n' | 'N') => Answer::No,
            KeyCode::Esc => Answer::Cancel,
            _ => return,
        }));
    }

    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.editor.apply(command));
    }
}
