//! A list to search and choose from: the patterns to add, or the states to draw in.

use life_domain::Cell;
use life_domain::printable::inline;
use life_editor::{Command, Connection};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, List, ListState, Padding};

#[derive(Clone, Copy)]
pub enum Choice {
    Pattern,
    State,
}

pub struct Picker {
    choice: Choice,
    query: String,
    row: usize,
}

impl Picker {
    pub fn new(choice: Choice) -> Self {
        Self { choice, query: String::new(), row: 0 }
    }

    /// Returns itself while it stays open.
    pub fn take(mut self, code: KeyCode, editor: &mut Connection) -> Option<Self> {
        match code {
            KeyCode::Char(character) => {
                self.query.push(character);
                self.row = 0;
            }
            KeyCode::Backspace => {
                self.query.pop();
                self.row = 0;
            }
            KeyCode::Up => self.row = self.row.saturating_sub(1),
            KeyCode::Down if self.row + 1 < self.rows(editor, false).len() => self.row += 1,
            KeyCode::Enter => {
                let Some((_, command)) = self.rows(editor, false).into_iter().nth(self.row) else {
                    return Some(self);
                };
                editor.apply(command);
                return None;
            }
            KeyCode::Esc => return None,
            _ => {}
        }
        Some(self)
    }

    pub fn draw(&self, frame: &mut Frame, editor: &Connection, has_colour: bool) {
        let title = match self.choice {
            Choice::Pattern => "Add a pattern",
            Choice::State => "Draw in a state",
        };
        let block = Block::bordered().title(format!(" {title}: {}_ ", self.query));
        let block = block.title_bottom(" type to search  Enter chooses  Esc closes ");
        let rows = self.rows(editor, has_colour).into_iter().map(|(line, _)| line);
        let is_pattern = matches!(self.choice, Choice::Pattern);
        let rows = rows.chain(
            editor.palette.nothing_found(&self.query).filter(|_| is_pattern).map(Line::from),
        );
        let list =
            List::new(rows).block(block.padding(Padding::horizontal(1))).highlight_symbol("> ");
        let area = frame.area().centered(Constraint::Max(78), Constraint::Max(18));
        frame.render_widget(Clear, area);
        frame.render_stateful_widget(
            list,
            area,
            &mut ListState::default().with_selected(Some(self.row)),
        );
    }

    fn rows(&self, editor: &Connection, has_colour: bool) -> Vec<(Line<'static>, Command)> {
        if let Choice::Pattern = self.choice {
            let found = editor.palette.search(&self.query).into_iter();
            return found
                .map(|it| {
                    (
                        Line::from(vec![
                            format!("{:21} ", it.name).bold(),
                            it.description.clone().into(),
                        ]),
                        it.stamp(),
                    )
                })
                .collect();
        }
        let (style, query) = (&editor.style, self.query.to_lowercase());
        let row = |state: Cell| {
            let name = format!(" {} {}", state.0, inline(style.name(state)));
            let colour = style.colours.get(&state).filter(|_| has_colour);
            let ink = colour.map_or(Style::new(), |&[red, green, blue]| {
                Style::new().fg(Color::Rgb(red, green, blue))
            });
            name.to_lowercase().contains(&query).then(|| {
                (Line::from(vec![Span::styled("██", ink), name.into()]), Command::SetState(state))
            })
        };
        editor.states.iter().copied().filter_map(row).collect()
    }
}
