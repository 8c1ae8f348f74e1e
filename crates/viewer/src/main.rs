//! The viewer's WebAssembly module.

use life_viewer as _;

fn main() {}
