//! How fast a run goes: first more steps a second, and then longer steps.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;

const STEPS_A_SECOND: [u8; 7] = [1, 2, 5, 10, 20, 30, 60];
const FULL_RATE: u8 = 6;

/// A notch on the scale from one generation a second to steps of 2^64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u8);

impl Default for Speed {
    /// Ten generations a second.
    fn default() -> Self {
        Self(3)
    }
}

impl Speed {
    pub const TOP_NOTCH: u8 = FULL_RATE + 64;

    #[must_use]
    pub fn at(notch: u8) -> Self {
        Self(notch.min(Self::TOP_NOTCH))
    }

    #[must_use]
    pub fn notch(self) -> u8 {
        self.0
    }

    pub(crate) fn faster(self) -> Self {
        Self::at(self.0 + 1)
    }

    pub(crate) fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Generations in a step.
    pub(crate) fn stride(self) -> BigUint {
        BigUint::from(1u8) << self.0.saturating_sub(FULL_RATE)
    }

    pub(crate) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.rate().into()
    }

    fn rate(self) -> u8 {
        STEPS_A_SECOND[usize::from(self.0.min(FULL_RATE))]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.saturating_sub(FULL_RATE) {
            0 => write!(f, "{} gen/s", self.rate()),
            1..=10 => write!(f, "steps of {}", self.stride()),
            exponent => write!(f, "steps of 2^{exponent}"),
        }
    }
}
