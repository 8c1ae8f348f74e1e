//! The keys, in two columns where they fit, and on as many pages as the screen needs.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

/// The player's own keys, beside those that it shares with the window.
const OWN_KEYS: [(&str, &str); 13] = [
    ("click, drag", "draw or erase"),
    ("right drag", "pan"),
    ("d", "cursor on or off"),
    ("x", "toggle a cell, or paste"),
    ("v", "start or end a selection"),
    ("Delete", "erase the selection"),
    ("c", "clear"),
    ("u, U", "undo, redo"),
    ("R", "set the rule and grid"),
    ("o", "open"),
    ("s, S", "save, save as"),
    ("q", "quit"),
    ("Ctrl-C", "interrupt"),
];

const KEY_WIDTH: usize = 13;
const ACTION_WIDTH: usize = 24;
const TWO_COLUMN_WIDTH: u16 = 78;
const ONE_COLUMN_WIDTH: u16 = 41;
const BORDERS: u16 = 2;

/// The page that follows one, unless that is the last.
pub fn next_page(page: usize, screen: Rect) -> Option<usize> {
    (page + 1 < pages(screen).len()).then_some(page + 1)
}

pub fn draw(frame: &mut Frame, page: usize) {
    let screen = frame.area();
    let mut pages = pages(screen);
    // The screen may have grown since the page was turned.
    pages.truncate(page + 1);
    let lines = pages.pop().unwrap_or_default();
    let width = if screen.width < TWO_COLUMN_WIDTH { ONE_COLUMN_WIDTH } else { TWO_COLUMN_WIDTH };
    let height = u16::try_from(lines.len()).map_or(screen.height, |lines| lines + BORDERS);
    let area = screen.centered(Constraint::Max(width), Constraint::Max(height));
    let foot = match next_page(page, screen) {
        Some(_) => " Space more  Esc close ",
        None => " any key closes this ",
    };
    let block = Block::bordered().title(" Keys ").title_bottom(foot).padding(Padding::left(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

fn pages(screen: Rect) -> Vec<Vec<Line<'static>>> {
    let entry = |(key, action): (&str, &str)| {
        [format!("{key:KEY_WIDTH$}").bold(), format!("{action:ACTION_WIDTH$}").into()]
    };
    let shared = life_editor::KEYS.into_iter().map(entry);
    let mut own = OWN_KEYS.into_iter().map(entry);
    let lines: Vec<Line> = if screen.width < TWO_COLUMN_WIDTH {
        shared.chain(own).map(Line::from_iter).collect()
    } else {
        shared.map(|left| [left].into_iter().chain(own.next()).flatten().collect()).collect()
    };
    let height = screen.height.saturating_sub(BORDERS).max(1);
    lines.chunks(height.into()).map(<[_]>::to_vec).collect()
}
