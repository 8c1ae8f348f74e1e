//! A census as tab-separated text, under header lines of the form `# key: value`.

mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use reader::{TsvError, is_census, read};
pub use writer::write;
