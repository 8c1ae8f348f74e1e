//! Life 1.05: blocks of `.` and `*`, each under a `#P x y` line that places it.

use std::io::{self, Write};

use life_domain::{Coordinates, Document, Pattern, Position, Rule, Topology, TwoStateRule, World};

use crate::comments::{self, Style};
use crate::error::Fault;
use crate::findings::Findings;
use crate::output_size::OutputSize;
use crate::syntax::{markup, number, rule_text};
use crate::text::Text;
use crate::wrapping::each_line;
use crate::{OutputFormat, WriteError, plaintext};

/// The most that a block of 64x64 cells takes.
const BLOCK_BYTES: u64 = 64 * 65 + 48;

/// Whether text with no header places a block.
pub fn has_block(text: &str) -> bool {
    let mut corners = text.lines().filter_map(|line| markup::bare(line).strip_prefix("#P"));
    corners.any(|at| at.is_empty() || number::pair(at).is_ok())
}

pub fn read(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "Life 1.05".into();
    let (mut builder, mut at) = (findings.builder(), Coordinates::default());
    let (mut block_indent, mut has_block) = (None, false);
    each_line(text, findings, |line, indent, findings| {
        let is_corner = |it: &&str| line.starts_with("#P") || number::pair(it).is_ok();
        if let Some(corner) = markup::after(line, "#P").filter(is_corner) {
            at = if corner.is_empty() { Coordinates::default() } else { number::corner(corner)? };
            (block_indent, has_block) = (None, true);
        } else if let Some(directive) = line.strip_prefix('#') {
            read_directive(directive, findings)?;
        } else if let Some(cell) = number::pair(line).ok().filter(|_| !has_block) {
            // Some programs put the pairs of Life 1.06 under this header.
            builder.add_word(cell, 1);
        } else {
            plaintext::read_row(line, at, &mut builder)?;
            if line.contains(' ') || *block_indent.get_or_insert(indent) != indent {
                let remedy = "Write `.` for each dead cell, and remove the spaces.";
                return Err(
                    Fault::new("this row's spaces may or may not be cells", remedy).at(line)
                );
            }
            at.y += 1;
        }
        Ok(())
    })?;
    Ok(builder.finish()?)
}

/// Reads what follows a `#`, here and in Life 1.06.
pub fn read_directive(line: &str, findings: &mut Findings) -> Result<(), Fault> {
    match line.split_at_checked(1) {
        _ if findings.read_enclosed(line) => {}
        Some(("D", comment)) if findings.read_generation(comment) => {}
        Some(("N", "")) => findings.set_rule("B3/S23")?,
        Some(("r", rule)) if rule_text::is_spelled_rule(rule) => findings.set_rule(rule)?,
        Some(("R", rule))
            if rule_text::is_spelled_rule(rule) || !rule.starts_with(char::is_lowercase) =>
        {
            findings.set_rule(rule)?;
        }
        Some(("D" | "C", comment)) => comments::read_labelled(&mut findings.metadata, comment),
        Some(("R" | "r", _)) if findings.read_rule_line(line)? => {}
        _ if line.contains('.') && line.chars().all(|c| ".#*".contains(c)) => {
            let remedy = "Write `*` for a live cell, or start a comment with `#D`.";
            return Err(Fault::new("this could be a row or a comment", remedy).at(line));
        }
        _ => comments::read_lettered(&mut findings.metadata, line),
    }
    Ok(())
}

pub fn write(document: &Document, out: &mut impl Write) -> Result<(), WriteError> {
    let (world, origin) = (&document.world, Position::default());
    let output = OutputSize::of(&world.pattern);
    let size = output.runs.saturating_mul(112).min(output.blocks.saturating_mul(BLOCK_BYTES));
    output.runs_within_limits(size, &origin, OutputFormat::Life105).map(drop)?;
    let strips = world.pattern.strips(&origin);
    let strips = strips.map_err(|_| WriteError::TooFar(OutputFormat::Life105))?;

    writeln!(out, "#Life 1.05")?;
    comments::write(&document.metadata, Style::Labelled("#D "), out)?;
    if !write_rule(world, out)? {
        writeln!(out, "#N")?;
    }
    for strip in strips {
        for (corner, block) in strip.blocks() {
            let left = block.iter().fold(0, |columns, row| columns | row).trailing_zeros();
            let top = block.iter().take_while(|&&row| row == 0).count();
            let bottom = 64 - block.iter().rev().take_while(|&&row| row == 0).count();
            let top_row = corner.y + (top as u64).cast_signed();
            writeln!(out, "#P {} {top_row}", corner.x + i64::from(left))?;
            for row in block[top..bottom].iter().map(|row| row >> left) {
                let cells = 0..=row.checked_ilog2().unwrap_or(0);
                let row: String =
                    cells.map(|x| if row >> x & 1 == 1 { '*' } else { '.' }).collect();
                writeln!(out, "{row}")?;
            }
        }
    }
    Ok(())
}

/// Writes the `#R` line, with what goes with it, and says whether it did: Life on the plane does
/// without. Plain rules put survival first.
pub fn write_rule(world: &World, out: &mut impl Write) -> io::Result<bool> {
    if world.rule == Rule::life() && world.topology == Topology::Plane {
        return Ok(false);
    }
    let digits = |counts: u16| -> String {
        ('0'..='8').zip(0..).filter(|(_, n)| counts >> n & 1 == 1).map(|(digit, _)| digit).collect()
    };
    comments::write_rule_file(&world.rule, Some("#"), out)?;
    match world.rule.as_two_state().and_then(TwoStateRule::counts) {
        Some(it) => {
            writeln!(out, "#R {}/{}{}", digits(it.survival), digits(it.birth), world.topology)
        }
        None => writeln!(out, "#R {}", world.rule_text()),
    }?;
    comments::write_generation(world, "#D ", out).map(|()| true)
}
