//! Keys and the mouse, as the editor's commands.

#[cfg(test)]
mod tests;

use life_editor::{Answer, Command, Direction, Editor, FileAction, Point, Question, Tool};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use crate::{field, help};

/// Ctrl-C and Ctrl-Z, which a terminal in raw mode sends as keys.
pub enum Signal {
    Interrupt,
    Suspend,
}

/// What a line of text is being typed for.
#[derive(Clone, Copy)]
pub enum Prompt {
    Generation,
    Rule,
    File(FileAction),
}

/// The editor, and the little state that only a terminal needs.
pub struct Player<'a> {
    pub editor: &'a mut Editor,
    pub screen: Rect,
    /// The part of the screen that shows cells.
    pub field: Rect,
    pub help_page: Option<usize>,
    /// The arrows then move the pointer and not the view.
    pub has_cursor: bool,
    /// None until a key has gone into the prompt.
    typed: Option<String>,
    prompt: Option<Prompt>,
    last_mouse: Point,
}

impl<'a> Player<'a> {
    pub fn new(editor: &'a mut Editor) -> Self {
        Self {
            editor,
            screen: Rect::default(),
            field: Rect::default(),
            help_page: None,
            has_cursor: false,
            typed: None,
            prompt: None,
            last_mouse: Point::default(),
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        match self.editor.question() {
            Some(&Question::FileName { action, .. }) => self.prompt.or(Some(Prompt::File(action))),
            _ => self.prompt,
        }
    }

    /// The text in the prompt, which starts from a name that is to be corrected.
    pub fn typed(&self) -> String {
        match (&self.typed, self.editor.question()) {
            (Some(typed), _) => typed.clone(),
            (_, Some(Question::FileName { tried, .. })) => tried.to_string_lossy().into(),
            _ => String::new(),
        }
    }

    pub fn is_selecting(&self) -> bool {
        self.editor.tool() == Tool::Select
    }

    pub fn handle(&mut self, event: &Event) -> Option<Signal> {
        let is_asking = self.prompt().is_some() || self.editor.question().is_some();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.key(*key),
            Event::Mouse(mouse) if !is_asking && self.help_page.is_none() => self.mouse(*mouse),
            Event::Paste(text) if self.prompt().is_some() => {
                self.typed = Some(self.typed() + text.trim());
            }
            Event::Paste(text) if !is_asking => {
                self.editor.apply(Command::Paste(text.replace("\r\n", "\n").replace('\r', "\n")));
            }
            _ => {}
        }
        None
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Signal> {
        // Windows reports AltGr, which many layouts need for brackets, as Ctrl and Alt.
        if modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL {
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
        } else if self.editor.question().is_some() {
            self.answer(code);
        } else if let Some(page) = self.help_page {
            let turns = matches!(code, KeyCode::Char(' ') | KeyCode::Down | KeyCode::PageDown);
            self.help_page = help::next_page(page, self.screen).filter(|_| turns);
        } else {
            self.editor.apply(Command::Dismiss);
            self.command(code);
        }
        None
    }

    fn command(&mut self, code: KeyCode) {
        let command = match code {
            KeyCode::Enter => Command::ToggleRun,
            KeyCode::Backspace => Command::StepBack,
            KeyCode::Delete => Command::Delete,
            KeyCode::Left => self.arrow(Direction::Left),
            KeyCode::Right => self.arrow(Direction::Right),
            KeyCode::Up => self.arrow(Direction::Up),
            KeyCode::Down => self.arrow(Direction::Down),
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
            'h' | '?' => self.help_page = Some(0),
            'g' => self.prompt = Some(Prompt::Generation),
            'R' => self.prompt = Some(Prompt::Rule),
            'o' => self.prompt = Some(Prompt::File(FileAction::Open)),
            'S' => self.prompt = Some(Prompt::File(FileAction::Save)),
            'd' if self.has_cursor => self.put_cursor_away(),
            'd' => self.show_cursor(),
            'v' if self.is_selecting() => self.lift_pen(),
            'v' => {
                self.show_cursor();
                self.apply([Command::SetTool(Tool::Select), Command::Press]);
            }
            'x' => {
                self.lift_pen();
                self.show_cursor();
                self.apply([Command::Press, Command::Release]);
            }
            'c' => self.editor.apply(Command::Clear),
            'u' => self.editor.apply(Command::Undo),
            'U' => self.editor.apply(Command::Redo),
            's' => self.editor.apply(Command::Save),
            'q' => self.editor.apply(Command::Quit),
            shared => self.apply(Command::typed(shared)),
        }
    }

    fn arrow(&self, direction: Direction) -> Command {
        if self.has_cursor { Command::Nudge(direction) } else { Command::Scroll(direction) }
    }

    fn show_cursor(&mut self) {
        if !self.has_cursor && self.editor.paste_preview().is_none() {
            self.editor.apply(Command::PointAt(Some(self.editor.camera().middle())));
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

    fn type_into(&mut self, prompt: Prompt, code: KeyCode) {
        let mut text = self.typed();
        match code {
            KeyCode::Char(character) => text.push(character),
            KeyCode::Backspace => drop(text.pop()),
            KeyCode::Enter | KeyCode::Esc => {
                (self.prompt, self.typed) = (None, None);
                return self.editor.apply(match prompt {
                    _ if code == KeyCode::Esc || text.is_empty() => Command::Answer(Answer::Cancel),
                    Prompt::Generation => Command::GoTo(text),
                    Prompt::Rule => Command::SetRule(text),
                    Prompt::File(action) => action.command(self.editor.folders().meant(&text)),
                });
            }
            _ => {}
        }
        self.typed = Some(text);
    }

    fn answer(&mut self, code: KeyCode) {
        self.editor.apply(Command::Answer(match code {
            KeyCode::Char('y' | 'Y') => Answer::Yes,
            KeyCode::Char('n' | 'N') => Answer::No,
            KeyCode::Esc => Answer::Cancel,
            _ => return,
        }));
    }

    fn mouse(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let (at, last) = (field::point_at(column, row), self.last_mouse);
        let is_on_field = self.field.contains(Position::new(column, row));
        let point = Command::PointAt(Some(at));
        self.last_mouse = at;
        match kind {
            MouseEventKind::Down(MouseButton::Left) if is_on_field && !self.editor.drag_pans() => {
                self.apply([point, Command::Press]);
            }
            MouseEventKind::Drag(MouseButton::Left) if !self.editor.drag_pans() => {
                self.editor.apply(point);
            }
            MouseEventKind::Drag(_) => {
                self.editor.apply(Command::Pan(Point::new(at.x - last.x, at.y - last.y)));
            }
            MouseEventKind::Up(MouseButton::Left) => self.lift_pen(),
            MouseEventKind::Moved if !self.has_cursor => self.editor.apply(point),
            MouseEventKind::ScrollUp => self.editor.apply(Command::Zoom { by: 1.0, about: at }),
            MouseEventKind::ScrollDown => self.editor.apply(Command::Zoom { by: -1.0, about: at }),
            _ => {}
        }
    }

    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        commands.into_iter().for_each(|command| self.editor.apply(command));
    }
}
