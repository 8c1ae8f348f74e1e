//! `ulimit -v` and `ulimit -d`. They count memory that is only reserved, and an allocation past
//! them aborts the program.

use std::num::NonZeroUsize;

/// A thread's stack, and the first part of its heap.
const DATA_PER_THREAD: u64 = 4 << 20;

/// glibc also reserves 64 MiB of addresses for each thread's heap.
const ADDRESSES_PER_THREAD: u64 = DATA_PER_THREAD + (64 << 20);

/// In bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ulimits {
    addresses: Option<u64>,
    data: Option<u64>,
}

impl Ulimits {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    #[must_use]
    pub fn of_this_process() -> Self {
        use rustix::process::{Resource, getrlimit};
        Self { addresses: getrlimit(Resource::As).current, data: getrlimit(Resource::Data).current }
    }

    #[cfg(not(all(unix, not(target_os = "openbsd"))))]
    #[must_use]
    pub fn of_this_process() -> Self {
        Self::default()
    }

    pub(super) fn least(self) -> Option<u64> {
        self.addresses.into_iter().chain(self.data).min()
    }

    /// The most resident memory that a run can count on.
    #[must_use]
    pub fn most_memory(self) -> u64 {
        self.least().map_or(u64::MAX, |limit| limit / 4 * 3)
    }

    /// The threads that fit in half of what a run with this much memory leaves.
    #[must_use]
    pub fn most_threads(self, memory: u64) -> NonZeroUsize {
        let costs = [(self.addresses, ADDRESSES_PER_THREAD), (self.data, DATA_PER_THREAD)];
        let counts = costs.map(|(limit, each)| Some(limit?.saturating_sub(memory) / 2 / each));
        let most = counts.into_iter().flatten().min().and_then(|most| most.try_into().ok());
        NonZeroUsize::new(most.unwrap_or(usize::MAX)).unwrap_or(NonZeroUsize::MIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_leaves_room_for_some_threads_and_always_for_one() {
        let threads = |addresses, data| Ulimits { addresses, data }.most_threads(512 << 20).get();
        assert_eq!(threads(None, None), usize::MAX);
        assert_eq!(threads(Some(1 << 30), None), 3);
        assert_eq!(threads(None, Some(1 << 30)), 64);
        assert_eq!(threads(Some(1 << 40), Some(1 << 20)), 1);
    }
}
