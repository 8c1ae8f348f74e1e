//! Shortening a circuit by a random walk among those that do the same.
//!
//! A move takes a gate, works out in which neighbourhoods its value reaches the output, and makes
//! it anew without one of its inputs. Gates that nothing needs any more fall away. A move that
//! lengthens the circuit is kept now and then, which leads out of dead ends.

use fastrand::Rng;

use super::gate::{Gate, Signal};
use super::network::{Network, WHOLE};
use super::truth::{Need, Truth};

/// Moves times signals: about ten milliseconds.
const WORK: usize = 70_000;

/// The signals that one move chooses its inputs from.
const CANDIDATES: usize = 18;

/// Random gates are among them, so that a move can bring in a function that is not there yet.
const NEW_GATES: usize = 3;

/// One in this many moves may add a gate.
const UPHILL: u32 = 8;

pub fn shrink(mut network: Network) -> Network {
    let mut random = Rng::with_seed(0);
    network.rewire(|signal| signal);
    let mut cost = network.cost(&network.in_use(|signal| signal));
    let (mut best, mut work) = ((cost, network.clone()), 0);
    while work < WORK && network.len() > network.shared.len() {
        let (length, target) = (network.len(), random.usize(network.shared.len()..network.len()));
        work += length;
        let allowed = cost + if random.u32(..UPHILL) == 0 { WHOLE } else { 0 };
        let remade = remake(&mut network, target, &mut random).unwrap_or(target);
        let replaced = |signal| if signal == target { remade } else { signal };
        if remade != target
            && let new_cost = network.cost(&network.in_use(replaced))
            && new_cost <= allowed
        {
            network.rewire(replaced);
            cost = new_cost;
        } else {
            network.truncate(length);
        }
        if cost < best.0 {
            best = (cost, network.clone());
        }
    }
    best.1
}

/// Adds gates for a signal that can stand in for the target.
fn remake(network: &mut Network, target: Signal, random: &mut Rng) -> Option<Signal> {
    let (need, mut is_barred) = need_of(network, target);
    is_barred[network.sources[target].inputs[random.usize(..3)]] = true;
    let mut signals = candidates(network, target, &is_barred, random);
    for _ in 0..NEW_GATES {
        let inputs = [(); 3].map(|()| signals[random.usize(..signals.len() / 2)]);
        let tables = [Gate::XOR, Gate::AND, Gate::OR, Gate::SECOND_ONLY];
        let table = match network.basis {
            super::Basis::TwoInputs => tables[random.usize(..tables.len())],
            super::Basis::ThreeInputs => random.u8(..) & !1,
        };
        signals.push(network.add(Gate { inputs, table }));
    }
    random.shuffle(&mut signals);
    let gate = network.gate_for(need, &signals, random.bool(), random)?;
    Some(network.add(gate))
}

/// What the output needs of a signal, and which signals depend on it.
fn need_of(network: &Network, target: Signal) -> (Need, Vec<bool>) {
    let (mut flipped, mut depends) = (network.truths.clone(), vec![false; network.len()]);
    (flipped[target], depends[target]) = (!flipped[target], true);
    for (signal, gate) in network.sources.iter().enumerate().skip(target + 1) {
        if gate.inputs.iter().any(|&input| depends[input]) {
            (flipped[signal], depends[signal]) = (Truth::of_gate(gate, &flipped), true);
        }
    }
    let matters = flipped[network.output] ^ network.truths[network.output];
    (Need::exactly(network.truths[target]).within(matters), depends)
}

/// Mostly the signals that the target is made from, and others that are made from those.
fn candidates(
    network: &Network,
    target: Signal,
    is_barred: &[bool],
    random: &mut Rng,
) -> Vec<Signal> {
    let inputs = |signal: Signal| network.sources[signal].inputs;
    let mut is_near = vec![false; network.len()];
    for input in inputs(target).into_iter().flat_map(|it| inputs(it).into_iter().chain([it])) {
        is_near[input] = true;
    }
    let rank = |signal: Signal| {
        let spread = match signal {
            _ if is_near[signal] => 1,
            _ if inputs(signal).iter().any(|&input| is_near[input]) => 8,
            _ if signal >= network.shared.len() => 16,
            _ => 32,
        };
        random.usize(..spread << 8) << 16 | signal
    };
    let mut ranks: Vec<_> = (0..network.len()).filter(|&it| !is_barred[it]).map(rank).collect();
    ranks.sort_unstable();
    ranks.iter().take(CANDIDATES).map(|rank| rank & 0xffff).collect()
}
