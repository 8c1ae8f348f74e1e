//! JSON for scripts: an object a line, with integers in full.

use std::fmt::Display;

use life_domain::Bounds;
use num_bigint::{BigInt, BigUint};
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// An integer of any size, which is written as a number with all its digits.
pub struct Exact<T>(pub T);

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

#[derive(Serialize)]
pub struct JsonBounds {
    x: Exact<BigInt>,
    y: Exact<BigInt>,
    width: Exact<BigUint>,
    height: Exact<BigUint>,
}

impl From<Bounds> for JsonBounds {
    fn from(Bounds { corner, width, height }: Bounds) -> Self {
        Self { x: Exact(corner.x), y: Exact(corner.y), width: Exact(width), height: Exact(height) }
    }
}

/// The object, with a final line break.
pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is text, and every number is valid") + "\n"
}
