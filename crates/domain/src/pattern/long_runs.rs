//! A tree of runs that are too long to spell out. Where runs cross a square from side to side,
//! its west and east halves are one node.

use super::{Node, Pattern, Run};
use crate::block::BLOCK_LEVEL;
use crate::{Cell, Coordinates, Position};

/// The pattern of these runs, unless its tree takes more than `max_bytes`.
pub fn pattern(mut runs: Vec<Run>, max_bytes: u64) -> Option<Pattern> {
    runs.sort_unstable_by_key(|run| run.start.y);
    let left = runs.iter().map(|run| run.start.x).min().unwrap_or(0) & !63;
    let top = runs.first().map_or(0, |run| run.start.y) & !63;
    let spans: Vec<Span> =
        runs.iter().map(|run| Span::of(run, Coordinates::new(left, top))).collect();
    let reach = spans.iter().map(|span| span.end.max(span.y + 1)).max().unwrap_or(1);
    let level = reach.next_power_of_two().ilog2().max(BLOCK_LEVEL);
    let root = Builder { bytes_left: max_bytes }.node(&spans, level)?;
    Some(Pattern::from_tree(root, level, Position::new(left, top)))
}

/// A run within a square, counted from its corner.
#[derive(Clone, Copy)]
struct Span {
    y: u64,
    start: u64,
    end: u64,
    cell: Cell,
}

impl Span {
    fn of(run: &Run, corner: Coordinates) -> Self {
        let start = run.start.x.abs_diff(corner.x);
        Self { y: run.start.y.abs_diff(corner.y), start, end: start + run.length, cell: run.cell }
    }

    fn within(self, left: u64, top: u64, side: u64) -> Option<Self> {
        let (start, end) =
            (self.start.saturating_sub(left), self.end.saturating_sub(left).min(side));
        (start < end && (top..top + side).contains(&self.y)).then(|| Self {
            y: self.y - top,
            start,
            end,
            ..self
        })
    }
}

struct Builder {
    bytes_left: u64,
}

impl Builder {
    fn node(&mut self, spans: &[Span], level: u32) -> Option<Node> {
        if spans.is_empty() {
            return Some(Node::Empty);
        }
        // A byte for each span looked at bounds the time as well.
        let bytes = if level == BLOCK_LEVEL { Node::LEAF_BYTES } else { Node::BRANCH_BYTES };
        self.bytes_left = self.bytes_left.checked_sub(bytes + spans.len() as u64)?;
        if level == BLOCK_LEVEL {
            let mut states = [[0; 64]; 64];
            for span in spans {
                let [y, start, end] = [span.y, span.start, span.end].map(usize::try_from);
                states[y.ok()?][start.ok()?..end.ok()?].fill(span.cell.0);
            }
            let leaf = Node::from_states(&states);
            self.bytes_left = self.bytes_left.checked_sub(leaf.bytes() - bytes)?;
            return Some(leaf);
        }
        let half = 1 << (level - 1);
        let mut halves = |top: u64| {
            let mut quarter = |left| {
                let inside: Vec<Span> =
                    spans.iter().filter_map(|span| span.within(left, top, half)).collect();
                self.node(&inside, level - 1)
            };
            let mut here = spans.iter().filter(|span| (top..top + half).contains(&span.y));
            let west = quarter(0)?;
            let east = if here.all(|span| span.end - span.start == 2 * half) {
                west.clone()
            } else {
                quarter(half)?
            };
            Some([west, east])
        };
        let ([nw, ne], [sw, se]) = (halves(0)?, halves(half)?);
        Some(Node::branch([nw, ne, sw, se]))
    }
}
