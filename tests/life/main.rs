//! The real program, end to end: a module a topic, in one binary so that it links once.

mod architecture;
mod census;
mod collections;
mod construction;
mod defaults;
mod docs;
mod families;
mod identify;
mod long_census;
mod long_ships;
mod patterns;
mod pictures;
mod reading;
mod rules;
mod run;
mod search;
mod ships;
mod soup;
mod support;
mod toolbox;
mod usage;
mod watch;
mod window;
mod writing;

#[cfg(unix)]
mod play;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod special_files;
#[cfg(unix)]
mod terminal;
#[cfg(windows)]
mod windows;
