//! Catagolue's soups, what each of them leaves, and the census that counts it all.

mod batch;
mod gliders;
mod highlights;
mod overlap;
mod record;
mod searcher;
mod seeds;
mod settings;
mod soup;
#[cfg(test)]
mod tests;
mod threads;
pub mod tsv;
mod unsettled;

pub use batch::{Batch, Tally};
pub use highlights::{LongLived, rare};
pub use overlap::Soups;
pub use record::{Census, Coverage, Find, Row, describes_soup};
pub use searcher::{Explodes, Searcher, SoupResult};
pub use seeds::{Indices, Root, RootError, Seed};
pub use settings::{Fill, FillError, Settings};
pub use soup::{Symmetry, UnknownSymmetry};
pub use threads::{NoThread, SearchThreads};
