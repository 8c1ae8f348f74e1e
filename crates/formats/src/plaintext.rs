//! Plaintext (`.cells`): `!` comments, and rows of `.` and `O`. Any rule or grid but Life's plane is
//! a comment such as `!Rule: B36/S23`.

use std::io::{self, Read, Write};

use life_domain::pattern::Run;
use life_domain::{
    Bounds, Coordinates, Document, Pattern, PatternBuilder, Position, Rule, Topology,
};

use crate::comments::{self, Style};
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::limits::MAX_OUTPUT_BYTES;
use crate::output_size::{OutputSize, drawn_bounds};
use crate::rle::default_corner;
use crate::{OutputFormat, WriteError};

/// Whether the text starts with a comment and has only the format's own symbols. With others it
/// is a hand-made grid.
pub fn is_plaintext(text: &str) -> bool {
    let is_row = |row: &str| row.trim_end().bytes().all(|byte| b".Oo*".contains(&byte));
    let mut rows = text.lines().filter(|line| !line.starts_with('!'));
    text.trim_start().starts_with('!') && rows.all(is_row)
}

pub fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "plaintext".into();
    let (mut builder, mut width, mut height) = (findings.builder(), 0, 0);
    let mut follows_comment = false;
    let text = if text.trim_start().starts_with('!') { text.trim_start() } else { text };
    for line in text.trim_end().lines().map(str::trim_end) {
        if let Some(comment) = line.strip_prefix('!') {
            if width > 0 && comment.starts_with("Name:") && findings.metadata.name.is_some() {
                findings.warn_of_second_pattern();
                break;
            }
            read_comment(comment, findings)?;
            follows_comment = true;
        } else {
            if std::mem::take(&mut follows_comment) && width > 0 {
                findings.warn_of_comment_among_rows();
            }
            read_row(line, Coordinates::new(0, height), &mut builder)?;
            (width, height) = (width.max(line.len()), height + 1);
        }
    }
    if width == 0 {
        return Err(Fault::new("there are comments but no cells", "Copy the whole pattern."));
    }
    let (width, height) = (width.into(), height.unsigned_abs().into());
    let corner = default_corner(findings.topology, &width, &height);
    let pattern = builder.finish()?.translated(&corner);
    findings.frame = Some(Bounds { corner, width, height });
    Ok(pattern)
}

fn read_comment(comment: &str, findings: &mut Findings) -> Result<(), Fault> {
    match comments::stated_rule(comment) {
        Some(_) if findings.read_rule_line(comment)? => {}
        Some(name) if name.split_whitespace().count() == 1 => findings.set_rule(name)?,
        _ if findings.read_enclosed(comment) || findings.read_generation(comment) => {}
        _ => comments::read_labelled(&mut findings.metadata, comment),
    }
    Ok(())
}

/// Adds a row of dots and stars or `O`s.
pub fn read_row(row: &str, start: Coordinates, builder: &mut PatternBuilder) -> Result<(), Fault> {
    if let Some(culprit) = row.matches(|c| !matches!(c, '.' | ' ' | 'O' | 'o' | '*')).next() {
        let problem = format!("`{}` is not a cell in this format", clipped(culprit));
        return Err(
            Fault::new(problem, "Write `.` for dead, and `O` or `*` for alive.").at(culprit)
        );
    }
    for (x, cells) in (0..).step_by(64).zip(row.as_bytes().chunks(64)) {
        let word =
            cells.iter().rfold(0, |word, cell| word << 1 | u64::from(!matches!(cell, b'.' | b' ')));
        builder.add_word(start + Coordinates::new(x, 0), word);
    }
    Ok(())
}

/// Writes a finite grid whole, and otherwise the frame if that is not too large.
pub fn write(document: &Document, out: &mut impl Write) -> Result<(), WriteError> {
    let world = &document.world;
    let bytes =
        |bounds: &Bounds| u64::try_from((&bounds.width + 1u8) * &bounds.height).unwrap_or(u64::MAX);
    let framed = drawn_bounds(document).filter(|bounds| bytes(bounds) <= MAX_OUTPUT_BYTES);
    let drawn = framed.or_else(|| world.pattern.bounds());
    let mut bounds =
        world.topology.extent(&drawn.unwrap_or(Bounds::new(Position::default(), 1u8, 1u8)));
    // The file forgets where it lies, so it has to start where its lattice does. A grid is kept whole.
    if world.topology.size().is_none() {
        let corner = &bounds.corner - &world.rule.lattice().lack(&bounds.corner);
        bounds = bounds.including(&Bounds::new(corner, 1u8, 1u8));
    }
    let output = OutputSize::of(&world.pattern);
    let runs = output.runs_within_limits(bytes(&bounds), &bounds.corner, OutputFormat::Cells)?;
    let size = bounds.size().ok_or(WriteError::TooLarge(OutputFormat::Cells))?;

    comments::write(&document.metadata, Style::Labelled("!"), out)?;
    if world.rule != Rule::life() || world.topology != Topology::Plane {
        comments::write_rule_file(&world.rule, Some("!"), out)?;
        writeln!(out, "!{} {}", comments::RULE, world.rule_text())?;
        comments::write_generation(world, "!", out)?;
    }
    let mut runs = runs.peekable();
    for y in 0..size.height() {
        let mut x = 0;
        while let Some(Run { start, length, .. }) = runs.next_if(|run| run.start.y == y) {
            repeat(b'.', start.x.abs_diff(x), out)?;
            repeat(b'O', length, out)?;
            x = start.x + length.cast_signed();
        }
        repeat(b'.', size.width().abs_diff(x), out)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

#[inline]
fn repeat(symbol: u8, count: u64, out: &mut impl Write) -> io::Result<()> {
    match usize::try_from(count) {
        Ok(count @ ..=64) => out.write_all(&[symbol; 64][..count]),
        _ => io::copy(&mut io::repeat(symbol).take(count), out).map(drop),
    }
}
