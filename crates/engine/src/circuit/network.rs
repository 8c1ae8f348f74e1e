//! A circuit that is being worked on.

use fastrand::Rng;

use super::CELLS;
use super::gate::{A, B, Basis, C, Formula, Gate, Signal};
use super::truth::{Need, Truth};

/// The cost of a gate that serves one cell. Those that serve two or three cost their share of it.
pub const WHOLE: usize = 6;

#[derive(Clone)]
pub struct Network {
    pub basis: Basis,
    /// By signal. A cell's gate means nothing.
    pub sources: Vec<Gate>,
    pub truths: Vec<Truth>,
    /// The costs of the first signals, which are shared with other rows and so stay as they are.
    pub shared: Vec<usize>,
    pub output: Signal,
}

impl Network {
    pub fn new(basis: Basis) -> Self {
        Self {
            basis,
            sources: (0..CELLS).map(|cell| Gate::of_two(A, cell, cell)).collect(),
            truths: (0..CELLS).map(Truth::of_cell).collect(),
            shared: vec![0; CELLS],
            output: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.sources.len()
    }

    pub fn gates(&self) -> Vec<Gate> {
        self.sources[CELLS..].to_vec()
    }

    /// Adds a gate, as several if the basis does not have it.
    pub fn add(&mut self, gate: Gate) -> Signal {
        match self.basis {
            Basis::TwoInputs => self.add_formula(gate.table, gate.inputs),
            Basis::ThreeInputs => self.push(gate),
        }
    }

    fn add_formula(&mut self, table: u8, inputs: [Signal; 3]) -> Signal {
        if let Some(input) = [A, B, C].iter().position(|&wire| wire == table) {
            return inputs[input];
        }
        let Formula { last, parts, .. } = Formula::of(table);
        let [a, b] = parts.map(|part| self.add_formula(part, inputs));
        self.push(Gate::of_two(last, a, b))
    }

    fn push(&mut self, gate: Gate) -> Signal {
        let gate = gate.simplest();
        gate.as_wire().unwrap_or_else(|| {
            self.truths.push(Truth::of_gate(&gate, &self.truths));
            self.sources.push(gate);
            self.len() - 1
        })
    }

    /// Makes all the gates so far shared ones. Each of the new ones serves this many cells.
    pub fn share_among(&mut self, cells: usize) {
        self.shared.resize(self.len(), WHOLE / cells);
    }

    pub fn truncate(&mut self, length: usize) {
        self.sources.truncate(length);
        self.truths.truncate(length);
    }

    /// For each cell, roughly.
    pub fn instructions(&self) -> usize {
        self.cost(&self.in_use(|signal| signal)).div_ceil(WHOLE)
    }

    pub fn cost(&self, signals: &[Signal]) -> usize {
        signals.iter().map(|&signal| self.shared.get(signal).unwrap_or(&WHOLE)).sum()
    }

    /// The signals that the output needs, each after its inputs, once all are `replaced`.
    pub fn in_use(&self, replaced: impl Fn(Signal) -> Signal) -> Vec<Signal> {
        let (mut is_seen, mut order) = (vec![false; self.len()], Vec::with_capacity(self.len()));
        self.visit(replaced(self.output), &replaced, &mut is_seen, &mut order);
        order
    }

    fn visit(
        &self,
        signal: Signal,
        replaced: &impl Fn(Signal) -> Signal,
        is_seen: &mut [bool],
        order: &mut Vec<Signal>,
    ) {
        is_seen[signal] = true;
        for input in self.sources[signal].inputs.map(replaced) {
            if !is_seen[input] {
                self.visit(input, replaced, is_seen, order);
            }
        }
        order.push(signal);
    }

    /// Replaces signals, and drops the gates that are then of no use, shared ones apart.
    pub fn rewire(&mut self, replaced: impl Fn(Signal) -> Signal) {
        let (order, old, kept) = (self.in_use(&replaced), self.sources.clone(), self.shared.len());
        let mut renamed: Vec<_> = (0..self.len()).collect();
        self.truncate(kept);
        for signal in order.into_iter().filter(|&signal| signal >= kept) {
            let inputs = old[signal].inputs.map(|input| renamed[replaced(input)]);
            renamed[signal] = self.push(Gate { inputs, ..old[signal] });
        }
        self.output = renamed[replaced(self.output)];
    }

    /// A gate on three of these signals that meets the need, if there is one. Its table is the
    /// cheapest, or any at all if that `varies` it at no cost.
    pub fn gate_for(
        &self,
        need: Need,
        signals: &[Signal],
        varies: bool,
        random: &mut Rng,
    ) -> Option<Gate> {
        let told_apart = self.told_apart(need, signals, random);
        for (i, &first) in told_apart.iter().enumerate() {
            for (j, &second) in told_apart.iter().enumerate().skip(i + 1) {
                for (k, &third) in told_apart.iter().enumerate().skip(j + 1) {
                    if first | second | third == u64::MAX
                        && let inputs = [signals[i], signals[j], signals[k]]
                        && let Some((on, off)) = need.rows_on(inputs.map(|it| self.truths[it]))
                    {
                        let any = on | random.u8(..) & !off;
                        let is_free = varies && self.basis == Basis::ThreeInputs;
                        let table = if is_free { any } else { cheapest_table(on, off, any) };
                        return Some(Gate { inputs, table });
                    }
                }
            }
        }
        None
    }

    /// Takes eight neighbourhoods that must give a one and eight that must not, and gives each
    /// signal a bit for each pair of them that it tells apart. This rules out most gates cheaply.
    fn told_apart(&self, need: Need, signals: &[Signal], random: &mut Rng) -> Vec<u64> {
        if !(need.on.ever() && need.off.ever()) {
            return vec![u64::MAX; signals.len()];
        }
        let mut sample = |truth: Truth| [(); 8].map(|()| truth.index_near(random.u16(..)));
        let (on, off) = (sample(need.on), sample(need.off));
        let pairs = |&signal: &Signal| {
            let bit = |index: usize| u64::from(self.truths[signal].holds(index));
            let rows = on.iter().fold(0, |all, &index| all << 8 | bit(index));
            let columns = off.iter().fold(0, |all, &index| all << 1 | bit(index));
            (rows * 0xff) ^ (columns * 0x0101_0101_0101_0101)
        };
        signals.iter().map(pairs).collect()
    }
}

/// The table with the shortest formula that has these rows on and off. `first` wins a tie.
fn cheapest_table(on: u8, off: u8, first: u8) -> u8 {
    let free = !(on | off);
    let subsets = std::iter::successors(Some(free), |&rows| Some(rows.checked_sub(1)? & free));
    subsets.map(|rows| first ^ rows).min_by_key(|&it| Formula::of(it).gates).unwrap_or(first)
}
