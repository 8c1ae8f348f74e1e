//! Catagolue's soups, what each of them leaves, and the census that counts it all.

mod batch;
mod gliders;
mod highlights;
mod long_lived;
mod motions;
mod overlap;
mod record;
mod searcher;
mod seeds;
mod settings;
mod stream;
mod symmetry;
#[cfg(test)]
mod tests;
mod threads;
pub mod tsv;
mod unsettled;

pub use batch::{Batch, Tally};
pub use highlights::{Highlight, Merit, highlights};
pub use long_lived::LongLived;
pub use overlap::Soups;
pub use record::{Census, Coverage, Find, Row, describes_soup};
pub use searcher::{Explodes, Searcher, SoupResult};
pub use seeds::{Indices, Root, RootError, Seed};
pub use settings::{Fill, FillError, Settings};
pub use stream::{Feed, Stream, StreamError};
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use threads::{NoThread, SearchThreads};
