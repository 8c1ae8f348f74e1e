//! Counts for a status line.

use num_bigint::BigUint;

const MAX_DIGITS_IN_FULL: usize = 18;

/// `1,234,567`, or `1.234e30` where the digits would not fit.
#[must_use]
pub fn readable(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() > MAX_DIGITS_IN_FULL {
        return format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_then_shortened() {
        for (count, text) in [(0u32, "0"), (999, "999"), (1_234_567, "1,234,567")] {
            assert_eq!(readable(&BigUint::from(count)), text);
        }
        assert_eq!(readable(&(BigUint::from(1u8) << 100)), "1.267e30");
    }
}
