//! JSON for scripts: an object a line, with integers in full.

use std::fmt::Display;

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

/// The object, with a final line break.
pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is text, and every number is valid") + "\n"
}
