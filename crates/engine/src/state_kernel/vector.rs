//! Generations and History, a vector of bytes at a time.
//!
//! Each row is boiled down to a code for each cell and its two side neighbours, which then serves
//! three rows. Byte shuffles read the two-state rule's verdict from the three codes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use life_domain::TwoStateRule;

use super::canvas::{Canvas, MARGIN, MAX_WIDTH};

type Table = [u8; 16];

pub struct VectorRule {
    verdict: Verdict,
    family: Family,
}

enum Verdict {
    /// By the count of all nine cells: bit 0 if a dead cell is born, bit 1 if a live one survives.
    Counted(Table),
    /// By the row above and the cell's own: a bit for each row below.
    Arranged([Table; 4]),
}

#[derive(Clone, Copy)]
enum Family {
    Generations {
        last_state: u8,
    },
    /// The neighbours that a wall kills, as the bits of an index.
    History {
        neighbours: usize,
    },
}

const WALL: u8 = 6;

/// The next state in a History rule, by the state, and from 8 on for a cell that lives.
const HISTORY: Table = [0, 2, 2, 4, 4, 4, WALL, 0, 1, 1, 1, 3, 3, 5, WALL, 0];

const ONE_BIT: Table = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

impl VectorRule {
    pub fn generations(base: &TwoStateRule, states: usize) -> Self {
        let last_state = u8::try_from(states - 1).unwrap_or(u8::MAX);
        Self { verdict: Verdict::of(base), family: Family::Generations { last_state } }
    }

    pub fn history(base: &TwoStateRule) -> Self {
        let neighbours = base.neighbourhood().mask();
        Self { verdict: Verdict::of(base), family: Family::History { neighbours } }
    }

    /// One generation, of all but the outermost `spoiled` rows.
    pub fn step(&self, level: Level, canvas: &mut Canvas, spoiled: usize) {
        let counted = matches!(self.verdict, Verdict::Counted(_));
        match (counted, matches!(self.family, Family::History { .. })) {
            (true, false) => {
                dispatch!(level, simd => self.walk::<_, true, false>(simd, canvas, spoiled));
            }
            (false, false) => {
                dispatch!(level, simd => self.walk::<_, false, false>(simd, canvas, spoiled));
            }
            (true, true) => {
                dispatch!(level, simd => self.walk::<_, true, true>(simd, canvas, spoiled));
            }
            (false, true) => {
                dispatch!(level, simd => self.walk::<_, false, true>(simd, canvas, spoiled));
            }
        }
        std::mem::swap(&mut canvas.cells, &mut canvas.spare);
    }

    /// Goes down each column of vectors, so that a row's codes stay in registers.
    #[inline(always)]
    fn walk<S: Simd, const COUNTED: bool, const MARKED: bool>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        spoiled: usize,
    ) {
        let logic = Logic::<S, COUNTED, MARKED>::new(simd, self);
        let rows = canvas.frame.height() - 2 * spoiled;
        for x in (0..canvas.frame.width()).step_by(S::u8s::LEN) {
            let first = MARGIN + spoiled * MAX_WIDTH + x;
            let from = canvas.cells[first - MAX_WIDTH - 1..].as_chunks::<MAX_WIDTH>().0;
            let to = canvas.spare[first..].as_chunks_mut::<MAX_WIDTH>().0;
            let (mut above, mut own) = (logic.row(&from[0]), logic.row(&from[1]));
            for (below, next) in from[2..][..rows].iter().zip(to) {
                let below = logic.row(below);
                logic.next(above, own, below).store_slice(&mut next[..S::u8s::LEN]);
                (above, own) = (own, below);
            }
        }
    }
}

impl Verdict {
    fn of(rule: &TwoStateRule) -> Self {
        if let Some(counts) = rule.counts() {
            let has = |counts: u16, count: usize| u8::from(counts >> count & 1 == 1);
            return Self::Counted(std::array::from_fn(|all| {
                has(counts.birth, all) | has(counts.survival << 1, all) << 1
            }));
        }
        Self::Arranged(std::array::from_fn(|table| {
            std::array::from_fn(|index| {
                let lives =
                    |below| u8::from(rule.lives((16 * table + index) << 3 | below)) << below;
                (0..8).map(lives).sum()
            })
        }))
    }
}

#[derive(Clone, Copy)]
struct Row<V> {
    states: V,
    /// The live ones among a cell and its side neighbours: their count, or else a bit each.
    live: V,
    /// The same bits for the walls.
    walls: V,
}

struct Logic<S: Simd, const COUNTED: bool, const MARKED: bool> {
    simd: S,
    tables: [S::u8s; 4],
    last_state: S::u8s,
    /// The bits of each row's code that are neighbours.
    neighbours: [S::u8s; 3],
}

impl<S: Simd, const COUNTED: bool, const MARKED: bool> Logic<S, COUNTED, MARKED> {
    #[inline(always)]
    fn new(simd: S, rule: &VectorRule) -> Self {
        let [a, b, c, d] = match &rule.verdict {
            Verdict::Counted(table) => &[*table; 4],
            Verdict::Arranged(tables) => tables,
        };
        let (last_state, neighbours) = match rule.family {
            Family::Generations { last_state } => (last_state, 0),
            Family::History { neighbours } => (WALL, neighbours),
        };
        let [above, own, below] = [6, 3, 0].map(|shift| (neighbours >> shift & 7).to_le_bytes()[0]);
        Self {
            simd,
            tables: [table(simd, a), table(simd, b), table(simd, c), table(simd, d)],
            last_state: S::u8s::splat(simd, last_state),
            neighbours: [
                S::u8s::splat(simd, above),
                S::u8s::splat(simd, own),
                S::u8s::splat(simd, below),
            ],
        }
    }

    #[inline(always)]
    fn all(&self, byte: u8) -> S::u8s {
        S::u8s::splat(self.simd, byte)
    }

    /// `cells` starts one to the west.
    #[inline(always)]
    fn row(&self, cells: &[u8; MAX_WIDTH]) -> Row<S::u8s> {
        let west = S::u8s::from_slice(self.simd, &cells[..S::u8s::LEN]);
        let states = S::u8s::from_slice(self.simd, &cells[1..][..S::u8s::LEN]);
        let east = S::u8s::from_slice(self.simd, &cells[2..][..S::u8s::LEN]);
        let (one, wall) = (self.all(1), self.all(WALL));
        let live =
            if MARKED { [west & one, states & one, east & one] } else { [west, states, east] };
        Row {
            states,
            live: self.code(live, one, if COUNTED { [1, 1, 1] } else { [4, 2, 1] }),
            walls: self.code([west, states, east], wall, [4, 2, 1]),
        }
    }

    /// The sum of the weights of those of three cells that are in a state.
    #[inline(always)]
    fn code(&self, [a, b, c]: [S::u8s; 3], state: S::u8s, weights: [u8; 3]) -> S::u8s {
        let none = self.all(0);
        a.simd_eq(state).select(self.all(weights[0]), none)
            + b.simd_eq(state).select(self.all(weights[1]), none)
            + c.simd_eq(state).select(self.all(weights[2]), none)
    }

    #[inline(always)]
    fn next(&self, above: Row<S::u8s>, own: Row<S::u8s>, below: Row<S::u8s>) -> S::u8s {
        let (none, one, states) = (self.all(0), self.all(1), own.states);
        let alive = if MARKED { states & one } else { states };
        // Not zero where the two-state rule gives a live cell.
        let lives = if COUNTED {
            self.tables[0].swizzle_dyn_within_blocks(above.live + own.live + below.live)
                & (alive + one)
        } else {
            self.arranged(above.live, own.live)
                & table(self.simd, &ONE_BIT).swizzle_dyn_within_blocks(below.live)
        };
        if MARKED {
            let [north, sides, south] = self.neighbours;
            let walls = above.walls & north | own.walls & sides | below.walls & south;
            let doomed = lives.simd_eq(none) | walls.min(alive).simd_eq(one);
            return table(self.simd, &HISTORY)
                .swizzle_dyn_within_blocks(doomed.select(states, states + self.all(8)));
        }
        let older =
            (states.simd_eq(none) | states.simd_eq(self.last_state)).select(none, states + one);
        (lives.simd_eq(none) | states.simd_gt(one)).select(older, one)
    }

    #[inline(always)]
    fn arranged(&self, above: S::u8s, own: S::u8s) -> S::u8s {
        let none = self.all(0);
        let west = (above & self.all(4)).simd_eq(none);
        let middle = (above & self.all(2)).simd_eq(none);
        let east = (above & self.all(1)).simd_eq(none);
        let index = east.select(own, own + self.all(8));
        let [a, b, c, d] = self.tables;
        west.select(
            middle.select(a.swizzle_dyn_within_blocks(index), b.swizzle_dyn_within_blocks(index)),
            middle.select(c.swizzle_dyn_within_blocks(index), d.swizzle_dyn_within_blocks(index)),
        )
    }
}

#[inline(always)]
fn table<S: Simd>(simd: S, table: &Table) -> S::u8s {
    S::u8s::block_splat(SimdBase::from_slice(simd, table))
}
