//! Advice in the terms of the command line.

use life_application::text::wording::Wording;
use life_formats::Advice;

pub const FLAGS: Wording = Wording(|advice| {
    Some(match advice {
        Advice::ReadAs(format) => format!("--from {} reads it in that way", format.name()),
        Advice::ReadAsGridOrCoordinates => {
            "say which with --from grid or --from coordinates".into()
        }
        Advice::DetectFormat => "leave out --from".into(),
        Advice::AllowMoreMemory => "raise --max-memory".into(),
        Advice::SetRule => "--rule sets another".into(),
        Advice::DropMarks => "--marks=no leaves the marks out".into(),
        Advice::SetGrid => "--torus or --bounded sets another grid".into(),
        Advice::OpenWithRule(rule) => format!("open the file with --rule {rule}"),
        Advice::WriteAs(format) => format!("use --to {}", format.name()),
        Advice::BrowseCensus => "`life gallery` shows its objects, and --index N picks one".into(),
        Advice::ListPatterns => "`life patterns` lists the built-in names".into(),
    })
});
