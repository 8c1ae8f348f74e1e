//! Writing a document in a chosen format, and refusing in good time what would never end.

use std::io::{BufWriter, Write};

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, Run, descend};
use life_domain::{Bounds, Document, Node, Pattern, Position, Rule, Topology, World};
use rustc_hash::FxHashMap;

use crate::limits::{MAX_DISTANCE, MAX_OUTPUT_BLOCKS, MAX_OUTPUT_BYTES};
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
    Ok(losses(&document.world, format))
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
    Ok(losses(&document.world, OutputFormat::Apgcode))
}

/// Not generic, so that the writers are compiled and optimised once, here.
fn write_dynamically(
    document: &Document,
    format: OutputFormat,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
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

fn losses(world: &World, format: OutputFormat) -> Vec<Warning> {
    let (name, rule) = (format.name(), world.rule_text());
    let is_plain = world.topology == Topology::Plane;
    let mut losses = Vec::new();
    match format {
        OutputFormat::Rle | OutputFormat::Macrocell => return losses,
        _ if is_plain && world.rule == Rule::life() => {}
        OutputFormat::Life105 if is_plain && world.rule.counts().is_some() => {}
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

/// The frame and the live cells together.
pub(crate) fn drawn_bounds(document: &Document) -> Option<Bounds> {
    let parts = document.world.pattern.bounds().into_iter().chain(document.frame.clone());
    parts.reduce(|one, other| one.including(&other))
}

/// How much there is to spell out, counted without expanding shared nodes.
#[derive(Clone, Copy)]
pub(crate) struct Census<'a> {
    pattern: &'a Pattern,
    pub blocks: u64,
    /// A run counts once in each block that it crosses.
    pub runs: u64,
}

impl<'a> Census<'a> {
    pub fn of(pattern: &'a Pattern) -> Self {
        let [blocks, runs] = count(pattern.root(), pattern.level(), &mut FxHashMap::default());
        Self { pattern, blocks, runs }
    }

    /// The runs, counted from `origin`, if a file of about `bytes` may be written and read again.
    pub fn runs_within_limits(
        self,
        bytes: u64,
        origin: &Position,
        format: OutputFormat,
    ) -> Result<impl Iterator<Item = Run> + use<>, WriteError> {
        let reach = Bounds::new(origin.clone(), 0u8, 0u8).grown(&MAX_DISTANCE.into());
        let is_near = self.pattern.bounds().is_none_or(|live| reach.contains(&live));
        let is_small = is_near && bytes <= MAX_OUTPUT_BYTES && self.blocks <= MAX_OUTPUT_BLOCKS;
        let runs = is_small.then(|| self.pattern.runs(origin).ok());
        runs.flatten().ok_or(WriteError::TooLarge(format))
    }
}

/// Blocks and runs.
fn count(node: &Node, level: u32, known: &mut FxHashMap<NodeId, [u64; 2]>) -> [u64; 2] {
    if node.is_empty() || level == BLOCK_LEVEL {
        let starts = node.block().iter().map(|row| u64::from((row & !(row << 1)).count_ones()));
        return [u64::from(!node.is_empty()), starts.sum()];
    }
    if let Some(&counts) = known.get(&node.id()) {
        return counts;
    }
    let counts = descend(level, || {
        let children = node.children().iter().map(|child| count(child, level - 1, known));
        children.fold([0u64; 2], |sum, more| [0, 1].map(|i| sum[i].saturating_add(more[i])))
    });
    known.insert(node.id(), counts);
    counts
}
