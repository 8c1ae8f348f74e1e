//! A first circuit for a rule, which is right but long.

use fastrand::Rng;
use life_domain::rule::{CENTRE, NEIGHBOURHOODS};

use super::CELLS;
use super::gate::{A, B, Basis, C, Gate, Signal};
use super::network::Network;
use super::truth::{Need, Truth};

/// The signal of the cell itself.
const ITSELF: Signal = 4;

/// A longer draft than this many table lookups does not shrink enough.
const MAX_LOOKUPS: usize = 2;

/// A last gate is looked for among this many signals.
const NEWEST: usize = 24;

pub fn draft(rule: Truth, basis: Basis, is_flippable: bool) -> Option<Network> {
    let matters =
        |bit: &usize| (0..NEIGHBOURHOODS).any(|it| rule.holds(it) != rule.holds(it ^ bit));
    let seen: usize = (0..CELLS).map(|cell| 1 << cell).filter(matters).sum::<usize>() & !CENTRE;
    let neighbours: Vec<_> = (0..CELLS).filter(|cell| seen >> (8 - cell) & 1 == 1).collect();
    let mut draft = Draft { network: Network::new(basis), random: Rng::with_seed(0) };
    let mut sums = match neighbours.len() {
        8 => draft.sum_rows(is_flippable),
        _ => neighbours.chunks(3).flat_map(|cells| draft.sum(cells)).collect(),
    };
    sums.push(ITSELF);
    let counting = nearest_counting_rule(rule, seen);
    let base = draft.decide(Need::exactly(counting), &sums)?;
    let all = [sums, neighbours].concat();
    let correction = draft.decide(Need::exactly(rule ^ counting), &all)?;
    draft.network.output = draft.network.add(Gate::of_two(Gate::XOR, base, correction));
    Some(draft.network)
}

/// For each state and each count of the `seen` neighbours, what the rule mostly does.
fn nearest_counting_rule(rule: Truth, seen: usize) -> Truth {
    let class = |index: usize| (index & seen).count_ones() as usize * 2 + index / CENTRE % 2;
    let mut votes = [0; 18];
    for index in 0..NEIGHBOURHOODS {
        votes[class(index)] += if rule.holds(index) { 1 } else { -1 };
    }
    Truth::from_fn(|index| votes[class(index)] > 0)
}

struct Draft {
    network: Network,
    random: Rng,
}

impl Draft {
    /// The ones and the twos of three signals. Fewer are left as they are.
    fn sum(&mut self, signals: &[Signal]) -> Vec<Signal> {
        let &[a, b, c] = signals else { return signals.to_vec() };
        let mut add = |table, inputs| self.network.add(Gate { inputs, table });
        let mut two = |table, a, b| add(table, [a, b, b]);
        let (either, both) = (two(Gate::XOR, a, b), two(Gate::AND, a, b));
        match self.network.basis {
            Basis::TwoInputs => [(A ^ B, [either, c, c]), (A & B | C, [either, c, both])],
            Basis::ThreeInputs => [(A ^ B ^ C, [a, b, c]), (A & B | (A ^ B) & C, [a, b, c])],
        }
        .map(|(table, inputs)| self.network.add(Gate { inputs, table }))
        .to_vec()
    }

    /// Four signals that tell the total of all nine cells. A row's sum serves three rows, and
    /// whatever treats the two lower rows alike serves two.
    fn sum_rows(&mut self, is_flippable: bool) -> Vec<Signal> {
        let [above, own, below] = [0, 3, 6].map(|west| self.sum(&[west, west + 2, west + 1]));
        self.network.share_among(3);
        for digit in (0..2).filter(|_| is_flippable) {
            for table in [Gate::XOR, Gate::AND, Gate::OR] {
                self.network.add(Gate::of_two(table, own[digit], below[digit]));
            }
        }
        self.network.share_among(2);
        (0..2).flat_map(|digit| self.sum(&[own[digit], below[digit], above[digit]])).collect()
    }

    /// A decision tree on these signals, which ends wherever one gate can do the rest.
    fn decide(&mut self, need: Need, signals: &[Signal]) -> Option<Signal> {
        let network = &mut self.network;
        let is_enough = |&it: &Truth| !(need.on & !it).ever() && !(need.off & it).ever();
        if let Some(signal) = network.truths.iter().position(is_enough) {
            return Some(signal);
        }
        let newest = (network.shared.len()..network.len()).rev();
        let inputs: Vec<_> =
            signals.iter().copied().chain(newest).chain(0..3).take(NEWEST).collect();
        if let Some(gate) = network.gate_for(need, &inputs, false, &mut self.random) {
            return Some(network.add(gate));
        }
        if network.len() > MAX_LOOKUPS * network.basis.lookup_cost() {
            return None;
        }
        let parts =
            |by: Signal| [!network.truths[by], network.truths[by]].map(|it| need.within(it));
        let splits = |&by: &Signal| parts(by).iter().all(|it| it.on.ever() || it.off.ever());
        let doubt_after = |by: Signal| parts(by).map(doubt).iter().sum::<f64>();
        let by = (signals.iter().copied().filter(splits))
            .min_by(|&one, &other| doubt_after(one).total_cmp(&doubt_after(other)))?;
        let [if_off, if_on] = parts(by);
        let inputs = [by, self.decide(if_on, signals)?, self.decide(if_off, signals)?];
        Some(self.network.add(Gate { inputs, table: A & B | !A & C }))
    }
}

/// How far a need is from being constant: the square root makes lopsided parts the best.
fn doubt(need: Need) -> f64 {
    f64::from(need.on.count() * need.off.count()).sqrt()
}
