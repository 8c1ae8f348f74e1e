//! Reading both flavours of macrocell: leaves of 8x8 cells, and leaves of four states.

use std::hash::BuildHasher;

use life_domain::block::BLOCK_LEVEL;
use life_domain::limits::MAX_LEVEL;
use life_domain::pattern::NodeId;
use life_domain::{Block, Node, Pattern, States, TooLarge};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expected_end::{ExpectedEnd, reach};
use super::layout::{LEAF_LEVEL, root_corner};
use super::nodes::{Cells, NodeList};
use crate::error::Fault;
use crate::findings::Findings;
use crate::numbering::from_lifelib;
use crate::syntax::{directive, number};
use crate::text::Text;
use crate::wrapping::each_line;
use crate::{Advice, comments};

const DAMAGED: &str = "The file is damaged: get a fresh copy.";

/// What a distinct node costs in the table that finds it again.
const INDEX_BYTES: u64 = 96;

#[derive(Default)]
struct Reader {
    entries: NodeList,
    /// By the hash of their cells.
    leaves: FxHashMap<u64, Node>,
    branches: FxHashMap<[NodeId; 4], Node>,
    has_higher_states: bool,
    is_lifelibs: bool,
    bytes: u64,
    expected_end: ExpectedEnd,
}

pub fn read(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "macrocell".into();
    let mut nodes = Reader {
        entries: NodeList::new(reach(text.last_line())),
        expected_end: ExpectedEnd::of(text.last_line()),
        ..Reader::default()
    };
    each_line(text, findings, |line, _, findings| nodes.read_line(line, findings))?;
    let root = nodes.entries.last();
    let has_unused = nodes.entries.has_unused();
    if let Some(sign) =
        nodes.expected_end.sign_of_cut(root.map_or(0, |root| root.level), has_unused)
    {
        return Err(Fault::new(format!("the file is cut short: {sign}"), DAMAGED));
    }
    let Some(root) = root else { return Ok(Pattern::default()) };
    // Golly never writes one, and a first leaf is all that is left of a file cut after it.
    if root.level == LEAF_LEVEL && matches!(root.cells, Cells::Rows(_)) {
        findings.warn("the only node is a leaf, so the file may be cut short");
    }
    let tree = match &root.cells {
        Cells::Tree(tree) => tree.clone(),
        cells => Node::from_states(&nodes.states(cells, root.level)),
    };
    Ok(Pattern::from_tree(tree, root.level.max(BLOCK_LEVEL), root_corner(root.level)))
}

impl Reader {
    fn read_line(&mut self, line: &str, findings: &mut Findings) -> Result<(), Fault> {
        if let Some(text) = line.strip_prefix('#') {
            match directive::split(text) {
                _ if findings.read_enclosed(text) => self.bytes += text.len() as u64,
                ("CLL", said) if let Some(whose) = said.trim().strip_prefix("state-numbering") => {
                    self.is_lifelibs = whose.trim() == "lifelib";
                }
                ("R" | "r", rule) => findings.set_rule(rule)?,
                ("G" | "g", generation) => findings.generation = number::big(generation.trim())?,
                ("Rule" | "RULE" | "rule" | "Rule:", _) if findings.read_rule_line(line)? => {}
                ("FRAMES", fields) => self.expected_end.expect_frames(fields),
                ("FRAME", _) => self.expected_end.pass_frame(),
                _ => comments::read_lettered(&mut findings.metadata, text),
            }
            return self.check_size(findings);
        }
        let (level, cells) = if line.starts_with(['.', '*', '$']) {
            (LEAF_LEVEL, Cells::Rows(leaf(line)?))
        } else {
            self.node(line, findings)?
        };
        self.entries.push(level, cells);
        self.check_size(findings)
    }

    fn check_size(&self, findings: &Findings) -> Result<(), Fault> {
        let bytes = findings.options.max_memory;
        if self.bytes + self.entries.bytes() > bytes {
            let problem = TooLarge::Memory { bytes }.to_string();
            return Err(Fault::past_limit(problem, "").advising(Advice::AllowMoreMemory));
        }
        Ok(())
    }

    fn node(&mut self, line: &str, findings: &mut Findings) -> Result<(u32, Cells), Fault> {
        let mut words = line.split_ascii_whitespace();
        let malformed = || Fault::new("expected a level and four numbers", DAMAGED).at(line);
        let mut next = || words.next().and_then(|it| Some((it.parse::<u32>().ok()?, it)));
        let (Some((level, level_text)), Some(nw), Some(ne), Some(sw), Some(se), None) =
            (next(), next(), next(), next(), next(), words.next())
        else {
            return Err(malformed());
        };
        let quarters = [nw, ne, sw, se];
        if !(1..=MAX_LEVEL).contains(&level) {
            let problem = format!("a node's level must be from 1 to {MAX_LEVEL}");
            let fault = match level {
                0 => Fault::new(problem, DAMAGED),
                _ => Fault::past_limit(
                    problem,
                    "The file is damaged, or its pattern is too wide to open.",
                ),
            };
            return Err(fault.at(level_text));
        }
        if level == 1 {
            let mut states = [0; 4];
            for (state, (number, text)) in states.iter_mut().zip(quarters) {
                let number = if self.is_lifelibs {
                    from_lifelib(number, findings.own_rule())
                } else {
                    Some(number)
                };
                let unknown =
                    || Fault::new("lifelib has no such state in this rule", DAMAGED).at(text);
                *state =
                    findings.cell(number.ok_or_else(unknown)?).map_err(|fault| fault.at(text))?.0;
            }
            if states.iter().any(|&state| state > 1) {
                self.has_higher_states = true;
                return Ok((level, Cells::States(states)));
            }
            let [nw, ne, sw, se] = states.map(u64::from);
            return Ok((level, Cells::Rows(nw | ne << 1 | sw << 8 | se << 9)));
        }
        for (number, text) in quarters.into_iter().filter(|&(number, _)| number != 0) {
            let is_out_of_reach = self.entries.is_out_of_reach(number);
            let problem = match self.entries.get_mut(number) {
                None if is_out_of_reach => {
                    format!("node {number} is further back than the first line allows")
                }
                Some(child) if child.level == level - 1 => {
                    child.is_used = true;
                    continue;
                }
                Some(child) => {
                    format!("node {number} has level {}, not {}", child.level, level - 1)
                }
                None => format!("node {number} is used before it is defined"),
            };
            return Err(Fault::new(problem, DAMAGED).at(text));
        }
        let numbers = quarters.map(|(number, _)| number);
        if level == BLOCK_LEVEL && !self.is_within_reach(numbers) {
            let problem = "this is made of nodes that are further back than the first line allows";
            return Err(Fault::new(problem, DAMAGED).at(line));
        }
        Ok((level, self.join(level, numbers)))
    }

    fn is_within_reach(&self, numbers: [u32; 4]) -> bool {
        numbers.into_iter().all(|number| match self.cells(number) {
            Some(Cells::Quarters(quarters)) => self.is_within_reach(*quarters),
            cells => cells.is_some() || number == 0,
        })
    }

    /// Equal nodes become one, even where the file repeats them.
    fn join(&mut self, level: u32, quarters: [u32; 4]) -> Cells {
        if level < BLOCK_LEVEL {
            return Cells::Quarters(quarters);
        }
        if level == BLOCK_LEVEL && self.has_higher_states {
            let states = self.states(&Cells::Quarters(quarters), level);
            let known = self.leaves.entry(FxBuildHasher.hash_one(states)).or_default();
            if known.states() != states {
                *known = Node::from_states(&states);
                let planes = 1 + u64::from(known.highest_state().0.max(1).ilog2());
                self.bytes += (1 + planes) * Node::LEAF_BYTES + INDEX_BYTES;
            }
            return Cells::Tree(known.clone());
        }
        if level == BLOCK_LEVEL {
            let block = self.block(&Cells::Quarters(quarters), level);
            let known = self.leaves.entry(FxBuildHasher.hash_one(block)).or_default();
            if *known.block() != block {
                *known = Node::leaf(&block);
                self.bytes += Node::LEAF_BYTES + INDEX_BYTES;
            }
            return Cells::Tree(known.clone());
        }
        let children = quarters.map(|number| match self.cells(number) {
            Some(Cells::Tree(tree)) => tree.clone(),
            _ => Node::Empty,
        });
        let known = self.branches.entry(children.each_ref().map(Node::id)).or_insert_with(|| {
            self.bytes += Node::BRANCH_BYTES + INDEX_BYTES;
            Node::branch(children)
        });
        Cells::Tree(known.clone())
    }

    fn cells(&self, number: u32) -> Option<&Cells> {
        Some(&self.entries.get(number)?.cells)
    }

    fn block(&self, cells: &Cells, level: u32) -> Block {
        let mut block = [0; 64];
        self.each_leaf(cells, level, [0, 0], &mut |leaf, [left, top]| {
            if let Cells::Rows(bytes) = leaf {
                for (row, byte) in block[top..].iter_mut().zip(bytes.to_le_bytes()) {
                    *row |= u64::from(byte) << left;
                }
            }
        });
        block
    }

    fn states(&self, cells: &Cells, level: u32) -> States {
        let mut states = Node::leaf(&self.block(cells, level)).states();
        self.each_leaf(cells, level, [0, 0], &mut |leaf, [left, top]| {
            if let Cells::States(four) = leaf {
                states[top][left..left + 2].copy_from_slice(&four[..2]);
                states[top + 1][left..left + 2].copy_from_slice(&four[2..]);
            }
        });
        states
    }

    /// Visits the file's leaves in a node no larger than a block, each with its top-left cell.
    fn each_leaf(
        &self,
        cells: &Cells,
        level: u32,
        [left, top]: [usize; 2],
        visit: &mut impl FnMut(&Cells, [usize; 2]),
    ) {
        let Cells::Quarters(quarters) = cells else { return visit(cells, [left, top]) };
        let half = 1 << (level - 1);
        for (quarter, &number) in quarters.iter().enumerate() {
            if let Some(child) = self.cells(number) {
                let corner = [left + quarter % 2 * half, top + quarter / 2 * half];
                self.each_leaf(child, level - 1, corner, visit);
            }
        }
    }
}

fn leaf(line: &str) -> Result<u64, Fault> {
    let (mut rows, mut x, mut y) = (0, 0, 0);
    for (at, symbol) in line.bytes().enumerate() {
        match symbol {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows |= u64::from(symbol == b'*') << (8 * y + x);
                x += 1;
            }
            _ => {
                let problem = "a leaf has up to 8 rows of up to 8 cells, each `.` or `*`";
                return Err(Fault::new(problem, DAMAGED).at(&line[at..]));
            }
        }
    }
    Ok(rows)
}
