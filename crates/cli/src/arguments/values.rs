//! Parsers for the values that are not plain counts. An error says what to write instead.

use std::num::NonZeroU32;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_domain::limits::MAX_SIDE;
use life_domain::{Bounds, Columns, Position, Rows, Size};
use num_bigint::BigInt;

use super::count::{self, CountError};

/// The length of one side of a grid.
pub fn side(text: &str) -> Result<u64, CountError> {
    count::up_to::<MAX_SIDE>(text)
}

/// A count that fits 32 bits.
pub fn small_count(text: &str) -> Result<u32, String> {
    let count = count::word(text).map_err(|error| error.to_string())?;
    u32::try_from(count).map_err(|_| format!("it must be at most {}", u32::MAX))
}

pub fn small_positive(text: &str) -> Result<NonZeroU32, String> {
    NonZeroU32::new(small_count(text)?).ok_or_else(|| "it must be at least 1".into())
}

/// `WIDTHxHEIGHT`.
pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) =
        text.split_once(['x', 'X']).ok_or("write the width and the height, as in 60x30")?;
    let side = |name, text| side(text).map_err(|error| format!("for the {name}, {error}"));
    let columns = Columns(side("width", width)?);
    Size::new(Rows(side("height", height)?), columns).map_err(|error| error.to_string())
}

/// `X,Y`: two counts, each of which may have a sign.
pub fn position(text: &str) -> Result<Position, String> {
    let (x, y) =
        text.split_once(',').ok_or("write two numbers with a comma between, as in 3,-4")?;
    let signed = |text: &str| {
        let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
        let size = BigInt::from(count::count(digits).map_err(|error| error.to_string())?);
        Ok::<_, String>(if text.trim().starts_with('-') { -size } else { size })
    };
    Ok(Position::new(signed(x)?, signed(y)?))
}

/// `X,Y,WIDTHxHEIGHT`, of any size.
pub fn rectangle(text: &str) -> Result<Bounds, String> {
    const CURE: &str = "write the top-left cell and the size, as in -5,0,60x30";
    let (corner, extent) = text.rsplit_once(',').filter(|it| it.0.contains(',')).ok_or(CURE)?;
    let (width, height) = extent.trim().split_once(['x', 'X']).ok_or(CURE)?;
    let side =
        |name, text| count::positive(text).map_err(|error| format!("for the {name}, {error}"));
    Ok(Bounds::new(position(corner)?, side("width", width)?, side("height", height)?))
}

/// Seconds, with any fraction.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    seconds.ok_or("write a number of seconds, 0 or more, such as 1 or 0.05")
}

/// From 0 to 1.
pub fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(f64::abs).ok_or("write a number from 0 to 1, such as 0.35")
}

/// An amount of memory with a unit, in bytes.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const CURE: &str = "write an amount above 0 with the unit K, M or G, such as 512M or 1.5G";
    let (number, shift) = [('K', 10), ('M', 20), ('G', 30)]
        .into_iter()
        .find_map(|(unit, shift)| {
            Some((text.strip_suffix([unit, unit.to_ascii_lowercase()])?, shift))
        })
        .ok_or(CURE)?;
    // A fraction is read as a count of millionths.
    let millionths = count::positive(number)
        .map(|units| units * 1_000_000u32)
        .or_else(|_| count::positive(&format!("{number}e6")))
        .map_err(|_| CURE)?;
    Ok(u64::try_from((millionths << shift) / 1_000_000u32).unwrap_or(u64::MAX))
}

/// One of some named values. The help and the completions list the names.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(move |chosen| {
        let choice = choices.iter().find(|(name, _)| *name == chosen);
        choice.expect("clap has checked the name").1.clone()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_width_first() {
        assert_eq!(size("1e3x2^4"), Ok(Size::new(Rows(16), Columns(1000)).unwrap()));
        assert_eq!(size("5x0"), Err("for the height, it must be at least 1".into()));
        assert!(size("64").is_err());
    }

    #[test]
    fn places_have_signs_and_any_size() {
        assert_eq!(
            rectangle("-1e3, +2,3x2^70"),
            Ok(Bounds::new(Position::new(-1000, 2), 3u8, 1u128 << 70))
        );
        for text in ["1,2", "1,2x3", "1,2,0x3", "1,--2,3x3", "1,2,3,4x4"] {
            assert!(rectangle(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_needs_a_unit_and_counts_in_powers_of_1024() {
        assert_eq!(["2K", "512m", "1.5G"].map(bytes), [Ok(2048), Ok(512 << 20), Ok(3 << 29)]);
        for text in ["512", "0M", "-1G", "G", "1T", "1MB"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn real_numbers_keep_to_their_ranges() {
        assert_eq!(["0", "0.05"].map(seconds), [Ok(Duration::ZERO), Ok(Duration::from_millis(50))]);
        assert_eq!(["0", "1"].map(share), [Ok(0.0), Ok(1.0)]);
        for text in ["-1", "nan", "inf", "1e30", ""] {
            assert!(seconds(text).is_err() && share(text).is_err(), "{text}");
        }
    }
}
