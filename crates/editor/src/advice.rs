//! Advice in the terms of the window and the player.

use life_application::text::wording::Wording;
use life_formats::Advice;

pub const WORDING: Wording = Wording(|advice| {
    Some(match advice {
        Advice::AllowMoreMemory => "save, and start again with a higher memory limit".into(),
        Advice::SetRule => {
            "name the rule in the pattern's text, or set it once the pattern is open".into()
        }
        Advice::SetGrid => {
            "name the grid in the pattern's text, or set it once the pattern is open".into()
        }
        Advice::OpenWithRule(rule) => format!("set the rule to {rule} when you open it again"),
        // The editor always tells a format from the content or the extension.
        Advice::ReadAs(_)
        | Advice::ReadAsGridOrCoordinates
        | Advice::DetectFormat
        | Advice::KeepMarks
        | Advice::WriteAs(_) => return None,
    })
});
