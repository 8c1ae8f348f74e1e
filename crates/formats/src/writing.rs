//! Writing a document in a chosen format.

use std::io::{BufWriter, Write};

use life_domain::{Document, Rule, Topology, TwoStateRule};

use crate::{
    Advice, OutputFormat, Warning, WriteError, apgcode, life105, life106, macrocell, plaintext, rle,
};

const BUFFER_BYTES: usize = 64 << 10;

/// Writes a document, and returns a warning for each thing that matters and was lost.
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
    Ok(losses(document, format))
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
    if apgcode::decode(code).is_err() {
        return Err(WriteError::TooLarge(OutputFormat::Apgcode));
    }
    writeln!(out, "{code}")?;
    Ok(losses(document, OutputFormat::Apgcode))
}

/// Not generic, so that the writers are compiled and optimised once, here.
fn write_dynamically(
    document: &Document,
    format: OutputFormat,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    let holds_states = matches!(format, OutputFormat::Rle | OutputFormat::Macrocell);
    if !holds_states && document.world.pattern.has_higher_states() {
        return Err(WriteError::TwoStatesOnly(format));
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

fn losses(Document { world, metadata, .. }: &Document, format: OutputFormat) -> Vec<Warning> {
    let (name, rule) = (format.name(), world.rule_text());
    let is_plain = world.topology == Topology::Plane;
    let mut losses = Vec::new();
    if metadata.had_marks {
        let text = "the History marks of the pattern that was read are left out";
        losses.push(Warning::new(text).advising(Advice::KeepMarks));
    }
    match format {
        OutputFormat::Rle | OutputFormat::Macrocell => return losses,
        _ if is_plain && world.rule == Rule::life() => {}
        OutputFormat::Life105 if is_plain && world.rule.as_two_state().and_then(TwoStateRule::counts).is_some() => {}
        OutputFormat::Life105 | OutputFormat::Life106 => losses.push(Warning::new(format!(
            "{name} has no standard way to hold the rule and grid {rule}; other programs may ignore the #R line"))),
        OutputFormat::Cells | OutputFormat::Apgcode => losses.push(Warning::new(format!(
            "{name} cannot hold the rule and grid {rule}")).advising(Advice::OpenWithRule(rule.clone()))),
    }
    if world.rule.strobes() && world.generation.bit(0) {
        losses.push(Warning::new(format!(
            "{name} cannot hold the generation, and under {rule} an odd one matters"
        )));
    }
    losses
}
