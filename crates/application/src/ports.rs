//! What the use cases need from the world outside, a small trait each.

mod censuses;
mod folders;
mod output;
mod patterns;
mod pictures;
mod reports;
mod searches;
mod system;

use std::ops::Range;
use std::time::Duration;

use life_domain::{Observer, World};
use num_bigint::BigUint;

pub use censuses::*;
pub use folders::*;
pub use output::*;
pub use patterns::*;
pub use pictures::*;
pub use reports::*;
pub use searches::*;
pub use system::*;

/// Text for the user. Control characters in it are shown, not obeyed.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Console {
    /// Writes a result to standard output, at once.
    ///
    /// # Errors
    /// When nobody reads any longer, or the text cannot be written.
    fn print(&self, text: &str) -> Result<(), OutputError>;

    /// Writes to standard error, where a failure has nowhere to be reported.
    fn tell(&self, text: &str);
}

/// Time passing.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Sleeper {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn sleep(&self, duration: Duration);
}

/// The user's wish to stop.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Cancellation: Sync {
    /// Cheap enough to ask every few milliseconds. Once true, it stays true.
    fn is_cancelled(&self) -> bool;
}

/// Shows how far a long task has come.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Progress: Sync {
    /// Starts a task that counts through `span`, in a `unit` such as "generation". With an empty
    /// span, nobody knows how far it has to count.
    fn begin(&self, unit: &str, span: Range<BigUint>);

    fn reached(&self, count: &BigUint);

    /// Takes the display away.
    fn end(&self);
}

/// For a front end that shows no progress.
pub struct Unshown;

impl Progress for Unshown {
    fn begin(&self, _: &str, _: Range<BigUint>) {}

    fn reached(&self, _: &BigUint) {}

    fn end(&self) {}
}

/// The wish to stop, as whoever observes the work knows it.
pub struct CancelledBy<'a>(pub &'a dyn Observer);

impl Cancellation for CancelledBy<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// Shows the user how far long work has come, and lets them stop it.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub progress: &'a dyn Progress,
    pub cancellation: &'a dyn Cancellation,
}

impl Monitor<'_> {
    /// Shows progress through `span` for as long as `work` lasts.
    pub fn during<T>(self, unit: &str, span: Range<BigUint>, work: impl FnOnce() -> T) -> T {
        self.progress.begin(unit, span);
        let result = work();
        self.progress.end();
        result
    }
}

impl Observer for Monitor<'_> {
    fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    fn reached(&self, count: &BigUint) {
        self.progress.reached(count);
    }
}

/// Shows one generation after another.
#[cfg_attr(any(test, feature = "mocks"), mockall::automock)]
pub trait Screen {
    /// Shows a world on a finite grid.
    ///
    /// # Errors
    /// When nobody looks any longer, or the frame cannot be written.
    fn show(&mut self, world: &World) -> Result<(), OutputError>;

    /// Called now and then between frames, to keep up with a window that changes size.
    ///
    /// # Errors
    /// As for [`show`](Self::show).
    fn refresh(&mut self) -> Result<(), OutputError> {
        Ok(())
    }

    /// Called after the last frame, unless the show was cut short.
    ///
    /// # Errors
    /// As for [`show`](Self::show).
    fn finish(&mut self) -> Result<(), OutputError> {
        Ok(())
    }
}
