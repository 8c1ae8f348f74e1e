//! The populations at ages that double. They decide how hard to look, and never an answer.

use life_domain::{Pattern, World};

/// Blocks of 64x64, all different, at which a growing pattern is given up as chaos.
const MAX_VARIETY: u64 = 1 << 13;

/// Below this population, tripling says little.
const MIN_SURGE: i128 = 4096;

/// The last three populations, the latest last.
pub struct Trend([i128; 3]);

impl Trend {
    pub fn new(start: &Pattern) -> Self {
        Self([population(start); 3])
    }

    pub fn add(&mut self, pattern: &Pattern) {
        self.0 = [self.0[1], self.0[2], population(pattern)];
    }

    /// Whether it grows faster than a straight line could.
    pub fn is_surging(&self) -> bool {
        self.0[2] > (3 * self.0[1]).max(MIN_SURGE)
    }

    /// Whether it has more than doubled.
    pub fn is_gaining_pace(&self) -> bool {
        self.0[2] > (self.0[1] * 9 / 4).max(MIN_SURGE)
    }

    /// Whether the last rise is about twice the one before, as on a straight line.
    pub fn is_steady(&self) -> bool {
        let (before, last) = (self.0[1] - self.0[0], self.0[2] - self.0[1]);
        before > 0 && (last - 2 * before).abs() <= before / 2
    }
}

/// Whether the disorder has grown so large that no engine could follow it much further.
pub fn is_exploding(start: &World, now: &World) -> bool {
    now.pattern.population() > (1u32 << 20).into()
        && now.pattern.distinct_blocks() > MAX_VARIETY.max(4 * start.pattern.distinct_blocks())
}

fn population(pattern: &Pattern) -> i128 {
    u64::try_from(pattern.population()).unwrap_or(u64::MAX).into()
}

#[cfg(test)]
mod tests {
    use super::Trend;

    #[test]
    fn a_line_is_steady_and_a_parabola_surges() {
        let verdict = |trend: Trend| (trend.is_steady(), trend.is_surging());
        assert_eq!(verdict(Trend([51_000, 52_050, 53_980])), (true, false));
        assert_eq!(verdict(Trend([1000, 4000, 16_000])), (false, true));
        assert_eq!(verdict(Trend([9000, 9000, 9000])), (false, false));
    }
}
