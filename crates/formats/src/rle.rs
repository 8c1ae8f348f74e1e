//! Run-length encoding: comments, a header such as `x = 3, y = 3`, and a body such as
//! `bo$2bo$3o!`.

mod body;
mod phase;
mod preamble;
mod reader;
mod writer;

pub use preamble::default_corner;
pub use reader::{read, read_headerless};
pub use writer::write;
