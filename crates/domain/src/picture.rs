//! What a picture shows, before it has colours or a format.

use num_bigint::BigUint;

use crate::{Densities, Size};

/// A view of some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// In pixels. The enlarged densities start at its top-left corner, and cover it.
    pub size: Size,
    pub densities: Densities,
    /// The pixels along the side of one density.
    pub magnification: usize,
    /// Whether lines part the cells.
    pub grid: bool,
    /// For formats that can hold a name.
    pub title: Option<String>,
    /// A line to write in the bottom-left corner.
    pub caption: Option<String>,
}

/// The population over time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// In pixels.
    pub size: Size,
    pub title: Option<String>,
    /// In the order of their generations.
    pub points: Vec<Point>,
    /// Whether the population's axis is logarithmic.
    pub logarithmic: bool,
}

/// One generation's population.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub generation: BigUint,
    pub population: BigUint,
}

/// A count in a few characters: in full up to 15 digits, and beyond that as `1.666e29`.
#[must_use]
pub fn brief(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() > 15 {
        let mantissa = format!("{}.{}", &digits[..1], &digits[1..4]);
        return format!(
            "{}e{}",
            mantissa.trim_end_matches('0').trim_end_matches('.'),
            digits.len() - 1
        );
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
        assert_eq!(briefly("1000000000000000000"), "1e18");
        assert_eq!(briefly("166666666666666666666666666713"), "1.666e29");
    }
}
