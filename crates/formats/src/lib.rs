//! Bytes to patterns and back, a module a format. This crate knows readers and writers, not files.
//!
//! Reading goes one way, and no stage calls an earlier one:
//!
//! 1. `text` turns bytes into lines, once `archive` has taken them out of any zip file.
//! 2. `wrapping` takes off what a mail, a page or a program has put around the pattern.
//! 3. The format's own module reads the cells. `handmade` reads grids and lists of coordinates.
//!
//! Beneath the stages, `syntax` says what a line or a word looks like, and `findings` collects
//! what they learn besides the cells.
//!
//! ```
//! use life_formats::{OutputFormat, ReadOptions, read, write};
//!
//! let glider = read(".#.\n..#\n###\n".as_bytes(), &ReadOptions::default())?.document;
//! let mut rle = Vec::new();
//! write(&glider, OutputFormat::Rle, &mut rle)?;
//! assert_eq!(rle, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
pub mod apgcode;
mod archive;
mod comments;
mod dblife;
mod error;
mod findings;
mod format;
pub mod gzip;
mod handmade;
mod life105;
mod life106;
pub mod limits;
mod macrocell;
mod mcell;
mod numbering;
mod output_size;
mod pbm;
mod plaintext;
mod reading;
mod rle;
mod rule_file;
mod rule_search;
mod several;
mod syntax;
mod text;
mod wrapping;
mod writing;

pub use advice::{Advice, Warning};
pub use error::{Cause, ReadError, WriteError};
pub use findings::{ReadOptions, Reading};
pub use format::{InputFormat, OutputFormat};
pub use reading::{read, read_str};
pub use rule_search::{RuleFolders, RuleSearch, StoredRule};
pub use several::Pieces;
pub use writing::{write, write_apgcode};
