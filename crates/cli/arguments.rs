//! The values and the groups of flags that several commands share.

mod engine;
mod output;
mod picture;
mod source;
pub mod values;
mod verbosity;

pub use engine::{EngineFlags, ResourceFlags};
pub use life_application::count;
pub use output::{FormatFlag, JsonFlag, OutputFlags, destination};
pub use picture::PictureFlags;
pub use source::{ReadFlags, RuleFlag, SourceFlags, WorldFlags};
pub use verbosity::VerbosityFlags;

/// The help for every PATTERN.
pub const PATTERN_HELP: &str = "A file, - for standard input, a built-in name or an apgcode";

/// The help for every --symmetry.
pub const SYMMETRY_HELP: &str = "One of Catagolue's symmetries, such as C2_4, D8_1 or 8x32";
