//! What the editor tells the user.

use life_domain::printable::steers;

use crate::{Command, CommandResult, Editor};

const MAX_CHARACTERS: usize = 2000;

/// A remark or a refusal, which stands until the next command.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Message {
    /// One or more lines, with no other control character.
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
}

/// What [`Command::Accept`] does while a message stands.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offer {
    pub label: String,
    pub command: Command,
}

impl Message {
    pub(crate) fn new(text: &str, is_error: bool) -> Self {
        let text = text.strip_prefix("error: ").unwrap_or(text).trim_end();
        let shown = text.chars().map(|c| if steers(c) && c != '\n' { ' ' } else { c });
        Self { text: shown.take(MAX_CHARACTERS).collect(), is_error, offer: None }
    }
}

impl Editor {
    pub(crate) fn report(&mut self, result: CommandResult) {
        if let Err(text) = result {
            self.message = Some(Message::new(&text, true));
        }
    }

    pub(crate) fn say(&mut self, text: &str) {
        self.message = Some(Message::new(text, false));
    }

    /// Adds to the message that stands, which the user may not have seen yet.
    pub(crate) fn tell(&mut self, text: &str, is_error: bool) {
        self.message = Some(match self.message.take() {
            Some(Message { text: first, is_error: was_error, offer }) => Message {
                offer,
                ..Message::new(&format!("{first}\n{text}"), was_error || is_error)
            },
            None => Message::new(text, is_error),
        });
    }

    pub(crate) fn offer(&mut self, offer: Option<Offer>) {
        if let Some(message) = &mut self.message {
            message.offer = offer;
        }
    }
}
