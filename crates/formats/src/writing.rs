//! Writing a document in a chosen format.

use std::io::{BufWriter, Write};

use life_domain::{Document, Lattice, Rule, Topology, TwoStateRule, World};

use crate::{
    Advice, OutputFormat, Warning, WriteError, apgcode, life105, life106, macrocell, plaintext, rle,
};

const BUFFER_BYTES: usize = 64 << 10;

/// Writes a document, so that it opens again with the same future. A warning says what other
/// programs may miss.
///
/// An apgcode needs the pattern's period, so [`write_apgcode`] writes those.
///
/// # Errors
/// When the format cannot hold the pattern, or `out` fails.
pub fn write(
    document: &Document,
    format: OutputFormat,
    mut out: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    write_dynamically(document, format, &mut out)?;
    Ok(losses(&document.world, format).into_iter().collect())
}

/// Writes the apgcode that analysis has found for a document.
///
/// # Errors
/// When the pattern is too large for a code that holds its cells, or `out` fails.
pub fn write_apgcode(
    document: &Document,
    code: &str,
    mut out: impl Write,
) -> Result<Vec<Warning>, WriteError> {
    if apgcode::decode_in(code, &document.world.rule).is_err() {
        return Err(WriteError::TooLarge(OutputFormat::Apgcode));
    }
    writeln!(out, "{code}")?;
    Ok(losses(&document.world, OutputFormat::Apgcode).into_iter().collect())
}

/// Not generic, so that the writers are compiled and optimised once, here.
fn write_dynamically(
    document: &Document,
    format: OutputFormat,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    let holds_states = matches!(format, OutputFormat::Rle | OutputFormat::Macrocell);
    if !holds_states && document.world.pattern.has_higher_states() {
        return Err(WriteError::TwoStatesOnly {
            format,
            are_marks: document.world.rule.is_history(),
        });
    }
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    match format {
        OutputFormat::Rle => rle::write(document, &mut out),
        OutputFormat::Cells => plaintext::write(document, &mut out),
        OutputFormat::Macrocell => macrocell::write(document, &mut out),
        OutputFormat::Life105 => life105::write(document, &mut out),
        OutputFormat::Life106 => life106::write(&document.world, &mut out),
        OutputFormat::Apgcode => Err(WriteError::Unrepresentable(
            "only a still life, an oscillator or a spaceship has an apgcode; write RLE".into(),
        )),
    }?;
    Ok(out.flush()?)
}

fn losses(world: &World, format: OutputFormat) -> Option<Warning> {
    let (name, rule) = (format.name(), world.rule_text());
    let is_plane = world.topology == Topology::Plane;
    let only_counts = world.rule.as_two_state().and_then(TwoStateRule::counts).is_some();
    match format {
        OutputFormat::Rle
            if !is_plane
                && world.rule.is_counted_from_the_plane()
                && world.rule.lattice() == Lattice::Blocks
                && world.generation.bit(0) =>
        {
            Some(Warning::new(
                "at an odd generation, LifeViewer sees these cells one place nearer to two of the grid's edges",
            ))
        }
        OutputFormat::Rle | OutputFormat::Macrocell => None,
        _ if is_plane && world.rule == Rule::life() => None,
        OutputFormat::Life105 if is_plane && only_counts => None,
        OutputFormat::Apgcode => {
            let warning =
                Warning::new(format!("an apgcode does not name the rule and grid {rule}"));
            Some(warning.advising(Advice::OpenWithRule(rule)))
        }
        _ => Some(Warning::new(format!(
            "{name} has no standard place for the rule and grid {rule}, so other programs may ignore the line that gives them"
        ))),
    }
}
