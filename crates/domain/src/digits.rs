//! Counts for people to read.

use num_bigint::BigUint;

/// A count in a few characters: in full up to 15 digits, and beyond that as `1.666e29`.
#[must_use]
pub fn brief(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() > 15 {
        return format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1);
    }
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_counts_are_shortened() {
        let briefly = |digits: &str| brief(&digits.parse().unwrap());
        assert_eq!(briefly("0"), "0");
        assert_eq!(briefly("166666666713"), "166,666,666,713");
        assert_eq!(briefly("1000000000000000000"), "1.000e18");
        assert_eq!(briefly("166666666666666666666666666713"), "1.666e29");
    }
}
