//! Whether a pattern does enough things at once for several threads.
//!
//! In a machine that does one thing at a time, waves are of a few nodes. Each thread then waits for
//! what another has just written, and two are slower than one.

/// Fewer nodes than this say too little.
const LEAST_SAMPLE: usize = 1 << 12;

/// The mean nodes in a wave from which threads pay. Threads that share the work see smaller waves.
const BROAD_ALONE: usize = 5;
const BROAD_SHARED: usize = 3;

/// The waves that one thread began in a slice, and the nodes in them.
#[derive(Clone, Copy, Default)]
pub struct Breadth {
    waves: usize,
    nodes: usize,
}

impl Breadth {
    #[inline(always)]
    pub fn add_wave(&mut self, nodes: usize) {
        self.waves += 1;
        self.nodes += nodes;
    }

    /// `None` if it is too soon to say.
    pub fn suits_threads(self, was_shared: bool) -> Option<bool> {
        let least = if was_shared { BROAD_SHARED } else { BROAD_ALONE };
        (self.nodes >= LEAST_SAMPLE).then_some(self.nodes >= least * self.waves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_waves_keep_a_thread_alone_and_a_few_say_nothing() {
        let verdicts = |waves: usize, nodes: usize| {
            let mut breadth = Breadth::default();
            (0..waves).for_each(|_| breadth.add_wave(nodes));
            [false, true].map(|was_shared| breadth.suits_threads(was_shared))
        };
        assert_eq!(verdicts(5000, 2), [Some(false), Some(false)]);
        assert_eq!(verdicts(5000, 4), [Some(false), Some(true)]);
        assert_eq!(verdicts(5000, 50), [Some(true), Some(true)]);
        assert_eq!(verdicts(10, 2), [None, None]);
    }
}
