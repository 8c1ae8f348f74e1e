//! Numbers that outgrow machine words.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;

use crate::Error;

/// A whole number of any size: a generation, a population or a coordinate.
///
/// It converts from and to the built-in integers and decimal text, and compares with `i64`.
///
/// ```
/// use game_of_life::Integer;
///
/// let googol: Integer = format!("1{}", "0".repeat(100)).parse()?;
/// assert!(googol > i64::MAX && u128::try_from(&googol).is_err());
/// assert_eq!(u8::try_from(Integer::from(7))?, 7);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) BigInt);

impl Integer {
    pub(crate) fn of(number: impl Into<BigInt>) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |_| Error::invalid(format!("{text:?} is not a whole number in decimal"));
        text.parse().map(Self).map_err(fault)
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, other: &i64) -> bool {
        self.0 == BigInt::from(*other)
    }
}

impl PartialOrd<i64> for Integer {
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        Some(self.0.cmp(&BigInt::from(*other)))
    }
}

macro_rules! convert {
    ($($word:ty),*) => {$(
        impl From<$word> for Integer {
            fn from(number: $word) -> Self {
                Self::of(number)
            }
        }

        impl TryFrom<&Integer> for $word {
            type Error = Error;

            fn try_from(number: &Integer) -> Result<Self, Error> {
                let fault = |_| format!("{number} does not fit in {}", stringify!($word));
                Self::try_from(&number.0).map_err(fault).map_err(Error::too_large)
            }
        }

        impl TryFrom<Integer> for $word {
            type Error = Error;

            fn try_from(number: Integer) -> Result<Self, Error> {
                Self::try_from(&number)
            }
        }
    )*};
}

convert!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
