//! The universe that gave a pattern, kept so that the next step need not build another.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use life_engine::{Options, Simulation};

/// A universe can be large, so only a thread's latest few patterns keep theirs.
const MAX_KEPT: usize = 4;

thread_local! {
    static LATEST: RefCell<VecDeque<Weak<Slot>>> = const { RefCell::new(VecDeque::new()) };
}

/// Clones share it, and the first of them to advance takes it.
#[derive(Clone, Default)]
pub struct KeptUniverse(Option<Arc<Slot>>);

struct Slot {
    simulation: Mutex<Option<Simulation>>,
    /// A forked process has a copy of the universe, but not the threads that it waits for.
    process: u32,
}

impl KeptUniverse {
    pub fn new(simulation: Simulation) -> Self {
        let slot =
            Arc::new(Slot { simulation: Some(simulation).into(), process: std::process::id() });
        // A thread that is ending has no list any longer, and needs none.
        let _ = LATEST.try_with(|latest| {
            let mut latest = latest.borrow_mut();
            latest.retain(|slot| slot.upgrade().is_some_and(|slot| slot.is_full()));
            latest.push_back(Arc::downgrade(&slot));
            if latest.len() > MAX_KEPT {
                latest.pop_front().and_then(|oldest| oldest.upgrade()?.take());
            }
        });
        Self(Some(slot))
    }

    /// The universe, if it is still there and runs with these options.
    pub fn take(&self, options: &Options) -> Option<Simulation> {
        self.0.as_ref()?.take().filter(|simulation| simulation.options() == options)
    }
}

impl Slot {
    fn is_full(&self) -> bool {
        self.simulation.try_lock().is_ok_and(|simulation| simulation.is_some())
    }

    fn take(&self) -> Option<Simulation> {
        let simulation = self.simulation.try_lock().ok()?.take()?;
        if self.process == std::process::id() {
            return Some(simulation);
        }
        std::mem::forget(simulation);
        None
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.take();
    }
}

#[cfg(test)]
mod tests {
    use life_domain::World;

    use super::*;

    #[test]
    fn only_the_latest_are_kept_and_each_is_taken_once() {
        let options = Options::default();
        let all: Vec<_> = (0..=MAX_KEPT)
            .map(|_| KeptUniverse::new(Simulation::new(World::default(), options)))
            .collect();
        let taken = [0, 1, 1].map(|index| all[index].take(&options).is_some());
        assert_eq!(taken, [false, true, false]);
        assert!(all[2].take(&Options { max_memory: 1, ..options }).is_none());
    }
}
