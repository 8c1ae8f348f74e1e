//! The screen: the cells, a status line, a line that talks to the user, and the help.

use life_application::editor::{self, Command, Editor, FileAction, Question, Screen};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use crate::field;
use crate::input::{self, Player, Prompt};

const HINTS: &str = "q quit  h help  Enter run  Space step  + - speed  [ ] zoom  d draw  r random";
const CURSOR_HINTS: &str = "q quit  h help  arrows move  x toggle cell  v select  d done";
const SELECTING_HINTS: &str = "q quit  h help  arrows select  v done  then i, <, >, r or Delete";
const PASTE_HINTS: &str = "q quit  h help  x or click places the paste  < > rotate  Esc drops it";

pub fn draw(frame: &mut Frame, player: &mut Player, has_colour: bool) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, status, last_line] = Layout::vertical(rows).areas(frame.area());
    if cells != player.field {
        player.field = cells;
        let size = field::point_at(cells.width, cells.height);
        player.editor.apply(Command::Resize { size, screen: Screen::Terminal });
    }
    field::draw(player.editor, cells, frame.buffer_mut(), has_colour);
    frame.render_widget(Line::raw(status_line(player.editor)).reversed(), status);
    if let Some(prompt) = player.prompt() {
        draw_prompt(frame, prompt, &player.typed(), last_line);
    } else {
        frame.render_widget(advice(player), last_line);
    }
    draw_message(frame, player.editor, cells, has_colour);
    if player.shows_help {
        draw_help(frame);
    } else if player.has_cursor
        && player.prompt().is_none()
        && let Some(at) = field::cursor(player.editor, cells)
    {
        frame.set_cursor_position(at);
    }
}

/// What matters most comes first, since a narrow terminal cuts the end off.
fn status_line(editor: &Editor) -> String {
    format!(
        " {}  generation {}  population {}  {}  {}{}  {}  {}{}",
        if editor.is_running() { "running" } else { "paused " },
        editor.generation_text(),
        editor.population_text(),
        editor.speed(),
        editor.scale_text(),
        if editor.is_following() { " following" } else { "" },
        editor.world().rule_text(),
        editor.title(),
        if editor.has_unsaved_edits() { "*" } else { "" },
    )
}

fn advice(player: &Player) -> Line<'static> {
    let hints = match (player.editor.question(), player.editor.activity()) {
        (Some(Question::Overwrite { path, .. }), _) => {
            return Line::raw(format!(" Replace {}? y yes  n no", path.display())).bold();
        }
        (Some(_), _) => return Line::raw(" Save your edits? y save  n discard  Esc stay").bold(),
        (_, Some(activity)) => return Line::raw(format!(" q quit  Esc stop  {activity}")),
        _ if player.editor.paste_preview().is_some() => PASTE_HINTS,
        _ if player.is_selecting() => SELECTING_HINTS,
        _ if player.has_cursor => CURSOR_HINTS,
        _ => HINTS,
    };
    Line::raw(format!(" {hints}"))
}

fn draw_prompt(frame: &mut Frame, prompt: Prompt, typed: &str, area: Rect) {
    let label = match prompt {
        Prompt::Generation => " Go to generation: ",
        Prompt::Rule => " Rule, such as B36/S23 or B3/S23:T60,40: ",
        Prompt::File(FileAction::Open) => " Open a file or built-in pattern: ",
        Prompt::File(_) => " Save as: ",
    };
    let line = Line::from(vec![label.bold(), typed.into()]);
    let end = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = end.saturating_sub(area.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position((end - hidden, area.y));
}

/// Over the foot of the cells, so that they do not move.
fn draw_message(frame: &mut Frame, editor: &Editor, cells: Rect, has_colour: bool) {
    let Some(message) = editor.message() else { return };
    let text = format!("{}{}", if message.is_error { "error: " } else { "" }, message.text);
    // Wrapping at words leaves some of each line unused.
    let usable = usize::from(cells.width) * 3 / 4 + 1;
    let rows = |line: &str| match Span::raw(line).width() {
        width if width < cells.width.into() => 1,
        width => width.div_ceil(usable),
    };
    let height = u16::try_from(text.lines().map(rows).sum::<usize>()).unwrap_or(u16::MAX);
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Max(height)]).areas(cells);
    let colour = if message.is_error && has_colour { Color::LightRed } else { Color::Reset };
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false }).style(Style::new().fg(colour));
    frame.render_widget(Clear, area);
    frame.render_widget(paragraph.block(Block::new().padding(Padding::left(1))), area);
}

fn draw_help(frame: &mut Frame) {
    let area = frame.area().centered(Constraint::Max(78), Constraint::Max(19));
    let block = Block::bordered().title(" Keys ").title_bottom(" any key closes this ");
    let block = block.padding(Padding::uniform(1));
    let columns: [_; 2] = Layout::horizontal([Constraint::Fill(1); 2]).areas(block.inner(area));
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    for (keys, column) in [&editor::KEYS[..], &input::KEYS].into_iter().zip(columns) {
        let line = |&(key, action): &(&str, &'static str)| {
            Line::from(vec![format!("{key:13}").bold(), action.into()])
        };
        frame.render_widget(Paragraph::new(keys.iter().map(line).collect::<Vec<_>>()), column);
    }
}
