//! The keyboard, as the editor's commands.

use eframe::egui::text_selection::LabelSelectionState;
use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers};
use life_editor::{Command, Direction, FileAction, Preference, Tool};

use crate::dialogs::Dialog;
use crate::{Host, Window};

impl Window<'_> {
    /// Uses up the events that it takes, so that `g` is not typed into the field that it opens.
    pub(crate) fn take_keys(&mut self, context: &Context) {
        let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
        let was_typing = self.was_typing;
        let is_typing = || was_typing || context.egui_wants_keyboard_input();
        let has_selected_text = context.plugin::<LabelSelectionState>().lock().has_selection();
        events.retain(|event| {
            match event {
                // What is typed ahead belongs to the dialog or the field that has just opened.
                _ if self.dialog.is_some() => return true,
                _ if is_typing() && !is_about_files(event) => return true,
                Event::Copy if has_selected_text => return true,
                Event::Text(text) => text.chars().for_each(|key| self.character(key, context)),
                Event::Key { key, pressed: true, modifiers, .. } => {
                    self.key(*key, *modifiers, context);
                }
                Event::Copy => self.editor.apply(Command::Copy),
                Event::Cut => self.editor.apply(Command::Cut),
                Event::Paste(text) => self.paste(text),
                _ => return true,
            }
            false
        });
        context.input_mut(|input| input.events = events);
    }

    fn character(&mut self, key: char, context: &Context) {
        let has_lines = self.editor.settings.grid_lines;
        self.sidebar.is_open |= matches!(key, 'g' | 'G');
        match key {
            'g' => self.sidebar.generation.focus(context),
            'G' => self.sidebar.step_size.focus(context),
            'h' | '?' => self.dialog = Some(Dialog::Help),
            'l' => self.editor.apply(Command::Prefer(Preference::GridLines(!has_lines))),
            'd' => self.editor.apply(Command::SetTool(Tool::Draw)),
            'e' => self.editor.apply(Command::SetTool(Tool::Erase)),
            's' => self.editor.apply(Command::SetTool(Tool::Select)),
            'p' => self.editor.apply(Command::SetTool(Tool::Pan)),
            shared => Command::typed(shared).into_iter().for_each(|it| self.editor.apply(it)),
        }
    }

    fn key(&mut self, key: Key, modifiers: Modifiers, context: &Context) {
        let arrow = if modifiers.shift { Command::Move } else { Command::Scroll };
        let command = match (key, modifiers.command && !modifiers.alt) {
            (Key::Enter, _) => Command::ToggleRun,
            (Key::Backspace, _) => Command::StepBack,
            (Key::Delete, _) => Command::Delete,
            (Key::Escape, _) => Command::Cancel,
            (Key::ArrowLeft, _) => arrow(Direction::Left),
            (Key::ArrowRight, _) => arrow(Direction::Right),
            (Key::ArrowUp, _) => arrow(Direction::Up),
            (Key::ArrowDown, _) => arrow(Direction::Down),
            (Key::Tab, _) if context.memory(|memory| memory.focused().is_none()) => {
                context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                return self.character('g', context);
            }
            (Key::V, true) if modifiers.shift => return self.open_clipboard(context),
            (Key::Z, true) if !modifiers.shift => Command::Undo,
            (Key::Y | Key::Z, true) => Command::Redo,
            (Key::A, true) => Command::SelectAll,
            (Key::N, true) => Command::Clear,
            (Key::Q, true) if self.host == Host::Desktop => Command::Quit,
            (Key::S, true) if !modifiers.shift => Command::Save,
            (Key::S, true) => return self.ask_for_file(FileAction::Save),
            (Key::O, true) => return self.ask_for_file(FileAction::Open),
            (Key::E, true) => return self.ask_for_file(FileAction::Export),
            _ => return,
        };
        self.editor.apply(command);
    }
}

/// These shortcuts mean nothing to a text field, so they work inside one too.
fn is_about_files(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::S | Key::O | Key::Q, modifiers, .. } if modifiers.command)
}
