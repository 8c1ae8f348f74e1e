//! The world outside the program: a thin adapter for each of the application's ports.

pub mod console;
pub mod editor_ports;
pub mod entropy;
pub mod executor;
pub mod files;
pub mod folders;
pub mod logger;
pub mod memory;
pub mod partial_files;
pub mod progress;
pub mod screen;
pub mod settings;
pub mod signals;
pub mod sleeper;
mod stream;
