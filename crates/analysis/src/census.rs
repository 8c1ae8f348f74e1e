//! Catagolue's soups, what each of them leaves, and the census that counts it all.

mod batch;
mod gliders;
mod highlights;
mod record;
mod searcher;
mod seeds;
mod soup;
#[cfg(test)]
mod tests;
pub mod tsv;
mod unsettled;

pub use batch::{Batch, Tally};
pub use highlights::Highlights;
pub use record::{Census, Coverage, Find, Row, describes_soup};
pub use searcher::{Explodes, Searcher, SoupResult};
pub use seeds::{Indices, Root, RootError, Seed};
pub use soup::{Symmetry, UnknownSymmetry, extent, soup};
