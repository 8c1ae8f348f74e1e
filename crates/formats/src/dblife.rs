//! David Bell's `.l` files: `!` comments, a line that moves the cursor to the top-left cell, such as
//! `2k9h@!`, and rows of `.` and `O` in which a count repeats the next cell.

use lazy_regex::{regex, regex_is_match};
use life_domain::{Coordinates, Pattern};

use crate::comments;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::number::within_reach;

fn is_cursor_line(line: &str) -> bool {
    regex_is_match!(r"^(\d*[hjkl])*@!?\s*$", line)
}

/// Without a cursor line, the program's own first comment tells it from a grid with numbered rows.
pub fn is_dblife(text: &str) -> bool {
    let text = text.trim_start();
    let first_row = text.lines().find(|line| !line.starts_with('!') && !line.trim().is_empty());
    first_row.is_some_and(is_cursor_line) || regex_is_match!(r#"^! ".*" \(cells \d"#, text)
}

pub fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "dblife".into();
    let (mut builder, mut start) = (findings.builder(), Coordinates::default());
    let mut has_rows = false;
    for line in text.trim().lines().map(str::trim_end) {
        if let Some(comment) = line.strip_prefix('!') {
            comments::read_labelled(&mut findings.metadata, comment);
            continue;
        }
        let (moves_cursor, mut at) = (!has_rows && is_cursor_line(line), start);
        for run in regex!(r"(\d*)(\D)|\d+").captures_iter(line) {
            let whole = run.get(0).map_or(line, |it| it.as_str());
            let count = run.get(1).map(|it| it.as_str()).filter(|it| !it.is_empty());
            let count = within_reach(count.map_or(Some(1), |it| it.parse().ok()));
            let count = count.map_err(|fault| fault.at(whole))?;
            let (dx, dy) = match (run.get(2).map(|it| it.as_str()), moves_cursor) {
                (Some("O" | "o" | "*"), false) => {
                    builder.add_run(at, count);
                    (1, 0)
                }
                (Some("."), false) | (Some("l"), true) => (1, 0),
                (Some("h"), true) => (-1, 0),
                (Some("k"), true) => (0, -1),
                (Some("j"), true) => (0, 1),
                (_, true) => (0, 0),
                _ => {
                    let problem = format!("`{}` is not a run of cells", clipped(whole));
                    return Err(
                        Fault::new(problem, "Write `.` for dead, and `O` for alive.").at(whole)
                    );
                }
            };
            at = at + Coordinates::new(dx * count.cast_signed(), dy * count.cast_signed());
            within_reach(Some(at.x.unsigned_abs().max(at.y.unsigned_abs())))?;
        }
        has_rows |= !moves_cursor && !line.is_empty();
        start = if moves_cursor { at } else { start + Coordinates::new(0, has_rows.into()) };
    }
    if !has_rows {
        return Err(Fault::new("there are comments but no cells", "Copy the whole pattern."));
    }
    Ok(builder.finish()?)
}
