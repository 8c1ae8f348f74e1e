//! Life 1.06: an `x y` pair for each live cell.

use std::io::Write;

use life_domain::pattern::Run;
use life_domain::{Pattern, Position, World};

use crate::error::Fault;
use crate::findings::Findings;
use crate::output_size::OutputSize;
use crate::syntax::number;
use crate::text::Text;
use crate::wrapping::each_line;
use crate::{Advice, InputFormat, OutputFormat, WriteError, life105};

/// About what a cell takes.
const CELL_BYTES: u8 = 12;

pub fn read(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "Life 1.06".into();
    let mut builder = findings.builder();
    each_line(text, findings, |line, _, findings| {
        if line.starts_with("#P ") {
            let remedy = "If the file has blocks of `.` and `*`, it is Life 1.05.";
            Err(Fault::new("Life 1.06 has no #P lines", remedy)
                .advising(Advice::ReadAs(InputFormat::Life105))
                .at(line))
        } else if let Some(directive) = line.strip_prefix('#') {
            life105::read_directive(directive, findings)
        } else {
            number::pair(line).map(|at| builder.add_word(at, 1))
        }
    })?;
    Ok(builder.finish()?)
}

pub fn write(world: &World, out: &mut impl Write) -> Result<(), WriteError> {
    let size = u64::try_from(world.pattern.population() * CELL_BYTES).unwrap_or(u64::MAX);
    let output = OutputSize::of(&world.pattern);
    let runs = output.runs_within_limits(size, &Position::default(), OutputFormat::Life106)?;
    writeln!(out, "#Life 1.06")?;
    life105::write_rule(world, out)?;
    for Run { start, length, .. } in runs {
        for x in start.x..start.x + length.cast_signed() {
            writeln!(out, "{x} {}", start.y)?;
        }
    }
    Ok(())
}
