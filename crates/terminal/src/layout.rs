//! The screen: the cells, a status line, a line that talks to the user, and what covers them.

use life_editor::{Command, Connection, ScreenKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};

use crate::input::Player;
use crate::input::prompt::Prompt;
use crate::{field, sheet, status, timeline};

pub fn draw(frame: &mut Frame, player: &mut Player, has_colour: bool) {
    player.take_refusal();
    let run_height = if player.has_timeline { timeline::HEIGHT } else { 0 };
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(run_height),
        Constraint::Length(1),
        Constraint::Length(1),
    ];
    let [cells, run, status_line, last_line] = Layout::vertical(rows).areas(frame.area());
    (player.screen, player.timeline) = (frame.area(), run);
    if cells != player.field {
        player.field = cells;
        let size = field::point_at(cells.width, cells.height);
        player.editor.apply(Command::Resize { size, screen: ScreenKind::Terminal });
    }
    player.editor.refresh();
    field::draw(&player.editor, cells, frame.buffer_mut(), has_colour);
    timeline::draw(frame, &player.editor, run);
    let status = status::line(&player.editor, status_line.width);
    frame.render_widget(Line::raw(status).reversed(), status_line);
    if let Some(prompt) = player.prompt() {
        draw_prompt(frame, prompt, &player.typed(), last_line);
    } else {
        frame.render_widget(Line::raw(status::advice(player, last_line.width)), last_line);
    }
    if let Some((text, style)) = notice(&player.editor, has_colour) {
        draw_notice(frame, text, style, cells);
    }
    if let Some((sheet, page)) = player.sheet {
        sheet::draw(frame, sheet, page, &player.editor);
    } else if let Some(picker) = &player.picker {
        picker.draw(frame, &player.editor, has_colour);
    } else if player.has_cursor
        && player.prompt().is_none()
        && let Some(at) = field::cursor(&player.editor, cells)
    {
        frame.set_cursor_position(at);
    }
}

fn draw_prompt(frame: &mut Frame, prompt: Prompt, typed: &str, area: Rect) {
    let line = Line::from(vec![prompt.label().bold(), typed.into()]);
    let end = u16::try_from(line.width()).unwrap_or(u16::MAX);
    let hidden = end.saturating_sub(area.width.saturating_sub(1));
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position((end - hidden, area.y));
}

/// The editor's question, or else its message, or else what it has worked out unasked.
fn notice(editor: &Connection, has_colour: bool) -> Option<(String, Style)> {
    if let Some(question) = status::question(editor) {
        return Some((question, Style::new().bold()));
    }
    let Some(message) = editor.message.as_ref() else {
        return status::preview(editor).map(|text| (text, Style::new()));
    };
    let offer =
        message.offer.as_ref().map(|offer| format!("\ny: {}", offer.label)).unwrap_or_default();
    let text = format!("{}{}{offer}", if message.is_error { "error: " } else { "" }, message.text);
    // A note about held cells must not hide where they lead.
    let preview = status::preview(editor).filter(|_| editor.held.is_some() && !message.is_error);
    let text = preview.into_iter().fold(text, |text, preview| format!("{text}\n{preview}"));
    let colour = if message.is_error && has_colour { Color::LightRed } else { Color::Reset };
    Some((text, Style::new().fg(colour)))
}

/// Over the foot of the cells, so that they do not move.
fn draw_notice(frame: &mut Frame, text: String, style: Style, cells: Rect) {
    // Wrapping at words leaves some of each line unused.
    let usable = usize::from(cells.width) * 3 / 4 + 1;
    let rows = |line: &str| match Span::raw(line).width() {
        width if width < cells.width.into() => 1,
        width => width.div_ceil(usable),
    };
    let height = u16::try_from(text.lines().map(rows).sum::<usize>()).unwrap_or(u16::MAX);
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Max(height)]).areas(cells);
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false }).style(style);
    frame.render_widget(Clear, area);
    frame.render_widget(paragraph.block(Block::new().padding(Padding::left(1))), area);
}
