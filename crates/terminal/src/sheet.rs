//! Text to read over the cells, on as many pages as the screen needs: the keys, or the comments.

use life_domain::printable::inline;
use life_editor::Connection;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

/// The player's own keys, beside those that it shares with the window.
const OWN_KEYS: [(&str, &str); 22] = [
    ("click, drag", "draw or erase"),
    ("right drag", "pan"),
    ("d", "cursor on or off"),
    ("x", "toggle a cell, or paste"),
    ("v", "start or end a selection"),
    ("A", "select all"),
    ("C, X, V", "copy, cut, paste that"),
    ("p", "add a pattern"),
    ("e", "choose a state"),
    ("y", "take a note's offer"),
    ("Delete", "erase the selection"),
    ("c", "clear"),
    ("u, U", "undo, redo"),
    ("R", "set the rule and grid"),
    ("D", "set the soup's density"),
    ("T", "timeline on or off"),
    ("I", "the pattern's comments"),
    ("o", "open"),
    ("o, paste", "open the clipboard"),
    ("s, S", "save, save as"),
    ("q", "quit"),
    ("Ctrl-C", "interrupt"),
];

const KEY_WIDTH: usize = 13;
const ACTION_WIDTH: usize = 24;
const TWO_COLUMN_WIDTH: u16 = 78;
const ONE_COLUMN_WIDTH: u16 = 41;
const BORDERS: u16 = 2;

#[derive(Clone, Copy)]
pub enum Sheet {
    Keys,
    Comments,
}

/// The page that follows one, unless that is the last.
pub fn next_page(sheet: Sheet, page: usize, editor: &Connection, screen: Rect) -> Option<usize> {
    (page + 1 < pages(sheet, editor, screen).len()).then_some(page + 1)
}

pub fn draw(frame: &mut Frame, sheet: Sheet, page: usize, editor: &Connection) {
    let screen = frame.area();
    let mut pages = pages(sheet, editor, screen);
    // The screen may have grown since the page was turned.
    pages.truncate(page + 1);
    let lines = pages.pop().unwrap_or_default();
    let height = u16::try_from(lines.len()).map_or(screen.height, |lines| lines + BORDERS);
    let area = screen.centered(Constraint::Max(width(screen)), Constraint::Max(height));
    let foot = match next_page(sheet, page, editor, screen) {
        Some(_) => " Space more  Esc close ",
        None => " any key closes this ",
    };
    let title = match sheet {
        Sheet::Keys => " Keys ".into(),
        Sheet::Comments => format!(" {} ", editor.title),
    };
    let block = Block::bordered().title(title).title_bottom(foot).padding(Padding::left(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(block), area);
}

fn width(screen: Rect) -> u16 {
    if screen.width < TWO_COLUMN_WIDTH { ONE_COLUMN_WIDTH } else { TWO_COLUMN_WIDTH }
}

fn pages(sheet: Sheet, editor: &Connection, screen: Rect) -> Vec<Vec<Line<'static>>> {
    let lines = match sheet {
        Sheet::Keys => keys(screen),
        Sheet::Comments => {
            comments(editor, width(screen).min(screen.width).saturating_sub(BORDERS + 1))
        }
    };
    let height = screen.height.saturating_sub(BORDERS).max(1);
    lines.chunks(height.into()).map(<[_]>::to_vec).collect()
}

fn comments(editor: &Connection, width: u16) -> Vec<Line<'static>> {
    let (metadata, rule) = (&editor.metadata, format!("Rule {}", editor.rule_text()));
    let paragraphs = [&rule].into_iter().chain(&metadata.author).chain(&metadata.comments);
    paragraphs.flat_map(|text| wrapped(&inline(text), width.into())).map(Line::from).collect()
}

/// Broken between words, and within a word that is longer than a line.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line, columns) =
        (Vec::new(), String::new(), |text: &str| Span::raw(text).width());
    for word in text.split_inclusive(' ') {
        let pieces = if columns(word) > width {
            word.split_inclusive(|_| true).collect()
        } else {
            vec![word]
        };
        for piece in pieces {
            if columns(&line) + columns(piece.trim_end()) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push_str(piece);
        }
    }
    lines.into_iter().chain([line]).collect()
}

/// In two columns where they fit.
fn keys(screen: Rect) -> Vec<Line<'static>> {
    let entry = |(key, action): (&str, &str)| {
        [format!("{key:KEY_WIDTH$}").bold(), format!("{action:ACTION_WIDTH$}").into()]
    };
    let shared = life_editor::KEYS.into_iter().map(entry);
    let mut own = OWN_KEYS.into_iter().map(entry);
    if screen.width < TWO_COLUMN_WIDTH {
        shared.chain(own).map(Line::from_iter).collect()
    } else {
        shared.map(|left| [left].into_iter().chain(own.next()).flatten().collect()).collect()
    }
}
