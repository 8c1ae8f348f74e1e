//! The toolkit for small patterns, as lists of [`Cells`] in any rule.
//!
//! A [`Sandbox`] runs them, [`clusters`] groups those that are near each other, and a [`Track`] is the
//! whole future of one that recurs. A [`Separator`] puts these together, and remembers what it has seen.

pub mod clusters;
mod drift;
mod fingerprint;
mod islands;
mod motion;
mod naming;
mod object;
mod sandbox;
mod separator;
mod shape;
mod track;

pub use fingerprint::fingerprint;
pub use motion::{Motion, Recurrence};
pub use naming::{Namer, has_apgcodes};
pub use object::{Object, Part, Species};
pub use sandbox::{Sandbox, sandbox};
pub use separator::{Separator, Survey};
pub use shape::{BYTES_PER_CELL, Cells, MAX_CELLS};
pub use track::Track;
