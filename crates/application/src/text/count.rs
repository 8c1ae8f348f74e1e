//! Counts, read exactly: `1000000`, `1_000_000`, `1e6`, `2.5e6`, `1e+16`, `10^6` or `2^20`.

use life_domain::limits::MAX_DIGITS;
use num_bigint::BigUint;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("write a whole number, such as 1000, 1_000, 1e6 or 2^20")]
    Malformed,
    #[error("it cannot be negative")]
    Negative,
    #[error("it must be a whole number")]
    Fractional,
    #[error("it must be at least 1")]
    Zero,
    #[error("it may have at most {MAX_DIGITS} digits")]
    TooManyDigits,
    #[error("it must be at most {0}")]
    Above(u64),
}

/// Zero or more.
///
/// # Errors
/// When the text is no such count.
pub fn count(text: &str) -> Result<BigUint, CountError> {
    if let Some(magnitude) = text.strip_prefix('-') {
        return Err(magnitude_of(magnitude).err().unwrap_or(CountError::Negative));
    }
    magnitude_of(text)
}

/// One or more.
///
/// # Errors
/// When the text is no such count.
pub fn positive(text: &str) -> Result<BigUint, CountError> {
    match count(text) {
        Ok(count) if count == BigUint::ZERO => Err(CountError::Zero),
        Err(CountError::Negative) => Err(CountError::Zero),
        other => other,
    }
}

/// From zero to the largest 64-bit number.
///
/// # Errors
/// When the text is no such count.
pub fn word(text: &str) -> Result<u64, CountError> {
    u64::try_from(count(text)?).map_err(|_| CountError::Above(u64::MAX))
}

/// From one to `MAX`.
///
/// # Errors
/// When the text is no such count.
pub fn up_to<const MAX: u64>(text: &str) -> Result<u64, CountError> {
    u64::try_from(positive(text)?).ok().filter(|&count| count <= MAX).ok_or(CountError::Above(MAX))
}

fn magnitude_of(text: &str) -> Result<BigUint, CountError> {
    let count = match text.split_once('^') {
        Some((base, exponent)) => power(&integer(base)?, &integer(exponent)?)?,
        None => scientific(text)?,
    };
    if count.to_string().len() > MAX_DIGITS { Err(CountError::TooManyDigits) } else { Ok(count) }
}

fn scientific(text: &str) -> Result<BigUint, CountError> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let (up, down) = match exponent.strip_prefix('-') {
        Some(down) => ("0", down),
        None => (exponent.strip_prefix('+').unwrap_or(exponent), "0"),
    };
    let ten_to = |exponent: &BigUint| power(&10u8.into(), exponent);
    let scale = ten_to(&fraction.replace('_', "").len().into())?;
    let numerator = (integer(whole)? * &scale + integer(fraction)?) * ten_to(&integer(up)?)?;
    let denominator = scale * ten_to(&integer(down)?)?;
    if &numerator % &denominator == BigUint::ZERO {
        Ok(numerator / denominator)
    } else {
        Err(CountError::Fractional)
    }
}

/// Refuses a power that is far too large before it is worked out.
fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, CountError> {
    const MAX_BITS: u64 = 4 * MAX_DIGITS as u64;
    u32::try_from(exponent)
        .ok()
        .filter(|&exponent| base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS)
        .map(|exponent| base.pow(exponent))
        .ok_or(CountError::TooManyDigits)
}

fn integer(text: &str) -> Result<BigUint, CountError> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|c| c.is_ascii_digit());
    text.parse().ok().filter(|_| text.split('_').all(is_digits)).ok_or(CountError::Malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(texts: &[&str], expected: &Result<u128, CountError>) {
        for text in texts {
            assert_eq!(&count(text).map(|count| count.try_into().unwrap()), expected, "{text}");
        }
    }

    #[test]
    fn every_spelling_is_exact() {
        check(&["1000000", "1_000_000", "1e6", "1E+06", "10^6", "0.1e7"], &Ok(1_000_000));
        check(&["2.5e6", "2500000.0", "25000000e-1"], &Ok(2_500_000));
        check(&["2^20"], &Ok(1 << 20));
        check(&["0", "0e9", "0^5"], &Ok(0));
        check(&["1.000000000000000000000001e24"], &Ok(10u128.pow(24) + 1));
    }

    #[test]
    fn what_is_no_count_is_refused_with_its_reason() {
        let malformed = ["", "ten", "1,000", "1e", "e5", "_1", "1__0", "+1", "2^", "2^3^4", "--1"];
        check(&malformed, &Err(CountError::Malformed));
        check(&["-3", "-1e6"], &Err(CountError::Negative));
        check(&["1.5", "1e-3", "2.55e1"], &Err(CountError::Fractional));
        check(&["1e2000", "9^9999999", "1e99999999999999"], &Err(CountError::TooManyDigits));
    }

    #[test]
    fn the_longest_count_is_accepted() {
        assert_eq!(count("1e1999").unwrap().to_string().len(), MAX_DIGITS);
        assert_eq!(count(&"9".repeat(MAX_DIGITS)).unwrap().to_string(), "9".repeat(MAX_DIGITS));
    }

    #[test]
    fn ranges_are_kept() {
        assert_eq!(["0", "-1"].map(up_to::<9>), [Err(CountError::Zero), Err(CountError::Zero)]);
        assert_eq!(["9", "10"].map(up_to::<9>), [Ok(9), Err(CountError::Above(9))]);
        assert_eq!(["0", "2^64"].map(word), [Ok(0), Err(CountError::Above(u64::MAX))]);
    }
}
