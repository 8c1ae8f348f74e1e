//! Text that several front ends share: what users type, and what they read. No use case words
//! anything with it.

pub mod count;
pub mod spelling;
pub mod wording;
