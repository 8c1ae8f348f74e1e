//! Conway's Game of Life and its relatives: load a [`Pattern`], advance it to any generation, turn
//! and join it, identify it and save it. A [`Census`] counts what random soups leave.
//! [`Pattern::predecessor`] runs backwards, a [`Search`] finds oscillators and spaceships in a box,
//! and [`Ships`] finds spaceships of any length.
//!
//! ```
//! use game_of_life::{Kind, Pattern};
//!
//! let mut glider: Pattern = "bo$2bo$3o!".parse()?;
//! glider.advance(4_000_000_000_000u64)?;
//! assert_eq!(glider.population(), 5);
//! assert_eq!(glider.bounds().unwrap().x, 1_000_000_000_000);
//!
//! let identity = glider.identify(100)?;
//! assert_eq!((identity.kind(), identity.name()), (Kind::Spaceship, Some("glider")));
//! # Ok::<(), game_of_life::Error>(())
//! ```
//!
//! x grows rightwards and y downwards. The fastest algorithm is chosen as the pattern runs, on
//! every core and within 4 GiB, unless a [`Run`] says otherwise.

#![warn(missing_docs)]

mod advance;
mod boards;
mod builder;
mod census;
mod construction;
mod error;
mod files;
mod finds;
mod gallery;
mod identity;
mod integer;
mod kept;
mod objects;
mod pattern;
mod picture;
mod rule;
mod run;
mod search;
mod ships;
mod stats;
mod toolbox;

pub use boards::Boards;
pub use builder::Builder;
pub use census::{Census, Soups};
pub use construction::{Catalyze, Collide, Synthesize};
pub use error::{Error, ErrorKind};
pub use files::Format;
pub use finds::Finds;
pub use gallery::Gallery;
pub use identity::{Emitter, Identity, Kind};
pub use integer::Integer;
pub use objects::Object;
pub use pattern::{Bounds, Cell, Pattern};
pub use picture::{Picture, Theme};
pub use rule::Rule;
pub use run::Run;
pub use search::{Ancestry, PredecessorSearch, Search};
pub use ships::Ships;
pub use stats::Stats;
pub use toolbox::Axis;
