//! Garbage collection: mark what is wanted, then slide it to the front of the tables.

use super::leaf::Leaf;
use super::store::{EMPTY, Id, LEAF, Store, UNKNOWN};

/// A bit an entry.
pub struct Marks {
    words: Vec<u64>,
    /// The marks before each word, once `count_up` has run.
    before: Vec<u32>,
    count: usize,
}

impl Marks {
    /// Entry 0, the empty square, is marked from the start.
    pub fn new(entries: usize) -> Self {
        let mut marks = Self { words: vec![0; entries.div_ceil(64)], before: Vec::new(), count: 0 };
        marks.mark(EMPTY);
        marks
    }

    /// Marks an entry, and says whether that is new.
    pub fn mark(&mut self, number: u32) -> bool {
        let fresh = !self.has(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        self.count += usize::from(fresh);
        fresh
    }

    fn has(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    fn count_up(&mut self) {
        let before = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        self.before = self.words.iter().scan(0, before).collect();
    }

    /// A marked entry's number once the others are gone.
    fn rank(&self, number: u32) -> u32 {
        let word = number as usize / 64;
        self.before[word] + (self.words[word] & ((1 << (number % 64)) - 1)).count_ones()
    }
}

struct Kept {
    nodes: Marks,
    leaves: Marks,
}

impl Kept {
    fn has(&self, id: Id) -> bool {
        id != UNKNOWN
            && if id & LEAF == 0 { self.nodes.has(id) } else { self.leaves.has(id & !LEAF) }
    }

    fn renumbered(&self, id: Id) -> Id {
        match id {
            _ if !self.has(id) => UNKNOWN,
            _ if id & LEAF == 0 => self.nodes.rank(id),
            _ => self.leaves.rank(id & !LEAF) | LEAF,
        }
    }
}

fn is_short_step(key: [Id; 4]) -> bool {
    key[3] == UNKNOWN
}

impl<L: Leaf> Store<L> {
    /// Frees memory in the middle of a step, and says whether there is now enough to go on.
    /// Futures are worth keeping, but only if that leaves half of the memory free.
    pub fn collect(&mut self, root: &mut Id) -> bool {
        let mut kept = self.mark(*root, true);
        if !self.fits(kept.nodes.count, kept.leaves.count, 3) {
            kept = self.mark(*root, false);
        }
        let before = self.nodes.len() + self.leaves.len();
        *root = self.sweep(kept, *root);
        let after = self.nodes.len() + self.leaves.len();
        log::debug!("collected {} of {before} nodes", before - after);
        after < before - before / 8 && self.reserve().is_ok()
    }

    /// Forgets all but one tree, gives the memory back, and returns the root's new number.
    pub fn keep_only(&mut self, root: Id) -> Id {
        self.pinned.clear();
        let root = self.sweep(self.mark(root, false), root);
        self.shrink();
        root
    }

    fn mark(&self, root: Id, with_futures: bool) -> Kept {
        let mut kept =
            Kept { nodes: Marks::new(self.nodes.len()), leaves: Marks::new(self.leaves.len()) };
        let pinned = self.pinned.iter().copied();
        let futures = pinned.clone().filter(|id| id & LEAF == 0).map(|node| self.future(node));
        let mut waiting: Vec<Id> = pinned.chain(futures).chain([root]).collect();
        while let Some(id) = waiting.pop() {
            if id == UNKNOWN {
            } else if id & LEAF != 0 {
                kept.leaves.mark(id & !LEAF);
            } else if kept.nodes.mark(id) {
                waiting.extend(self.children(id));
                waiting.extend(with_futures.then(|| self.future(id)));
            }
        }
        for number in (1..).take(self.nodes.len() - 1) {
            let key = self.children(number);
            if is_short_step(key) && kept.has(key[0]) && kept.has(self.future(number)) {
                kept.nodes.mark(number);
            }
        }
        kept
    }

    fn sweep(&mut self, mut kept: Kept, root: Id) -> Id {
        kept.nodes.count_up();
        kept.leaves.count_up();
        self.leaves.compact(|number, leaf, link| kept.leaves.has(number).then_some((leaf, link)));
        self.nodes.compact(|number, key, future| {
            kept.nodes.has(number).then(|| match key {
                [node, step, _, UNKNOWN] => {
                    ([kept.renumbered(node), step, UNKNOWN, UNKNOWN], kept.renumbered(future))
                }
                _ => (key.map(|id| kept.renumbered(id)), kept.renumbered(future)),
            })
        });
        self.renumberings += 1;
        self.pinned.clear();
        kept.renumbered(root)
    }
}
