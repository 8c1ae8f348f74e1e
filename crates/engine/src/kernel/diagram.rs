//! Any rule at all, as a binary decision diagram that is evaluated from the bottom up.
//!
//! Each gate chooses between two earlier results by one cell of the neighbourhood. Equal parts of
//! the rule's table share a gate, and a cell that does not matter has none.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use life_domain::Rule;
use life_domain::rule::NEIGHBOURHOODS;

use super::{Circuit, Logic, filled};

/// Where a result is kept: 0 and 1 are the constants. Nine inputs need at most 143.
type Wire = u8;

/// The gates that one cell controls, each choosing a wire for dead and one for alive.
struct Layer {
    /// The cell, in reading order.
    cell: usize,
    gates: Vec<[Wire; 2]>,
}

pub struct Diagram {
    /// The layers and the output, for each parity.
    phases: [(Vec<Layer>, Wire); 2],
}

impl Diagram {
    pub fn new(phases: &[Rule; 2]) -> Self {
        Self { phases: phases.each_ref().map(layers) }
    }
}

/// Takes the cells out of the table one at a time, each time the one that needs fewest gates.
fn layers(rule: &Rule) -> (Vec<Layer>, Wire) {
    let mut table: Vec<Wire> = (0..NEIGHBOURHOODS).map(|index| rule.lives(index).into()).collect();
    let mut cells: Vec<usize> = (0..9).rev().collect();
    let (mut layers, mut wires) = (Vec::new(), 2);
    while let Some((bit, (gates, rest))) = (0..cells.len())
        .map(|bit| (bit, eliminate(&table, bit, wires)))
        .min_by_key(|(_, (gates, _))| gates.len())
    {
        wires += gates.len();
        table = rest;
        layers.push(Layer { cell: cells.remove(bit), gates });
    }
    (layers, table[0])
}

/// The gates on one bit of the table's index, numbered from `first`, and the table of the rest.
#[expect(clippy::cast_possible_truncation, reason = "there are fewer than 256 wires")]
fn eliminate(table: &[Wire], bit: usize, first: usize) -> (Vec<[Wire; 2]>, Vec<Wire>) {
    let mut gates = Vec::new();
    let rest = (0..table.len()).filter(|index| index >> bit & 1 == 0).map(|index| {
        let choices = [table[index], table[index | 1 << bit]];
        if choices[0] == choices[1] {
            return choices[0];
        }
        let gate = gates.iter().position(|&gate| gate == choices).unwrap_or_else(|| {
            gates.push(choices);
            gates.len() - 1
        });
        (first + gate) as Wire
    });
    let rest = rest.collect();
    (gates, rest)
}

impl Logic for Diagram {
    #[inline(always)]
    fn wire<S: Simd, V: SimdInt<S>>(&self, simd: S) -> impl Circuit<V> {
        let mut wires = [[filled::<S, V>(simd, 0); 2]; 256];
        wires[1] = [filled(simd, u8::MAX); 2];
        Evaluator::<S, V> { diagram: self, wires, simd: PhantomData }
    }
}

struct Evaluator<'a, S, V> {
    diagram: &'a Diagram,
    wires: [[V; 2]; 256],
    simd: PhantomData<S>,
}

impl<S: Simd, V: SimdInt<S>> Circuit<V> for Evaluator<'_, S, V> {
    type Row = [V; 3];

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> [V; 3] {
        [west, centre, east]
    }

    #[inline(always)]
    fn pair(&mut self, rows: [[V; 3]; 4], odd: bool) -> [V; 2] {
        let (layers, output) = &self.diagram.phases[usize::from(odd)];
        let cells = rows.as_flattened();
        let mut next: Wire = 2;
        for Layer { cell, gates } in layers {
            let (upper, lower) = (cells[*cell], cells[cell + 3]);
            for &[dead, alive] in gates {
                let (dead, alive) = (self.wires[usize::from(dead)], self.wires[usize::from(alive)]);
                self.wires[usize::from(next)] = [
                    dead[0] ^ (dead[0] ^ alive[0]) & upper,
                    dead[1] ^ (dead[1] ^ alive[1]) & lower,
                ];
                next = next.wrapping_add(1);
            }
        }
        self.wires[usize::from(*output)]
    }
}
