//! How fast a run goes: first more steps a second, and then longer steps.

use std::time::Duration;

use life_domain::brief;
use num_bigint::BigUint;

const STEPS_A_SECOND: [u8; 7] = [1, 2, 5, 10, 20, 30, 60];
const FULL_RATE: u8 = 6;

/// A notch on the scale from one generation a second to steps of 2^64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// Steps that are taken at once.
    pub(crate) fn stride(self) -> BigUint {
        BigUint::from(1u8) << self.0.saturating_sub(FULL_RATE)
    }

    pub(crate) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.rate().into()
    }

    fn rate(self) -> u8 {
        STEPS_A_SECOND[usize::from(self.0.min(FULL_RATE))]
    }

    /// In generations a second. The faster ones are beyond what most patterns can be run at.
    pub(crate) fn in_steps_of(self, size: &BigUint) -> String {
        let limit = if self.0 > FULL_RATE { "up to " } else { "" };
        let rate = in_words(&(self.stride() * size * self.rate()));
        let steps = (size.bits() > 1).then(|| format!(", {} a step", in_words(size)));
        format!("{limit}{rate} gen/s{}", steps.unwrap_or_default())
    }
}

/// A large count is rounded down to whole millions, billions or trillions.
fn in_words(count: &BigUint) -> String {
    match brief(count).split(',').collect::<Vec<_>>()[..] {
        [first, _, _] => format!("{first} million"),
        [first, _, _, _] => format!("{first} billion"),
        [first, _, _, _, _] => format!("{first} trillion"),
        _ => brief(count),
    }
}
