//! Telling a paste from typing, in a terminal that does not mark its pastes. On Windows none does.
//!
//! Characters that arrive together are gathered into a text. They may still be typed ones that a
//! slow line held up, or a script's, so the text is a paste only if it makes no sense as keys.

use std::io;
use std::time::Duration;

use life_editor::Command;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// Shorter than the time in which a held key repeats.
const GAP: Duration = Duration::from_millis(8);

/// A long paste comes in parts, which a network can hold apart for this long.
const GAP_IN_A_PASTE: Duration = Duration::from_millis(250);

const MOST_TYPED_BYTES: usize = 200;

/// Parts of an RLE, a comment or a link.
const MARKS: [&str; 5] = ["!", "$", "x =", "x=", "://"];

/// All that a grid can be drawn in which are also keys.
const GRID_SYMBOLS: &str = ".,-_0oOxXb# \r\n";

/// The keys after which any text may be typed, up to Enter.
const ASKING_KEYS: [char; 8] = ['g', 'G', 'D', 'R', 'o', 'S', 'p', 'e'];

#[derive(Debug, PartialEq)]
pub enum Input {
    Event(Event),
    /// Characters that arrived together.
    Text(String),
}

/// The next input. `read` gives an event if one comes within a time, or else whenever it comes.
pub fn gather(
    mut read: impl FnMut(Option<Duration>) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Input>> {
    let (mut text, mut inputs) = (String::new(), Vec::new());
    loop {
        let mut event = read((!text.is_empty()).then_some(GAP))?;
        if event.is_none() && is_paste(&text, false) {
            event = read(Some(GAP_IN_A_PASTE))?;
        }
        match event {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Some(Event::Key(key)) if let Some(character) = character_of(key) => {
                text.push(character);
            }
            // Such as the mouse, which moves a little as its button pastes.
            Some(other) if !matches!(other, Event::Key(_)) && is_paste(&text, false) => {
                inputs.push(Input::Event(other));
            }
            last => {
                inputs.extend((!text.is_empty()).then_some(Input::Text(text)));
                inputs.extend(last.map(Input::Event));
                return Ok(inputs);
            }
        }
    }
}

/// `is_asked` says that a prompt is open when the text begins.
pub fn is_paste(text: &str, is_asked: bool) -> bool {
    let lines = || text.split(['\r', '\n']);
    let is_grid = || {
        lines().filter(|line| !line.trim().is_empty()).count() > 1
            && text.chars().all(|it| GRID_SYMBOLS.contains(it))
    };
    let is_key = |it: char| it.is_ascii_alphabetic() || it == '?' || Command::typed(it).is_some();
    let is_keys = |line: &str| line.chars().take_while(|it| !ASKING_KEYS.contains(it)).all(is_key);
    text.chars().nth(1).is_some()
        && (text.len() > MOST_TYPED_BYTES
            || MARKS.iter().any(|mark| text.contains(mark))
            || is_grid()
            || !lines().skip(is_asked.into()).all(is_keys))
}

fn character_of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<char> {
    match (code, is_control(modifiers)) {
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, false) => Some('\t'),
        (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Char(character), false) => Some(character),
        _ => None,
    }
}

pub fn key_of(character: char) -> KeyEvent {
    match character {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
        _ => KeyCode::Char(character).into(),
    }
}

/// Windows reports `AltGr`, which many layouts need for brackets, as Ctrl and Alt.
pub fn is_control(modifiers: KeyModifiers) -> bool {
    modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    /// Each text comes that many milliseconds after the last, as Windows reports it.
    fn gathered(parts: &[(u64, &str)]) -> Vec<Input> {
        let mut events = VecDeque::new();
        for &(millis, text) in parts {
            let mut wait = Duration::from_millis(millis);
            for character in text.chars() {
                let key = if character == '←' { KeyCode::Left.into() } else { key_of(character) };
                let press = if character == '⤢' { Event::Resize(9, 9) } else { Event::Key(key) };
                events.push_back((std::mem::take(&mut wait), press));
                let release = KeyEvent { kind: KeyEventKind::Release, ..key };
                events.push_back((Duration::ZERO, Event::Key(release)));
            }
        }
        let mut inputs = Vec::new();
        while !events.is_empty() {
            let read = |patience: Option<Duration>| match (events.front_mut(), patience) {
                (Some((wait, _)), Some(patience)) if *wait > patience => {
                    *wait = wait.saturating_sub(patience);
                    Ok(None)
                }
                _ => Ok(events.pop_front().map(|(_, event)| event)),
            };
            inputs.extend(gather(read).unwrap());
        }
        inputs
    }

    fn text(text: &str) -> Input {
        Input::Text(text.into())
    }

    #[test]
    fn a_held_key_repeats_at_once_and_other_keys_keep_their_place() {
        assert_eq!(gathered(&[(0, " "), (15, " "), (15, " ")]), [" "; 3].map(text));
        let left = Input::Event(Event::Key(KeyCode::Left.into()));
        assert_eq!(gathered(&[(0, "dx←x")]), [text("dx"), left, text("x")]);
    }

    #[test]
    fn a_paste_stays_whole_through_pauses_and_other_events() {
        assert_eq!(
            gathered(&[(0, "x = 3, y = 1, ⤢rule = B3/"), (200, "S23\n\t3o!\r"), (400, "x")]),
            [
                Input::Event(Event::Resize(9, 9)),
                text("x = 3, y = 1, rule = B3/S23\n\t3o!\r"),
                text("x")
            ]
        );
    }

    #[test]
    fn patterns_are_pastes() {
        for pattern in [
            "x = 3, y = 3, rule = B3/S23\r",
            "bo$2bo$3o!",
            "o!",
            "B3/S23\r",
            "xq4_153",
            ".O.\r..O\rOOO",
            "oo\noo\n",
            ".*.",
            "#Life 1.06\r0 1\r",
            "[M2]\r",
            "https://example.org/#g=4",
            "⬛⬜⬛",
            &"o".repeat(300),
        ] {
            assert!(is_paste(pattern, false), "{pattern:?}");
        }
    }

    #[test]
    fn keys_that_come_together_are_still_keys() {
        for keys in
            ["!", "     ", "uuUs", "0+", "xq", "g1e12\rSmy 2.rle\rq", "RB36/S23\r\r", "\r\r"]
        {
            assert!(!is_paste(keys, false), "{keys:?}");
        }
        assert!(!is_paste("12\rf", true) && is_paste("12\rf", false) && is_paste("12\r34", true));
    }
}
