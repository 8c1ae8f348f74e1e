//! The help: the rules of the game, the gestures where there is a touch screen, and the keys.

use eframe::egui::{Grid, InputState, Label, RichText, ScrollArea, Ui};

use crate::{Host, theme};

const GESTURES: [(&str, &str); 6] = [
    ("one finger", "use the tool that is lit"),
    ("two fingers", "pan, or pinch to zoom"),
    ("double tap", "select an object"),
    ("drag", "move a selection or a paste"),
    ("Patterns", "open one, or add it with +"),
    ("World", "soups, rules, the timeline"),
];

/// The window's own keys, beside those that it shares with the terminal player.
const OWN_KEYS: [(&str, &str); 19] = [
    ("click, drag", "use the tool"),
    ("Shift+drag", "draw a straight line"),
    ("double click", "select an object"),
    ("right drag", "pan"),
    ("two fingers", "pan and zoom"),
    ("Tab", "go to the fields"),
    ("y", "take a note's offer"),
    ("d, e, s, p", "draw, erase, select, pan"),
    ("l", "grid lines"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Ctrl+X, C, V", "cut, copy, paste"),
    ("Ctrl+Shift+V", "open the clipboard"),
    ("Ctrl+A", "select all"),
    ("Delete", "erase the selection"),
    ("Ctrl+N", "clear"),
    ("Ctrl+O", "open"),
    ("Ctrl+S", "save"),
    ("Ctrl+E", "export a picture"),
    ("Ctrl+Q", "exit"),
];

/// A browser keeps these for itself.
const DESKTOP_KEYS: [&str; 2] = ["Ctrl+N", "Ctrl+Q"];

const RULES: &str = "In the Game of Life a cell with two or three live neighbours lives on, an \
                     empty one with three is born, and all others die. Draw some cells or pick \
                     one of the Patterns, then press Start.";

pub fn show(ui: &mut Ui, host: Host) {
    theme::fit_width(ui, 600.0);
    let is_small = theme::is_small(ui.ctx());
    let height = ui.ctx().content_rect().height() - 160.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        if is_small || ui.input(InputState::has_touch_screen) {
            table(ui, &GESTURES, host);
        }
        ui.label(RULES);
        ui.add_space(6.0);
        let keys = |ui: &mut Ui| {
            table(ui, &life_editor::KEYS, host);
            table(ui, &OWN_KEYS, host);
        };
        if is_small { ui.vertical(keys) } else { ui.horizontal_top(keys) }
    });
}

fn table(ui: &mut Ui, rows: &[(&str, &str)], host: Host) {
    let works = |(key, _): &&(&str, &str)| host == Host::Desktop || !DESKTOP_KEYS.contains(key);
    let is_small = theme::is_small(ui.ctx());
    Grid::new(rows.len()).num_columns(2).spacing([14.0, 4.0]).show(ui, |ui| {
        for &(key, action) in rows.iter().filter(works) {
            ui.label(RichText::new(key).monospace().color(theme::colours(ui.ctx()).alive));
            ui.add(if is_small { Label::new(action).wrap() } else { Label::new(action) });
            ui.end_row();
        }
    });
    ui.add_space(if is_small { 6.0 } else { 20.0 });
}
