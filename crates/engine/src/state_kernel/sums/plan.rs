//! How to reach a range rule's sum in the fewest operations.
//!
//! After the cells are replaced by their running totals along some direction, a line of equal
//! weights in that direction is just two terms, one at each end. Where many pairs of terms then
//! lie equally far apart, a further layer holds that sum for every cell, and each pair is one term.

use std::collections::BTreeMap;

use life_domain::rule::RangeRule;

type Direction = (isize, isize);

const ACROSS: Direction = (1, 0);
const DOWN: Direction = (0, 1);
const FALLING: Direction = (1, 1);
const RISING: Direction = (-1, 1);

/// The passes of running totals that are worth trying. None goes more than three rows down.
const RECIPES: [&[Direction]; 9] = [
    &[],
    &[DOWN],
    &[DOWN, DOWN],
    &[DOWN, ACROSS],
    &[FALLING, RISING],
    &[DOWN, FALLING, RISING],
    &[DOWN, ACROSS, FALLING],
    &[DOWN, ACROSS, FALLING, RISING],
    &[DOWN, DOWN, ACROSS, ACROSS],
];

/// How far the passes of a recipe can move a term.
pub const SPREAD: usize = 3;

/// Making a layer costs as much as this many terms.
const LAYER_COST: usize = 4;

const MAX_PAIRINGS: usize = 3;

/// Finding pairs takes the square of the terms, so more than this are left as they are.
const MAX_PAIRED_TERMS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    /// Layer 0 is the totals, and each pairing makes the next.
    pub layer: usize,
    pub offset: Direction,
    pub weight: i32,
}

/// Each value of a layer, plus or minus one that comes later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing {
    pub layer: usize,
    pub apart: Direction,
    pub subtracts: bool,
}

#[derive(Clone)]
pub struct Plan {
    pub passes: &'static [Direction],
    pub pairings: Vec<Pairing>,
    /// For even cells, and for odd ones if they differ. Each layer's are in reading order.
    pub terms: Vec<Vec<Term>>,
}

impl Plan {
    pub fn cheapest(rule: &RangeRule) -> Self {
        let upside_down = &[false, true][..=usize::from(rule.is_triangular())];
        let plan = |passes| {
            let terms = upside_down.iter().map(|&flipped| terms(rule, passes, flipped)).collect();
            Self { passes, pairings: Vec::new(), terms }.paired()
        };
        // Without totals, the weights of a wide range would only take long to list.
        let worth_trying = RECIPES.into_iter().skip(usize::from(rule.reach() > 8) * 3);
        worth_trying.fold(plan(&[DOWN]), |best, passes| {
            std::cmp::min_by_key(best, plan(passes), Self::operations_per_cell)
        })
    }

    /// In vector operations. Totals across a row take several, on short vectors.
    pub fn operations_per_cell(&self) -> usize {
        let passes: usize = self.passes.iter().map(|&it| if it == ACROSS { 24 } else { 3 }).sum();
        let terms: usize = self.terms.iter().map(Vec::len).sum();
        8 + passes + LAYER_COST * self.pairings.len() + terms
    }

    /// With the commonest pairing added, for as long as that pays.
    fn paired(mut self) -> Self {
        while let [terms] = &mut self.terms[..]
            && terms.len() <= MAX_PAIRED_TERMS
            && self.pairings.len() < MAX_PAIRINGS
            && let Some(pairing) = Pairing::commonest(terms)
        {
            let fewer = pairing.applied_to(terms, self.pairings.len() + 1);
            if fewer.len() + LAYER_COST >= terms.len() {
                break;
            }
            *terms = fewer;
            self.pairings.push(pairing);
        }
        self
    }
}

impl Pairing {
    fn of(first: Term, second: Term) -> Option<Self> {
        let (layer, subtracts) = (first.layer, first.weight != second.weight);
        let apart = (second.offset.0 - first.offset.0, second.offset.1 - first.offset.1);
        let is_pair = second.layer == layer && first.weight.abs() == second.weight.abs();
        is_pair.then_some(Self { layer, apart, subtracts })
    }

    fn commonest(terms: &[Term]) -> Option<Self> {
        let mut counts = BTreeMap::new();
        for (index, &first) in terms.iter().enumerate() {
            for pairing in terms[index + 1..].iter().filter_map(|&it| Self::of(first, it)) {
                *counts.entry(pairing).or_insert(0) += 1;
            }
        }
        // Pairs that share a term count twice, so the few commonest are tried.
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let tried = counts.into_iter().map(|(pairing, _)| pairing).take(4);
        tried.min_by_key(|pairing| pairing.applied_to(terms, 0).len())
    }

    /// The terms, with each such pair as one term of a new layer.
    fn applied_to(self, terms: &[Term], layer: usize) -> Vec<Term> {
        let (mut rest, mut fewer) = (terms.to_vec(), Vec::new());
        while !rest.is_empty() {
            let first = rest.remove(0);
            let second = rest.iter().position(|&it| Self::of(first, it) == Some(self));
            fewer.push(second.map_or(first, |index| {
                rest.remove(index);
                Term { layer, ..first }
            }));
        }
        fewer
    }
}

/// The weights that give the rule's sum from the totals after these passes.
fn terms(rule: &RangeRule, passes: &[Direction], upside_down: bool) -> Vec<Term> {
    let (inner, side) = (2 * rule.reach() + 1, 2 * (rule.reach() + SPREAD) + 1);
    let mut weights = vec![0; side * side];
    for (y, row) in rule.weights().chunks_exact(inner).enumerate() {
        let y = SPREAD + if upside_down { inner - 1 - y } else { y };
        weights[y * side + SPREAD..][..inner].copy_from_slice(row);
    }
    for &direction in passes {
        let ahead = distance(direction, side).cast_unsigned();
        for at in 0..weights.len() - ahead {
            weights[at] -= weights[at + ahead];
        }
    }
    let from_middle = |at: usize| at.cast_signed() - (side / 2).cast_signed();
    let used = weights.into_iter().enumerate().filter(|&(_, weight)| weight != 0);
    used.map(|(at, weight)| Term {
        layer: 0,
        offset: (from_middle(at % side), from_middle(at / side)),
        weight,
    })
    .collect()
}

pub fn distance((x, y): Direction, stride: usize) -> isize {
    y * stride.cast_signed() + x
}
