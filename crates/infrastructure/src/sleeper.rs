//! Real time.

use std::thread;
use std::time::{Duration, Instant};

use life_application::ports::Sleeper;

/// Puts the calling thread to sleep.
pub struct ThreadSleeper {
    start: Instant,
}

impl Default for ThreadSleeper {
    fn default() -> Self {
        Self { start: Instant::now() }
    }
}

impl Sleeper for ThreadSleeper {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        thread::sleep(duration);
    }
}
