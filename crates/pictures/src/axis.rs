//! Round ticks for counts of any size.

use life_domain::brief;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub struct Axis {
    scale: Scale,
    /// Each tick's share of the way along, and its label.
    pub ticks: Vec<(f64, String)>,
}

enum Scale {
    Linear {
        start: BigUint,
        span: BigUint,
    },
    /// In powers of ten.
    Logarithmic {
        start: f64,
        span: f64,
    },
}

impl Axis {
    /// From `start` to `end`, with at most about `most` ticks.
    pub fn linear(start: &BigUint, end: &BigUint, most: usize) -> Self {
        let span = (end - start).max(1u8.into());
        let step = round_step(&span, most);
        let first = (start + &step - 1u8) / &step * &step;
        let counts = std::iter::successors(Some(first), |count| Some(count + &step));
        let counts = counts.take_while(|count| count - start <= span);
        let ticks = counts.map(|count| (ratio(&(&count - start), &span), label(&count))).collect();
        Self { scale: Scale::Linear { start: start.clone(), span }, ticks }
    }

    /// From zero to a round number that is at least `highest`.
    pub fn from_zero(highest: &BigUint, most: usize) -> Self {
        let step = round_step(highest, most);
        Self::linear(&BigUint::ZERO, &((highest + &step - 1u8) / &step * &step), most)
    }

    /// Whole powers of ten around the two counts.
    pub fn logarithmic(lowest: &BigUint, highest: &BigUint, most: usize) -> Self {
        let start = log10(lowest).floor();
        let span = (log10(highest).ceil() - start).max(1.0);
        let powers = (0..=span as u32).step_by((span as usize).div_ceil(most.max(1)));
        let ticks = powers.map(|power| {
            (f64::from(power) / span, label(&BigUint::from(10u8).pow(start as u32 + power)))
        });
        Self { scale: Scale::Logarithmic { start, span }, ticks: ticks.collect() }
    }

    /// A count's share of the way along.
    pub fn place(&self, count: &BigUint) -> f64 {
        match &self.scale {
            Scale::Linear { start, span } => ratio(&(count - start), span),
            Scale::Logarithmic { start, span } => ((log10(count) - start) / span).max(0.0),
        }
    }
}

/// The least of 1, 2, 5, 10, 20… that spans the range in `most` steps.
fn round_step(span: &BigUint, most: usize) -> BigUint {
    let least = (span + most.max(1) - 1u8) / most.max(1);
    let power = BigUint::from(10u8).pow(least.to_string().len() as u32 - 1);
    [1u8, 2, 5]
        .into_iter()
        .map(|digit| &power * digit)
        .find(|step| *step >= least)
        .unwrap_or(power * 10u8)
}

/// Ticks are round, so a long one is mostly zeros.
fn label(count: &BigUint) -> String {
    let digits = count.to_string();
    match digits.trim_end_matches('0').split_at_checked(1) {
        Some((first, "")) if digits.len() > 7 => format!("{first}e{}", digits.len() - 1),
        Some((first, rest)) if digits.len() > 7 && rest.len() < 6 => {
            format!("{first}.{rest}e{}", digits.len() - 1)
        }
        _ => brief(count),
    }
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    ((part << 32u8) / whole).to_f64().unwrap_or(0.0) / 2f64.powi(32)
}

/// Zero counts as one, since it has no logarithm.
fn log10(count: &BigUint) -> f64 {
    let dropped = count.bits().saturating_sub(64);
    (count >> dropped).to_f64().unwrap_or(1.0).max(1.0).log10() + dropped as f64 * 2f64.log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        let vast = BigUint::from(10u8).pow(900);
        assert_eq!(labels(&Axis::linear(&3u8.into(), &1103u16.into(), 6)), "200 400 600 800 1,000");
        assert_eq!(labels(&Axis::from_zero(&319u16.into(), 5)), "0 100 200 300 400");
        assert_eq!(labels(&Axis::from_zero(&BigUint::ZERO, 5)), "0 1");
        assert_eq!(labels(&Axis::from_zero(&(&vast * 2u8), 4)), "0 5e899 1e900 1.5e900 2e900");
        assert_eq!(
            labels(&Axis::logarithmic(&36u8.into(), &9000u16.into(), 5)),
            "10 100 1,000 10,000"
        );
    }

    #[test]
    fn counts_are_placed_in_proportion() {
        let linear = Axis::linear(&100u8.into(), &200u8.into(), 5);
        let logarithmic = Axis::logarithmic(&BigUint::ZERO, &10_000u16.into(), 5);
        assert!((linear.place(&125u8.into()) - 0.25).abs() < 1e-6);
        assert!((logarithmic.place(&100u8.into()) - 0.5).abs() < 1e-6);
    }
}
