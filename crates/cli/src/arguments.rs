//! The values and the groups of flags that several commands share.

mod engine;
mod output;
mod picture;
mod search;
mod source;
mod symmetry;
pub mod values;
mod verbosity;

pub use engine::{EngineFlags, MemoryFlag, ResourceFlags};
pub use life_application::text::count;
pub use output::{FormatFlag, JsonFlag, OutputFlags, destination};
pub use picture::PictureFlags;
pub use search::SearchFlags;
pub use source::{ReadFlags, RuleFlag, SimulationFlags, SourceFlags, WorldFlags};
pub use symmetry::SymmetryFlag;
pub use verbosity::VerbosityFlags;

/// The help for every PATTERN.
pub const PATTERN_HELP: &str = "A file, - for standard input, a name, an apgcode or RLE text";
