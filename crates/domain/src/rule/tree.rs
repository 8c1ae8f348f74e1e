//! A rule as a decision tree: each cell's state in turn chooses the next node.

use super::neighbourhood::{CENTRE, E, N, NE, NW, Nearest, Neighbourhood, S, SE, SW, W};
use super::neighbourhood::{place_of, state_at};
use crate::Orientation;

/// A tree with more paths than this is not tried for symmetry.
const MAX_PATHS: usize = 1 << 18;

#[derive(PartialEq, Eq)]
pub struct Tree {
    states: usize,
    /// The cells in the order that they are asked.
    order: &'static [usize],
    /// A run of `states` entries for each node. At level 1 they are states, and above it nodes.
    entries: Vec<u32>,
    levels: Vec<u8>,
}

impl Tree {
    /// A tree without nodes, of 2 to 256 states. It looks at the corners unless told not to.
    #[must_use]
    pub fn new(states: usize, neighbourhood: Neighbourhood) -> Self {
        const ORDER: [usize; 9] = [NW, NE, SW, SE, N, W, E, S, CENTRE];
        let order = if neighbourhood == Neighbourhood::VonNeumann { &ORDER[4..] } else { &ORDER };
        Self { states, order, entries: Vec::new(), levels: Vec::new() }
    }

    /// Adds a node, whose number is the count of those before it. The last one is the root.
    ///
    /// # Errors
    /// What is wrong with the node.
    pub fn add(&mut self, level: u32, entries: &[u32]) -> Result<(), String> {
        let (states, top) = (self.states, self.order.len());
        let level = u8::try_from(level).ok().filter(|&it| (1..=top).contains(&it.into()));
        let level = level.ok_or_else(|| format!("a node's level is from 1 to {top}"))?;
        if entries.len() != states {
            return Err(format!(
                "a node has {states} entries after its level, not {}",
                entries.len()
            ));
        }
        for &entry in entries {
            if level == 1 && entry as usize >= states {
                return Err(format!("the rule has no state {entry}"));
            }
            if level > 1 && self.levels.get(entry as usize) != Some(&(level - 1)) {
                return Err(format!("{entry} is not an earlier node of level {}", level - 1));
            }
        }
        self.entries.extend(entries);
        self.levels.push(level);
        Ok(())
    }

    /// Whether the last node is of the top level.
    #[must_use]
    pub fn has_root(&self) -> bool {
        self.levels.last().is_some_and(|&level| usize::from(level) == self.order.len())
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        if self.order.len() == 9 { Neighbourhood::Moore } else { Neighbourhood::VonNeumann }
    }

    /// Whether it is known to be the same in another orientation of squares.
    pub(super) fn keeps(&self, to: Orientation) -> bool {
        let images: Vec<_> = self.order.iter().map(|&it| place_of(to.apply_to_index(it))).collect();
        let mut paths = 0..MAX_PATHS;
        self.all_paths(self.levels.len() - 1, 0, &mut Default::default(), &mut |path, result| {
            let mut nodes = vec![self.levels.len() - 1];
            for &place in &images {
                let children =
                    |&node| path[place].iter().map(move |&state| self.entry(node, state));
                nodes = nodes.iter().flat_map(children).collect();
                nodes.sort_unstable();
                nodes.dedup();
            }
            nodes == [result] && paths.next().is_some()
        })
    }

    /// Whether something holds of every path on from a node, and of its result. A path is the states
    /// that each of the nine cells may have.
    fn all_paths(
        &self,
        node: usize,
        depth: usize,
        path: &mut [Vec<usize>; 9],
        holds: &mut dyn FnMut(&[Vec<usize>; 9], usize) -> bool,
    ) -> bool {
        let Some(&cell) = self.order.get(depth) else { return holds(path, node) };
        let child = |&state: &usize| self.entry(node, state);
        let mut states: Vec<_> = (0..self.states).collect();
        states.sort_by_key(child);
        states.chunk_by(|one, next| child(one) == child(next)).all(|alike| {
            alike.clone_into(&mut path[place_of(cell)]);
            self.all_paths(child(&alike[0]), depth + 1, path, holds)
        })
    }

    fn entry(&self, node: usize, state: usize) -> usize {
        self.entries[node * self.states + state] as usize
    }

    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        let state = self.order.iter().fold(self.levels.len() - 1, |node, &cell| {
            self.entry(node, usize::from(state_at(nearest, cell)).min(self.states - 1))
        });
        state.to_le_bytes()[0]
    }
}
