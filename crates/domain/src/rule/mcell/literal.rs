//! A rule that is run on every cell of a finite board, with no background taken away. So it may fill
//! empty space, and may treat the board's edges in its own way.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Summed;
use crate::rule::margolus::BlockTable;
use crate::rule::style::{RED, YELLOW};
use crate::rule::{Colour, Margolus, Rule, Style};
use crate::{Cell, Edges, Grid, Phase, Size, Topology};

/// What stands beyond an edge that does not wrap. A rule that asks for it has no such state.
const OUTSIDE: u8 = u8::MAX;

const WALL: Colour = [0x80, 0x88, 0x90];

#[expect(clippy::large_enum_variant, reason = "a rule has one, which its clones share")]
pub enum Law {
    Summed(Summed),
    Cyclic(Cyclic),
    /// Margolus, from the board's top-left cell. The board always wraps, and a block with a state
    /// above 1 in it stays as it is.
    Blocks(BlockTable),
}

/// A cell takes the next state round a cycle, if enough cells within its range have that state.
pub struct Cyclic {
    pub range: usize,
    pub threshold: u16,
    pub states: u8,
    pub is_diamond: bool,
    /// Greenberg and Hastings's variant, in which only state 0 waits.
    pub always_ages: bool,
}

/// Two are equal when they are written alike.
#[derive(Clone)]
pub struct Literal {
    text: Arc<str>,
    law: Arc<Law>,
    /// The generations that it stands for.
    phase: Phase,
}

impl Literal {
    pub(super) fn new(text: String, law: Law) -> Self {
        let phase = Phase::first(if matches!(law, Law::Blocks(_)) { 2 } else { 1 });
        Self { text: text.into(), law: law.into(), phase }
    }

    /// A rule that does the same on this surface and runs on any other, if there is one.
    #[must_use]
    pub fn translated(&self, topology: Topology, has_higher_states: bool) -> Option<Rule> {
        let is_torus = matches!(topology, Topology::Finite { edges: Edges::Torus, .. });
        // Its blocks start at even places, and so must the board.
        let has_even_corner = |size: Size| size.width() % 4 == 0 && size.height() % 4 == 0;
        match &*self.law {
            Law::Summed(rule)
                if !rule.mirrors_the_middle || is_torus || topology == Topology::Plane =>
            {
                rule.translated(self.text.split('/').nth(1)?)
            }
            &Law::Blocks(table) if table[0] == 0 && !has_higher_states => Margolus::new(table)
                .filter(|_| topology.size().is_none_or(has_even_corner))
                .map(Rule::Margolus),
            _ => None,
        }
    }

    #[must_use]
    pub fn always_wraps(&self) -> bool {
        matches!(*self.law, Law::Blocks(_))
    }

    #[must_use]
    pub fn states(&self) -> usize {
        match &*self.law {
            Law::Summed(rule) => rule.states(),
            Law::Cyclic(rule) => rule.states.into(),
            Law::Blocks(_) => 256,
        }
    }

    pub(in crate::rule) fn style(&self) -> Style {
        let mut style = Style::default();
        if self.states() > 2 {
            style.paint_gradient(self.states(), YELLOW, RED);
        }
        if self.always_wraps() {
            style.colours.extend((2..=u8::MAX).map(|wall| (Cell(wall), WALL)));
        }
        style
    }

    pub(in crate::rule) fn reach(&self) -> usize {
        if let Law::Cyclic(rule) = &*self.law { rule.range } else { 1 }
    }

    pub(in crate::rule) fn stored_phases(&self) -> Vec<Self> {
        let phases = (0..self.phase.period()).map(|later| self.phase.after(later));
        phases.map(|phase| Self { phase, ..self.clone() }).collect()
    }

    /// What becomes of the middle one of nine cells at an even place, with nothing alive beyond them.
    pub(in crate::rule) fn next_state(&self, nearest: [u8; 9]) -> u8 {
        let board: Vec<_> = (0..16)
            .map(|at| if at % 4 > 0 && at > 4 { nearest[at - 4 - at / 4] } else { 0 })
            .collect();
        self.next_board(&board, 4, false)[10]
    }

    pub(crate) fn next_grid(&self, grid: &Grid, edges: Edges) -> Grid {
        let (size, mut next) = (grid.size(), grid.clone());
        let cells: Vec<_> = size.coordinates().map(|at| grid.cell(at).0).collect();
        let cells = self.next_board(&cells, size.columns(), edges == Edges::Torus);
        size.coordinates().zip(cells).for_each(|(at, state)| next.set(at, Cell(state)));
        next
    }

    /// The next generation of a board that has a byte for each cell, row after row.
    #[must_use]
    pub fn next_board(&self, cells: &[u8], width: usize, wraps: bool) -> Vec<u8> {
        let surrounded =
            |outside| Surrounded::new(cells, width, self.reach(), (!wraps).then_some(outside));
        match &*self.law {
            Law::Summed(rule) => {
                sum(rule, &surrounded(if rule.mirrors_the_middle { OUTSIDE } else { 0 }))
            }
            Law::Cyclic(rule) => cycle(rule, &surrounded(OUTSIDE)),
            Law::Blocks(table) => swap_blocks(table, cells, width, self.phase),
        }
    }
}

/// A board with a border of what its cells see beyond the edges.
struct Surrounded {
    rows: Vec<Vec<u8>>,
    width: usize,
    border: usize,
}

impl Surrounded {
    /// Without a state for the outside, the board wraps.
    fn new(cells: &[u8], width: usize, border: usize, outside: Option<u8>) -> Self {
        let source = |at: usize, length: usize| match outside {
            Some(_) => at.checked_sub(border).filter(|&it| it < length),
            None => Some((at + border * (length - 1)) % length),
        };
        let (height, blank) = (cells.len() / width, outside.unwrap_or(0));
        let row = |y| {
            let Some(y) = source(y, height) else { return vec![blank; width + 2 * border] };
            let (row, after) = (&cells[y * width..][..width], border + width);
            let beyond = |x| source(x, width).map_or(blank, |x| row[x]);
            (0..border)
                .map(beyond)
                .chain(row.iter().copied())
                .chain((after..after + border).map(beyond))
                .collect()
        };
        Self { rows: (0..height + 2 * border).map(row).collect(), width, border }
    }

    /// For each row of the board, the rows that it sees.
    fn views(&self) -> impl Iterator<Item = &[Vec<u8>]> {
        self.rows.windows(2 * self.border + 1)
    }
}

fn sum(rule: &Summed, board: &Surrounded) -> Vec<u8> {
    let next = |rows: &[Vec<u8>], x: usize| {
        let nearest: [u8; 9] = std::array::from_fn(|at| rows[at / 3][x + at % 3]);
        rule.next_state(
            nearest
                .map(|it| if it == OUTSIDE && rule.mirrors_the_middle { nearest[4] } else { it }),
        )
    };
    board.views().flat_map(|rows| (0..board.width).map(move |x| next(rows, x))).collect()
}

/// It takes one offset at a time for a whole row, which the compiler turns into vectors.
fn cycle(rule: &Cyclic, board: &Surrounded) -> Vec<u8> {
    let (range, mut next) = (rule.range, Vec::new());
    for rows in board.views() {
        let own = &rows[range][range..][..board.width];
        let wanted: Vec<_> =
            own.iter().map(|&it| if it >= rule.states - 1 { 0 } else { it + 1 }).collect();
        let mut counts = vec![0u16; own.len()];
        for (y, row) in rows.iter().enumerate() {
            let cut = if rule.is_diamond { y.abs_diff(range) } else { 0 };
            for x in cut..=2 * range - cut {
                for (count, (seen, wanted)) in counts.iter_mut().zip(row[x..].iter().zip(&wanted)) {
                    *count += u16::from(seen == wanted);
                }
            }
        }
        let moves = |state, count| count >= rule.threshold || rule.always_ages && state > 0;
        let cells = own.iter().zip(wanted).zip(counts);
        next.extend(
            cells.map(|((&state, wanted), count)| if moves(state, count) { wanted } else { state }),
        );
    }
    next
}

/// On a board with an odd side two blocks share a line, and the later one decides it.
fn swap_blocks(table: &BlockTable, cells: &[u8], width: usize, phase: Phase) -> Vec<u8> {
    let pairs = |length: usize| {
        let starts = (length - phase.index()..2 * length).step_by(2);
        starts.map(move |start| [start % length, (start + 1) % length])
    };
    let mut next = cells.to_vec();
    for [top, bottom] in pairs(cells.len() / width) {
        for [left, right] in pairs(width) {
            let places = [(top, left), (top, right), (bottom, left), (bottom, right)]
                .map(|(y, x)| y * width + x);
            let block = places.map(|it| cells[it]);
            let number = block
                .iter()
                .try_rfold(0, |number, &it| (it < 2).then(|| 2 * number + usize::from(it)));
            for (bit, place) in places.into_iter().enumerate() {
                next[place] = number.map_or(block[bit], |it| table[it] >> bit & 1);
            }
        }
    }
    next
}

impl PartialEq for Literal {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
