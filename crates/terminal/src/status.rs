//! The words under the cells. What matters most comes first, and a narrow terminal leaves out whole
//! items, since half a number would be a wrong number.

use life_editor::{Editor, Question};

use crate::input::Player;

const GAP: &str = "  ";

const HINTS: &str = "Enter run  Space step  + - speed  [ ] zoom  d draw  r random";
const CURSOR_HINTS: &str = "arrows move  x toggle cell  v select  d done";
const SELECTING_HINTS: &str = "arrows select  v done  then i, <, >, r or Delete";
const PASTE_HINTS: &str = "x or click places the paste  < > rotate  Esc drops it";
const OUT_OF_VIEW_HINTS: &str = "out of view: f fits the pattern  F follows it";

pub fn line(editor: &Editor, width: u16) -> String {
    let facts = |generation, population| {
        let following = if editor.is_following() { " following" } else { "" };
        [
            if editor.is_running() { "running" } else { "paused " }.into(),
            format!("{generation} {}", editor.generation_text()),
            format!("{population} {}", editor.population_text()),
            editor.speed().to_string(),
            editor.scale_text() + following,
            editor.world().rule_text(),
        ]
        .join(GAP)
    };
    let mark = if editor.has_unsaved_edits() { "*" } else { "" };
    let wordings = [facts("generation", "population"), facts("gen", "pop")];
    match wordings.iter().find(|facts| facts.len() < width.into()) {
        Some(facts) => format!(" {facts}{GAP}{}{mark}", editor.title()),
        None => whole_items(&wordings[1], width),
    }
}

/// The keys that are of most use now.
pub fn advice(player: &Player, width: u16) -> String {
    let hints = match (player.editor.question(), player.editor.activity()) {
        (Some(Question::Overwrite { .. }), _) => {
            return whole_items("y replace  n another name  Esc cancel", width);
        }
        (Some(_), _) => return whole_items("y save  n discard  Esc cancel", width),
        (_, Some(activity)) => return format!(" q quit  Esc stop  {activity}"),
        _ if player.editor.paste_preview().is_some() => PASTE_HINTS,
        _ if player.is_selecting() => SELECTING_HINTS,
        _ if player.has_cursor => CURSOR_HINTS,
        _ if player.editor.is_out_of_view() => OUT_OF_VIEW_HINTS,
        _ => HINTS,
    };
    whole_items(&format!("q quit  h help  {}{hints}", drawing_state(player.editor)), width)
}

fn drawing_state(editor: &Editor) -> String {
    let state = editor.drawing_state();
    let name: String = editor.style().name(state).chars().filter(char::is_ascii).collect();
    let has_choice = editor.drawing_states().next().is_some();
    if has_choice { format!("n state {}: {name}{GAP}", state.0) } else { String::new() }
}

/// The question that [`advice`] gives the answers to.
pub fn question(editor: &Editor) -> Option<String> {
    match editor.question()? {
        Question::Overwrite { path, .. } => Some(format!("Replace {}?", path.display())),
        Question::Unsaved => {
            Some(format!("Save your edits? {}", editor.save_warning().unwrap_or_default()))
        }
        Question::FileName { .. } => None,
    }
}

/// The items are ASCII, so a byte is a column.
fn whole_items(items: &str, width: u16) -> String {
    let ends = items.match_indices(GAP).map(|(end, _)| end).chain([items.len()]);
    let end = ends.take_while(|&end| end < width.into()).last();
    format!(" {}", &items[..end.unwrap_or(items.len())])
}
