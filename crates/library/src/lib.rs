//! Conway's Game of Life and its two-state relatives: load a [`Pattern`], advance it to any
//! generation, inspect it, identify it and save it.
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
//! every core and within 4 GiB.

#![warn(missing_docs)]

mod error;
mod files;
mod identity;
mod integer;
mod pattern;

pub use error::{Error, ErrorKind};
pub use files::Format;
pub use identity::{Identity, Kind};
pub use integer::Integer;
pub use pattern::{Bounds, Cell, Pattern};
