//! Run-length encoding: comments, a header such as `x = 3, y = 3`, and a body such as
//! `bo$2bo$3o!`.

mod body;
mod header;
mod wrapping;
mod writer;

use life_domain::topology::Axis;
use life_domain::{Bounds, Pattern, Position, Topology};
use num_bigint::{BigInt, BigUint};

pub use header::{is_bare_header, is_header};
pub use wrapping::{join_header, may_start_header};
pub use writer::write;

use crate::draft::Draft;
use crate::error::Fault;
use crate::reading::{skip_line, skip_rest};
use crate::rule_text;
use crate::text::{Text, markup, offset_in};
use body::Body;
use header::{Header, Preamble};

/// Reads on from the header, which is the last line passed.
pub fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.how = "RLE".into();
    let above = text.passed().trim_end();
    let (above, line) = above.rsplit_once('\n').unwrap_or(("", above));
    let header = Header::find(line).ok_or_else(|| header::damaged(line))?;
    let corner = Preamble::read(above, header.rule, draft)?;
    let (width, height) = header.size()?;
    let corner = corner.unwrap_or_else(|| default_corner(draft.topology, &width, &height));
    let has_area = width > BigUint::ZERO && height > BigUint::ZERO;
    let stated_width = (height > 1u8.into()).then(|| width.clone());
    draft.frame = has_area.then(|| Bounds::new(corner.clone(), width, height));

    let mut body = Body::new(draft.builder(), header.margin);
    body.read_line(header.body, draft)?;
    text.stream();
    while !body.has_ended()
        && let Some(line) = text.next_line()?
    {
        body.read_line(line, draft)?;
    }
    if has_area && !body.has_begun() {
        return Err(Fault::new("the header has no cells after it", "Copy the whole pattern."));
    }
    if has_area && stated_width.is_some_and(|width| body.is_one_open_row_beyond(&width)) {
        let advice = "End each row with `$`, or remove the header if the lines are a grid.";
        return Err(Fault::new(
            "the header promises several rows, but the cells have no `$`",
            advice,
        ));
    }
    let pattern = body.finish(draft)?;
    skip_rest(text, draft)?;
    Ok(pattern.translated(&corner))
}

/// Reads a body that has no header, alone or among prose.
pub fn read_headerless(text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.how = "RLE without a header".into();
    let start = start_of_body(text).unwrap_or(text);
    let (above, rest) = text.split_at(offset_in(text, start));
    for line in above.lines().map(markup::unquoted).filter(|line| !line.starts_with('#')) {
        if rule_text::statement(line).is_some() {
            continue;
        }
        if header::is_attempt(line) {
            return Err(header::damaged(line));
        }
        if resembles_body(line) {
            let advice = "Correct it, or put a header such as `x = 0, y = 0` above the cells.";
            return Err(Fault::new("this may be a damaged part of the RLE", advice).at(line));
        }
    }
    let corner = Preamble::read(above, None, draft)?;
    let corner =
        corner.unwrap_or_else(|| default_corner(draft.topology, &BigUint::ZERO, &BigUint::ZERO));
    let (mut body, mut lines) = (Body::new(draft.builder(), ""), rest.lines());
    while !body.has_ended()
        && let Some(line) = lines.next()
    {
        body.read_line(line, draft)?;
    }
    lines.for_each(|line| skip_line(line, draft));
    Ok(body.finish(draft)?.translated(&corner))
}

/// Whether text with no header is RLE, or was meant to be.
pub fn has_body(text: &str) -> bool {
    let is_telling = |line: &str| {
        let line = cells_of(line);
        let is_counted =
            || line.contains(['b', 'o']) && line.contains(|c: char| c.is_ascii_digit());
        let has_rows = || line.contains('$') && line.contains(['b', 'o']);
        is_body(line) && (ends_body(line) || is_counted() || has_rows())
    };
    text.lines().any(is_telling)
}

/// Whether a line is the last of a body.
pub fn ends_body(line: &str) -> bool {
    let line = cells_of(line);
    let is_word = !line.contains(|c: char| c == '$' || c.is_ascii_digit()) && line.contains(' ');
    line.ends_with('!') && line.contains(['o', '$']) && is_body(line) && !is_word
}

fn is_body(text: &str) -> bool {
    let cells = text.strip_suffix('!').unwrap_or(text);
    !text.is_empty()
        && cells.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b' '))
}

/// Whether a line has a word that is mostly runs of cells, or has a `$` and is no price.
fn resembles_body(line: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_suspect = |word: &str| {
        let is_price = word.strip_prefix('$').is_some_and(|it| it.starts_with(is_digit));
        let cells = word.matches(|c| is_digit(c) || "bo$".contains(c)).count();
        let has_runs = word.contains(['b', 'o']) && word.contains(is_digit);
        word.contains('$') && (has_runs || !is_price) || has_runs && 4 * cells > 3 * word.len()
    };
    line.split_whitespace().any(is_suspect) || line.ends_with(is_digit) && is_body(line)
}

/// Whether a line under a header is a row of a grid, which would make the header a size line.
pub fn is_drawn_row(line: &str) -> bool {
    let row = markup::bare(line);
    let is_made_of = |symbols: &str| row.chars().all(|c| symbols.contains(c));
    // Dots alone are RLE too, and `#` first is a comment.
    let is_picture = is_made_of(". O*X#") && !is_made_of(".") && !row.starts_with('#');
    row.len() > 2 && (is_picture || is_made_of("01 \t,;"))
}

/// The part of a line that may be a body: all of it, or one word that is a whole pattern.
fn cells_of(line: &str) -> &str {
    let line = markup::bare(line);
    if line.starts_with(['#', '!']) || !line.contains('!') || is_body(line) {
        return line;
    }
    let mut words =
        line.split([' ', '`', '"', '\'', '(', ')']).map(|word| word.trim_end_matches(['.', ',']));
    words.find(|word| word.contains('$') && word.ends_with('!') && is_body(word)).unwrap_or(line)
}

fn start_of_body(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(cells_of);
    lines.find(|cells| is_body(cells) && cells.contains(['b', 'o', '$', '!']))
}

/// Where a file that gives no position puts its top-left cell. On a bounded grid Golly centres a
/// pattern that fits.
fn default_corner(topology: Topology, width: &BigUint, height: &BigUint) -> Position {
    let sides = [(Axis::X, width), (Axis::Y, height)];
    let fits = sides.iter().all(|&(axis, side)| {
        *side > BigUint::ZERO
            && topology.length(axis).is_none_or(|room| *side <= room.unsigned_abs().into())
    });
    let [x, y] = sides.map(|(axis, side)| match topology {
        Topology::Plane => BigInt::ZERO,
        _ if fits => -BigInt::from(side / 2u8),
        _ => BigInt::from(-(topology.length(axis).unwrap_or(0) / 2)),
    });
    Position { x, y }
}
