//! A rule in which each of nine cells adds a number for its place and its state, and the sum and the
//! middle cell give the next state. Six of `MCell`'s families are of this kind.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::hash::BuildHasher;

use crate::rule::generations::decayed;
use crate::rule::{
    Generations, NamedRule, Nearest, Neighbourhood, Rule, RuleSource, Transitions, Tree,
    TwoStateRule,
};

/// No rule that people wrote comes near it.
const MOST_SUMS: i64 = 1 << 12;

const MIDDLE: usize = 4;
const CORNERS: [usize; 4] = [0, 2, 6, 8];

/// The places in the order in which a tree asks for them.
const TREE_ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, MIDDLE];

pub struct Summed {
    /// For each place in reading order, and each state.
    weights: [Vec<i64>; 9],
    least: i64,
    /// For each sum from the least on, and each state of the middle cell.
    results: Vec<Vec<u8>>,
    /// Whether a neighbour outside the board counts as a copy of the middle cell, and not as dead.
    pub mirrors_the_middle: bool,
}

impl Summed {
    pub fn new(
        states: usize,
        weight: impl Fn(usize, u8) -> i64,
        result: impl Fn(u8, i64) -> u8,
    ) -> Result<Self, String> {
        let all = || (0..=u8::MAX).take(states);
        let weights: [Vec<_>; 9] =
            std::array::from_fn(|place| all().map(|it| weight(place, it)).collect());
        let extreme = |pick: fn(i64, i64) -> i64| {
            weights.iter().map(|it| it.iter().copied().reduce(pick).unwrap_or(0)).sum::<i64>()
        };
        let (least, most) = (extreme(i64::min), extreme(i64::max));
        if most - least > MOST_SUMS {
            return Err(format!("its weights may add up to {MOST_SUMS} at most"));
        }
        let results = (least..=most).map(|sum| all().map(|it| result(it, sum)).collect()).collect();
        Ok(Self { weights, least, results, mirrors_the_middle: false })
    }

    pub fn states(&self) -> usize {
        self.weights[0].len()
    }

    pub fn next_state(&self, nearest: Nearest) -> u8 {
        let weight = |(weights, state): (&Vec<i64>, u8)| {
            weights.get(usize::from(state)).copied().unwrap_or(0)
        };
        self.result(nearest[MIDDLE], self.weights.iter().zip(nearest).map(weight).sum())
    }

    fn result(&self, state: u8, sum: i64) -> u8 {
        let results = usize::try_from(sum - self.least).ok().and_then(|it| self.results.get(it));
        results.and_then(|it| it.get(usize::from(state))).copied().unwrap_or(0)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        let counts = |&place: &usize| self.weights[place].iter().any(|&weight| weight != 0);
        if CORNERS.iter().any(counts) { Neighbourhood::Moore } else { Neighbourhood::VonNeumann }
    }

    /// The same rule in a notation if one has it, or else as a tree. Nothing, if it fills empty space.
    pub fn translated(&self, family: &str) -> Option<Rule> {
        let cells = |index: usize| std::array::from_fn(|at| u8::from(index << at & 256 != 0));
        let base = TwoStateRule::from_fn(|index| self.next_state(cells(index)) == 1);
        let base = base.counted_in(self.neighbourhood());
        let last_state = u8::try_from(self.states() - 1).ok()?;
        match last_state {
            _ if self.next_state([0; 9]) != 0 => None,
            1 => Some(base.into()),
            _ if self.only_decays(last_state) => {
                Generations::new(base, last_state).ok().map(Rule::Generations)
            }
            _ => self.as_tree(family).map(Rule::from),
        }
    }

    fn only_decays(&self, last_state: u8) -> bool {
        let decays = |(state, &next): (u8, &u8)| next == decayed(state, next == 1, last_state);
        self.weights.iter().all(|it| it[2..].iter().all(|&weight| weight == it[0]))
            && self.results.iter().all(|it| (0..=last_state).zip(it).all(decays))
    }

    /// With a rule file that Golly reads, under a name that tells it from others.
    fn as_tree(&self, family: &str) -> Option<NamedRule> {
        let (states, neighbourhood) = (self.states(), self.neighbourhood());
        let order =
            &TREE_ORDER[if neighbourhood == Neighbourhood::Moore { 0 } else { CORNERS.len() }..];
        let mut nodes = Vec::new();
        self.node(order, 0, &mut BTreeMap::new(), &mut nodes);
        let mut tree = Tree::new(states, neighbourhood);
        let mut text = format!(
            "num_states={states}\nnum_neighbors={}\nnum_nodes={}\n",
            order.len() - 1,
            nodes.len()
        );
        for node in &nodes {
            tree.add(node[0], &node[1..]).ok()?;
            writeln!(text, "{}", node.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
                .ok()?;
        }
        let name =
            format!("MCell{family}{:08X}", rustc_hash::FxBuildHasher.hash_one(&text) & 0xffff_ffff);
        let text = format!("@RULE {name}\n@TREE\n{text}").into();
        Some(
            NamedRule::new(&name, Transitions::Tree(tree))?
                .with_source(RuleSource { text, is_installed: false }),
        )
    }

    /// The number of the node that has yet to ask for some places. A node is its level and its entries.
    fn node(
        &self,
        places: &[usize],
        sum: i64,
        known: &mut BTreeMap<(usize, i64), u32>,
        nodes: &mut Vec<Vec<u32>>,
    ) -> u32 {
        if let Some(&number) = known.get(&(places.len(), sum)) {
            return number;
        }
        let mut node = vec![u32::try_from(places.len()).unwrap_or(0)];
        for (state, weight) in (0..=u8::MAX).zip(&self.weights[places[0]]) {
            node.push(match &places[1..] {
                [] => self.result(state, sum + weight).into(),
                rest => self.node(rest, sum + weight, known, nodes),
            });
        }
        let index = nodes.iter().position(|it| *it == node).unwrap_or_else(|| {
            nodes.push(node);
            nodes.len() - 1
        });
        *known.entry((places.len(), sum)).or_insert(u32::try_from(index).unwrap_or(0))
    }
}
