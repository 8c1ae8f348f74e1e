//! Cells of any number of states, with a layer of [`Bits`] for each binary digit of a state.

use life_domain::{Cell, Coordinates, Phase, Rect, Rule};
use life_objects::Cells;

use crate::bits::Bits;

#[derive(Debug)]
pub struct Board {
    pub layers: Vec<Bits>,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { layers: self.layers.clone() }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.layers.clone_from(&other.layers);
    }
}

/// Adds a word to a hash.
#[inline]
pub fn mixed(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Board {
    pub fn empty(rule: &Rule) -> Self {
        Self { layers: vec![Bits::default(); (rule.states() - 1).ilog2() as usize + 1] }
    }

    pub fn of(cells: &Cells, rule: &Rule) -> Self {
        let mut board = Self::empty(rule);
        board.load(cells);
        board
    }

    pub fn load(&mut self, cells: &Cells) {
        for (digit, layer) in self.layers.iter_mut().enumerate() {
            layer.clear();
            let set = cells.with_states().filter(|(_, cell)| cell.0 >> digit & 1 == 1);
            set.for_each(|(at, _)| layer.insert(at));
        }
    }

    pub fn cell(&self, at: Coordinates) -> Cell {
        Cell(self.layers.iter().rev().fold(0, |high, layer| high << 1 | u8::from(layer.has(at))))
    }

    pub fn cells(&self) -> Cells {
        let mut live = Bits::default();
        self.live_cells(&mut live);
        live.cells().map(|at| (at, self.cell(at))).collect()
    }

    /// Makes `live` the cells in any state.
    pub fn live_cells(&self, live: &mut Bits) {
        live.clone_from(&self.layers[0]);
        self.layers[1..].iter().for_each(|layer| live.add(layer, Coordinates::default()));
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.layers[1..].iter().map(Bits::bounds).fold(self.layers[0].bounds(), Rect::including)
    }

    /// Adds cells where there are none, or takes away cells that are there.
    #[inline]
    pub fn toggle(&mut self, other: &Self, by: Coordinates) {
        self.layers.iter_mut().zip(&other.layers).for_each(|(own, theirs)| own.toggle(theirs, by));
    }

    /// It is the same wherever the cells lie.
    #[inline]
    pub fn hash(&self, phase: Phase) -> u64 {
        let bounds = self.bounds();
        let start = mixed(bounds.width() as u64, (phase.index() as u64) << 32);
        self.layers.iter().fold(start, |hash, layer| layer.fold(bounds, hash, mixed))
    }
}
