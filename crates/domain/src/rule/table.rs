//! A rule as a list of transitions, of which the first that matches is taken.
//!
//! Transitions are held 64 at a time: for each cell and state, a word says which of them allow it.
//! That grows only with their number, whereas a decision diagram can grow without bound.

use super::neighbourhood::{CENTRE, Nearest, Neighbourhood, place_of};
use crate::Orientation;

/// The most transitions of a table, once its variables and symmetries are written out.
const MAX_TRANSITIONS: usize = 1 << 22;

/// The most memory that they may take.
const MAX_BYTES: u64 = 256 << 20;

/// A table that declares no symmetry is tried for one if it has no more neighbourhoods than this.
const MAX_TRIED: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "with its variables and symmetries written out, the table has more than {most} transitions, which is {} for a rule of this many states and neighbours",
    if *.lacks_memory { "all that fits the memory allowed" } else { "the limit" }
)]
pub struct TableTooLarge {
    pub most: usize,
    pub lacks_memory: bool,
}

/// The states that a transition allows a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateSet([u64; 4]);

impl StateSet {
    fn states(self) -> impl Iterator<Item = usize> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word)| {
            let rest = |word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word).filter(|&word| word != 0), rest)
                .map(move |word| first + word.trailing_zeros() as usize)
        })
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.0[usize::from(state / 64)] |= 1 << (state % 64));
        set
    }
}

/// The other orders in which a transition's neighbours may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// This many evenly spaced turns of the ring, and perhaps their mirror images.
    Turns { count: usize, mirrored: bool },
    /// Any order at all.
    Permute,
}

#[derive(PartialEq, Eq)]
pub struct Table {
    states: usize,
    neighbourhood: Neighbourhood,
    /// By group of 64 transitions, then by cell with the centre first, then by state.
    allowed: Vec<u64>,
    results: Vec<u8>,
    /// Whether every transition came with all the turns and mirrors of the lattice.
    is_declared_isotropic: bool,
}

impl Table {
    /// A table of 2 to 256 states, under which no cell changes yet.
    #[must_use]
    pub fn new(states: usize, neighbourhood: Neighbourhood) -> Self {
        let (allowed, results) = (Vec::new(), Vec::new());
        Self { states, neighbourhood, allowed, results, is_declared_isotropic: true }
    }

    /// Adds a transition in each of its orders. `cells` is the centre and then the
    /// [ring](Neighbourhood::ring) of neighbours.
    ///
    /// # Errors
    /// When the table passes its limit.
    pub fn add(
        &mut self,
        cells: &[StateSet],
        result: u8,
        symmetry: Symmetry,
    ) -> Result<(), TableTooLarge> {
        self.add_within(cells, result, symmetry, MAX_BYTES)
    }

    /// The same, for a table that may take only so much memory.
    ///
    /// # Errors
    /// When it would take more.
    pub fn add_within(
        &mut self,
        cells: &[StateSet],
        result: u8,
        symmetry: Symmetry,
        max_bytes: u64,
    ) -> Result<(), TableTooLarge> {
        let most_in = |bytes: u64| {
            let groups = usize::try_from(bytes).unwrap_or(usize::MAX) / (8 * self.group_words());
            groups.min(MAX_TRANSITIONS / 64) * 64
        };
        let most = most_in(max_bytes.min(MAX_BYTES));
        let limit = TableTooLarge { most, lacks_memory: most < most_in(MAX_BYTES) };
        let (centre, mut ring) = (cells[0], cells[1..].to_vec());
        let Symmetry::Turns { count, mirrored } = symmetry else {
            ring.sort_unstable();
            loop {
                self.push(centre, &ring, result, limit)?;
                if !next_order(&mut ring) {
                    return Ok(());
                }
            }
        };
        self.is_declared_isotropic &= mirrored && count >= 4;
        let mut orders = Vec::new();
        for _ in 0..count {
            orders.push(ring.clone());
            if mirrored {
                // A ring starts at the north, which stays, but for the one of west and east.
                let mut image = ring.clone();
                image[usize::from(ring.len() > 2)..].reverse();
                orders.push(image);
            }
            ring.rotate_left((cells.len() - 1) / count);
        }
        orders.sort_unstable();
        orders.dedup();
        orders.iter().try_for_each(|ring| self.push(centre, ring, result, limit))
    }

    fn push(
        &mut self,
        centre: StateSet,
        ring: &[StateSet],
        result: u8,
        limit: TableTooLarge,
    ) -> Result<(), TableTooLarge> {
        let (number, words) = (self.results.len(), self.group_words());
        if number >= limit.most {
            return Err(limit);
        }
        self.allowed.resize((number / 64 + 1) * words, 0);
        let cells = self.allowed[number / 64 * words..].chunks_exact_mut(self.states);
        for (allowed, set) in cells.zip([centre].iter().chain(ring)) {
            for state in set.states().take_while(|&state| state < self.states) {
                allowed[state] |= 1 << (number % 64);
            }
        }
        self.results.push(result);
        Ok(())
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.allowed[..]) + self.results.len()) as u64
    }

    fn group_words(&self) -> usize {
        (1 + self.neighbourhood.ring().len()) * self.states
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether it is known to be the same in another orientation of its lattice.
    pub(super) fn keeps(&self, to: Orientation) -> bool {
        let bits = || [CENTRE].into_iter().chain(self.neighbourhood.ring().iter().copied());
        let moves: Vec<_> = bits().map(|bit| [bit, to.apply_to_index(bit)].map(place_of)).collect();
        let agrees = |mut number: usize| {
            let (mut nearest, mut image) = ([0; 9], [0; 9]);
            for &[from, to] in &moves {
                nearest[from] = (number % self.states).to_le_bytes()[0];
                image[to] = nearest[from];
                number /= self.states;
            }
            self.next_state(nearest) == self.next_state(image)
        };
        let count = bits().fold(1, |count, _| self.states.saturating_mul(count));
        self.neighbourhood != Neighbourhood::OneDimensional
            && (self.is_declared_isotropic || count <= MAX_TRIED && (0..count).all(agrees))
    }

    /// With no transition that matches, a cell keeps its state.
    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        // Places past the last neighbour ask about the centre again.
        let word_of =
            |cell, state: u8| cell * self.states + usize::from(state).min(self.states - 1);
        let mut words = [word_of(0, nearest[4]); 9];
        for (cell, state) in (1..).zip(self.neighbourhood.among(nearest)) {
            words[cell] = word_of(cell, state);
        }
        let mut groups = self.allowed.chunks_exact(self.group_words()).zip(self.results.chunks(64));
        let first_match = groups.find_map(|(allowed, results)| {
            let matching =
                |all: u64, &word: &usize| Some(all & allowed[word]).filter(|&it| it != 0);
            Some(results[words.iter().try_fold(u64::MAX, matching)?.trailing_zeros() as usize])
        });
        first_match.unwrap_or(nearest[4])
    }
}

/// Moves on to the next different order, in the sense of a dictionary, if there is one.
fn next_order(sets: &mut [StateSet]) -> bool {
    let Some(pivot) = sets.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    sets[pivot + 1..].reverse();
    let larger = pivot + 1 + sets[pivot + 1..].partition_point(|set| *set <= sets[pivot]);
    sets.swap(pivot, larger);
    true
}
