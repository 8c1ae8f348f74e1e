//! Life 1.06: an `x y` pair for each live cell.

use std::io::Write;

use life_domain::pattern::Run;
use life_domain::{Pattern, Position, World};

use crate::draft::Draft;
use crate::error::Fault;
use crate::reading::each_line;
use crate::text::Text;
use crate::writing::Census;
use crate::{Advice, InputFormat, OutputFormat, WriteError, life105, number};

/// About what a cell takes.
const CELL_BYTES: u8 = 12;

pub fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern, Fault> {
    draft.how = "Life 1.06".into();
    let mut builder = draft.builder();
    each_line(text, draft, |line, _, draft| {
        if line.starts_with("#P ") {
            let advice = "If the file has blocks of `.` and `*`, it is Life 1.05.";
            Err(Fault::new("Life 1.06 has no #P lines", advice)
                .advising(Advice::ReadAs(InputFormat::Life105))
                .at(line))
        } else if let Some(directive) = line.strip_prefix('#') {
            life105::read_directive(directive, draft)
        } else {
            number::pair(line).map(|at| builder.add_word(at, 1))
        }
    })?;
    Ok(builder.finish()?)
}

pub fn write(world: &World, out: &mut impl Write) -> Result<(), WriteError> {
    let size = u64::try_from(world.pattern.population() * CELL_BYTES).unwrap_or(u64::MAX);
    let census = Census::of(&world.pattern);
    let runs = census.runs_within_limits(size, &Position::default(), OutputFormat::Life106)?;
    writeln!(out, "#Life 1.06")?;
    if let Some(rule) = life105::rule_line(world) {
        writeln!(out, "{rule}")?;
    }
    for Run { start, length } in runs {
        for x in start.x..start.x + length.cast_signed() {
            writeln!(out, "{x} {}", start.y)?;
        }
    }
    Ok(())
}
