//! A rule as a decision tree: each cell's state in turn chooses the next node.

use super::neighbourhood::{CENTRE, E, N, NE, NW, Nearest, Neighbourhood, S, SE, SW, W, state_at};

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

    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        let state = self.order.iter().fold(self.levels.len() - 1, |node, &cell| {
            let state = usize::from(state_at(nearest, cell)).min(self.states - 1);
            self.entries[node * self.states + state] as usize
        });
        state.to_le_bytes()[0]
    }
}
