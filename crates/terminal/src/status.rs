//! The words under the cells. What matters most comes first, and a narrow terminal leaves out whole
//! items, since half a number would be a wrong number.

use life_domain::brief;
use life_editor::{Frame, Question};
use ratatui::text::Span;

use crate::input::Player;

const GAP: &str = "  ";

/// Characters of the title that the status keeps where not all fits.
const SHORT_TITLE: usize = 20;

const HINTS: &str = "Enter run  Space step  + - speed  [ ] zoom  d draw  p patterns  r random";
const SELECTION_HINTS: &str = "Shift+arrows move  C copy  < > rotate  Esc deselect  a advance";
const CURSOR_HINTS: &str = "arrows move  x toggle cell  v select  d done";
const SELECTING_HINTS: &str = "arrows select  v done  then C, i, <, >, r or Delete";
const PASTE_HINTS: &str =
    "x places the paste  Shift+arrows move  < > rotate  Esc cancel  a advance  k mode";
const OUT_OF_VIEW_HINTS: &str = "out of view: f fits the pattern  F follows it";

pub fn line(editor: &Frame, width: u16) -> String {
    let items = |generation, population, title: String| {
        let following = if editor.is_following { " following" } else { "" };
        [
            if editor.is_running { "running" } else { "paused " }.into(),
            format!("{generation} {}", brief(&editor.generation)),
            format!("{population} {}", brief(&editor.population)),
            editor.speed_text(),
            editor.camera.scale_text() + following,
            editor.rule_text(),
            title + if editor.has_unsaved_edits { "*" } else { "" },
        ]
    };
    let joined = |items: &[String]| {
        let kept: Vec<_> = items.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
        format!(" {}", kept.join(GAP))
    };
    let fits = |items: &[String]| Span::raw(joined(items)).width() <= width.into();
    let in_full = items("generation", "population", editor.title.clone());
    if fits(&in_full) {
        return joined(&in_full);
    }
    let (short, mut kept) =
        (items("gen", "pop", shortened(&editor.title)), <[String; 7]>::default());
    // By importance. Nothing is worth the room of a counter that has none.
    for index in [0, 1, 2, 3, 6, 5, 4] {
        kept[index].clone_from(&short[index]);
        if !fits(&kept) {
            kept[index].clear();
            if index < 3 {
                break;
            }
        }
    }
    joined(&kept)
}

fn shortened(title: &str) -> String {
    title
        .char_indices()
        .nth(SHORT_TITLE)
        .map_or(title.into(), |(end, _)| format!("{}…", &title[..end]))
}

/// Where held cells lead, or else what the pointer is on.
pub fn preview(editor: &Frame) -> Option<String> {
    let Some(held) = &editor.held else {
        return editor.object.as_ref().map(|object| object.description.clone());
    };
    let mode = editor.settings.paste_mode.name();
    Some(match (editor.settings.lookahead, held.remains.as_deref()) {
        (0, _) => format!("Paste as {mode}"),
        (ahead, remains) => {
            format!("Paste as {mode}, ghost at +{ahead}. Leaves: {}", remains.unwrap_or("…"))
        }
    })
}

/// The keys that are of most use now.
pub fn advice(player: &Player, width: u16) -> String {
    let hints = match (player.editor.question.as_ref(), player.editor.activity.as_ref()) {
        (Some(Question::Overwrite { .. }), _) => {
            return whole_items("y replace  n another name  Esc cancel", width);
        }
        (Some(_), _) => return whole_items("y save  n discard  Esc cancel", width),
        (_, Some(activity)) => return format!(" q quit  Esc stop  {activity}"),
        _ if player.editor.held.is_some() => PASTE_HINTS,
        _ if player.is_selecting() => SELECTING_HINTS,
        _ if player.editor.selection.is_some() => SELECTION_HINTS,
        _ if player.has_cursor => CURSOR_HINTS,
        _ if player.editor.is_out_of_view => OUT_OF_VIEW_HINTS,
        _ => HINTS,
    };
    whole_items(&format!("q quit  h help  {}{hints}", drawing_state(&player.editor)), width)
}

fn drawing_state(editor: &Frame) -> String {
    let state = editor.drawing_state;
    let name: String = editor.style.name(state).chars().filter(char::is_ascii).collect();
    let has_choice = !editor.states.is_empty();
    if has_choice { format!("n state {}: {name}{GAP}", state.0) } else { String::new() }
}

/// The question that [`advice`] gives the answers to.
pub fn question(editor: &Frame) -> Option<String> {
    match editor.question.as_ref()? {
        Question::Overwrite { path, .. } => Some(format!("Replace {}?", path.display())),
        Question::Unsaved => {
            Some(format!("Save your edits? {}", editor.save_warning.as_deref().unwrap_or_default()))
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
