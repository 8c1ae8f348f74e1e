//! Text that several use cases share: what users type, and what they read.

pub mod count;
pub(crate) mod json;
pub mod report;
pub mod spelling;
pub mod wording;
