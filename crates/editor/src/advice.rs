//! Advice in the terms of the window and the player.

use life_application::text::wording::Wording;
use life_formats::Advice;

pub fn wording(is_on_page: bool) -> Wording {
    if is_on_page { Wording(with_fixed_memory) } else { Wording(clause) }
}

fn with_fixed_memory(advice: &Advice) -> Option<String> {
    match advice {
        Advice::AllowMoreMemory => Some("the desktop program can use more memory".into()),
        _ => clause(advice),
    }
}

fn clause(advice: &Advice) -> Option<String> {
    Some(match advice {
        Advice::AllowMoreMemory => "save, and start again with a higher memory limit".into(),
        Advice::SetRule => {
            "name the rule in the pattern's text, or set it once the pattern is open".into()
        }
        Advice::SetGrid => {
            "name the grid in the pattern's text, or set it once the pattern is open".into()
        }
        Advice::BrowseCensus => "`life gallery` makes one pattern of its objects".into(),
        Advice::OpenWithRule(rule) => format!("set the rule to {rule} when you open it again"),
        // The editor always tells a format from the content or the extension.
        Advice::ReadAs(_)
        | Advice::ReadAsGridOrCoordinates
        | Advice::DetectFormat
        | Advice::DropMarks
        | Advice::ListPatterns
        | Advice::WriteAs(_) => return None,
    })
}
