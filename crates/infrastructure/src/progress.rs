//! A progress bar on standard error, for tasks that outlast a second.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use life_application::ports::Progress;
use life_domain::brief;
use num_bigint::BigUint;

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;
const TEMPLATE: &str = "{msg} [{wide_bar}] {percent}% {elapsed}";
const OPEN_TEMPLATE: &str = "{msg} {elapsed}";

/// Shows nothing unless standard error is a terminal. Clones share one bar.
#[derive(Clone)]
pub struct TerminalProgress {
    shown: bool,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    reached: BigUint,
    /// What is shown in place of the count.
    words: Option<String>,
    bar: Option<ProgressBar>,
    /// The thread that draws, and the sender whose loss stops it.
    painter: Option<(JoinHandle<()>, Sender<()>)>,
}

impl TerminalProgress {
    #[must_use]
    pub fn new(wanted: bool) -> Self {
        Self { shown: wanted && io::stderr().is_terminal(), shared: Arc::default() }
    }

    /// Says how far a task has come, where one number cannot.
    pub fn describe(&self, words: String) {
        self.shared().words = Some(words);
    }

    /// Takes the bar off the terminal while `write` runs.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let bar = self.shared().bar.clone();
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn paint(&self, unit: &str, span: &Range<BigUint>, stop: &Receiver<()>) {
        let (template, end) = if span.is_empty() {
            (OPEN_TEMPLATE, String::new())
        } else {
            (TEMPLATE, format!(" of {}", brief(&span.end)))
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::stderr())
            .with_style(style.progress_chars("=> "));
        let mut pause = PATIENCE;
        while stop.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let (reached, words) = {
                let mut shared = self.shared();
                shared.bar = Some(bar.clone());
                (shared.reached.clone(), shared.words.clone())
            };
            bar.set_message(words.unwrap_or_else(|| format!("{unit} {}{end}", brief(&reached))));
            bar.set_position(steps_done(&reached, span));
            pause = REDRAW;
        }
        self.shared().bar = None;
        bar.finish_and_clear();
    }
}

impl Progress for TerminalProgress {
    fn begin(&self, unit: &str, span: Range<BigUint>) {
        if self.shown {
            self.reached(&span.start);
            let (progress, unit) = (self.clone(), unit.to_owned());
            let (sender, stop) = mpsc::channel();
            // The work matters more than its bar, so a thread that cannot start is let go.
            let painter = thread::Builder::new().spawn(move || progress.paint(&unit, &span, &stop));
            self.shared().painter = painter.ok().map(|painter| (painter, sender));
        }
    }

    fn reached(&self, count: &BigUint) {
        if self.shown {
            self.shared().reached.clone_from(count);
        }
    }

    fn end(&self) {
        self.shared().words = None;
        let painter = self.shared().painter.take();
        if let Some((painter, sender)) = painter {
            drop(sender);
            let _ = painter.join();
        }
    }
}

fn steps_done(reached: &BigUint, span: &Range<BigUint>) -> u64 {
    if *reached >= span.end {
        return BAR_STEPS;
    }
    let done = reached.max(&span.start) - &span.start;
    u64::try_from(done * BAR_STEPS / (&span.end - &span.start)).unwrap_or(BAR_STEPS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_measures_from_the_start_of_the_span() {
        let steps = |reached: u8| steps_done(&reached.into(), &(100u8.into()..200u8.into()));
        assert_eq!([0, 100, 125, 200, 255].map(steps), [0, 0, 250, 1000, 1000]);
    }
}
