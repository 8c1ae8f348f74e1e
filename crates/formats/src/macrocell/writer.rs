//! Writing macrocell. A node that recurs is written once.

use std::io::{self, Write};

use life_domain::block::BLOCK_LEVEL;
use life_domain::limits::MAX_LEVEL;
use life_domain::pattern::{NodeId, descend};
use life_domain::{Bounds, Document, Node};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::expected_end;
use super::layout::{LEAF_LEVEL, REACH, root_corner};
use crate::WriteError;
use crate::comments::{self, Style};

/// The lines that are remembered between blocks. With those of one more block they are within reach.
const REMEMBERED: u32 = REACH / 16 * 13;

pub fn write(document: &Document, out: &mut impl Write) -> Result<(), WriteError> {
    let world = &document.world;
    let level = world.pattern.bounds().map_or(Some(BLOCK_LEVEL), |live| root_level(&live));
    let level = level.ok_or_else(|| {
        WriteError::Unrepresentable(format!("no file holds cells 2^{MAX_LEVEL} from the origin"))
    })?;
    let first_line = expected_end::first_line((!world.pattern.is_empty()).then_some(level));
    writeln!(out, "{first_line}")?;
    comments::write_rule_file(&world.rule, Some("#"), out)?;
    writeln!(out, "#R {}", world.rule_text())?;
    if world.generation > BigUint::ZERO {
        writeln!(out, "#G {}", world.generation)?;
    }
    comments::write(&document.metadata, Style::Macrocell, out)?;
    let root = world.pattern.square(&root_corner(level), level);
    let mut writer = NodeWriter {
        out,
        has_bit_leaves: world.rule.as_two_state().is_some(),
        visited: FxHashMap::default(),
        written: FxHashMap::default(),
        forgotten: 0,
        lines: 0,
    };
    writer.tree(&root, level)?;
    Ok(())
}

/// The level of the smallest root that holds the cells.
fn root_level(live: &Bounds) -> Option<u32> {
    let (first, end) = (&live.corner, live.end());
    let reaches: [BigInt; 4] = [-&first.x, 1 - &first.y, end.x, end.y - 1];
    let reach = reaches.into_iter().max()?.max(BigInt::from(1));
    let level = u32::try_from((reach - 1u8).bits() + 1).ok()?;
    (level <= MAX_LEVEL).then_some(level.max(BLOCK_LEVEL))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum NodeLine {
    /// A byte a row.
    Leaf([u8; 8]),
    /// The level and the children's numbers, or at level 1 the cells' states.
    Branch(u32, [u32; 4]),
}

struct NodeWriter<'a, W> {
    out: &'a mut W,
    /// Golly reads leaves of 8x8 cells only in a two-state rule of the nearest neighbours.
    has_bit_leaves: bool,
    visited: FxHashMap<NodeId, u32>,
    written: FxHashMap<NodeLine, u32>,
    /// Chaos has many times more lines than blocks, and they do not recur, so remembering all
    /// would take several times the pattern's memory for nothing.
    forgotten: u32,
    lines: u32,
}

impl<W: Write> NodeWriter<'_, W> {
    /// Writes what is new in a tree, and returns its number.
    fn tree(&mut self, node: &Node, level: u32) -> io::Result<u32> {
        if node.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.visited.get(&node.id()) {
            return Ok(number);
        }
        if self.lines - self.forgotten >= REMEMBERED {
            self.written.clear();
            self.forgotten = self.lines;
        }
        let number = if level == BLOCK_LEVEL && self.has_bit_leaves {
            self.square(node.block(), 0, level)?
        } else if level == BLOCK_LEVEL {
            self.square_of_states(&node.states(), 0, level)?
        } else {
            descend(level, || {
                self.branch(level, |writer, i| writer.tree(&node.children()[i], level - 1))
            })?
        };
        self.visited.insert(node.id(), number);
        Ok(number)
    }

    /// The same for part of a block.
    fn square(&mut self, rows: &[u64], left: usize, level: u32) -> io::Result<u32> {
        if level == LEAF_LEVEL {
            return self
                .line(NodeLine::Leaf(std::array::from_fn(|y| rows[y].to_le_bytes()[left / 8])));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, i| {
            writer.square(&rows[i / 2 * half..], left + i % 2 * half, level - 1)
        })
    }

    fn square_of_states(&mut self, rows: &[[u8; 64]], left: usize, level: u32) -> io::Result<u32> {
        let Some(below) = level.checked_sub(1) else { return Ok(rows[0][left].into()) };
        let half = 1 << below;
        self.branch(level, |writer, i| {
            writer.square_of_states(&rows[i / 2 * half..], left + i % 2 * half, below)
        })
    }

    fn branch(
        &mut self,
        level: u32,
        child: impl Fn(&mut Self, usize) -> io::Result<u32>,
    ) -> io::Result<u32> {
        let children = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        self.line(NodeLine::Branch(level, children))
    }

    fn line(&mut self, line: NodeLine) -> io::Result<u32> {
        if matches!(
            line,
            NodeLine::Leaf([0, 0, 0, 0, 0, 0, 0, 0]) | NodeLine::Branch(_, [0, 0, 0, 0])
        ) {
            return Ok(0);
        }
        let next = self.lines.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        let number = *self.written.entry(line).or_insert(next);
        self.lines = self.lines.max(number);
        match line {
            _ if number != next => {}
            NodeLine::Branch(level, [nw, ne, sw, se]) => {
                writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
            }
            NodeLine::Leaf(rows) => {
                for row in &rows[..=u64::from_le_bytes(rows).ilog2() as usize / 8] {
                    let cells: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
                    self.out.write_all(&cells[..8 - row.leading_zeros() as usize])?;
                    self.out.write_all(b"$")?;
                }
                self.out.write_all(b"\n")?;
            }
        }
        Ok(number)
    }
}
