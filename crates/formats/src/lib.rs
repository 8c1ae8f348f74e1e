//! Bytes to patterns and back, a module a format. This crate knows readers and writers, not files.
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
mod comments;
mod draft;
mod error;
mod format;
pub mod gzip;
mod handmade;
mod life105;
mod life106;
pub mod limits;
mod macrocell;
mod mcell;
mod number;
mod plaintext;
mod reading;
mod rle;
mod rule_text;
mod text;
mod writing;

pub use advice::{Advice, Warning};
pub use error::{Cause, ReadError, WriteError};
pub use format::{InputFormat, OutputFormat};
pub use reading::{ReadOptions, Reading, read};
pub use writing::{write, write_apgcode};
