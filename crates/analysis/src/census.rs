//! Catagolue's soups, and what each of them leaves.

mod gliders;
mod searcher;
mod soup;
#[cfg(test)]
mod tests;
mod unsettled;

pub use searcher::{Explodes, Haul, Searcher};
pub use soup::{Symmetry, UnknownSymmetry, extent, soup};

/// Whether a census entry describes a whole soup, and so is not one of its objects.
#[must_use]
pub fn describes_soup(code: &str) -> bool {
    ["methuselah_", "messless_", "megasized_"].iter().any(|prefix| code.starts_with(prefix))
}
