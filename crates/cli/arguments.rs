//! The values and the groups of flags that several commands share.

mod engine;
mod output;
mod picture;
mod source;
pub mod values;
mod verbosity;

pub use engine::{EngineFlags, ResourceFlags};
pub use life_application::count;
pub use output::{FormatFlag, JsonFlag, OutputFlags};
pub use picture::PictureFlags;
pub use source::{ReadFlags, SourceFlags, WorldFlags};
pub use verbosity::VerbosityFlags;

/// The help for every PATTERN.
pub const PATTERN_HELP: &str = "A file, - for standard input, a built-in name or an apgcode";
