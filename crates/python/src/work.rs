//! Calling the library: without the GIL, and answering Ctrl-C.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use game_of_life::{Error, Run};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::faults::guarded;
use crate::integers::unsigned;

/// The time between looks for a signal, each of which needs the GIL.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// A time too long to count is as good as none.
pub fn duration(timeout: Option<f64>) -> PyResult<Duration> {
    let seconds = Some(timeout.unwrap_or(f64::INFINITY)).filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or_else(|| PyValueError::new_err("a timeout is 0 seconds or more"))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// The limits that the keywords `threads` and `max_memory` set.
pub fn limits(threads: Option<&Bound<PyAny>>, max_memory: Option<&Bound<PyAny>>) -> PyResult<Run> {
    let mut run = Run::default();
    if let Some(threads) = threads {
        run = run.threads(unsigned(threads)?.try_into().unwrap_or(usize::MAX));
    }
    if let Some(bytes) = max_memory {
        run = run.max_memory(unsigned(bytes)?);
    }
    Ok(run)
}

/// Does work on this thread, and cancels it if a signal's handler raises an exception.
pub fn cancellable<T: Send>(
    py: Python,
    run: Run,
    work: impl FnOnce(&Run) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (caller, due) = (thread::current().id(), Mutex::new(None));
    let exception = Arc::new(OnceLock::new());
    let seen = exception.clone();
    let run = run.cancel_when(move || {
        if thread::current().id() == caller
            && let Ok(mut due) = due.lock()
        {
            let now = Instant::now();
            if now > *due.get_or_insert(now + PATIENCE) {
                #[expect(clippy::redundant_closure_for_method_calls, reason = "a lifetime")]
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    let _ = seen.set(error);
                }
                *due = Some(Instant::now() + PATIENCE);
            }
        }
        seen.get().is_some()
    });
    let outcome = py.detach(|| guarded(|| work(&run)));
    exception.get().map_or(outcome, |error: &PyErr| Err(error.clone_ref(py)))
}

/// Does work that cannot be cancelled. If it may be long it gets a thread, which is left to finish
/// by itself when a signal's handler raises an exception.
pub fn abandonable<T: Send + 'static>(
    py: Python,
    may_be_long: bool,
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    if !may_be_long {
        return guarded(work);
    }
    in_background(py, Run::default(), |_| work())
}

/// Does work on another thread, and cancels it if a signal's handler raises an exception.
pub fn in_background<T: Send + 'static>(
    py: Python,
    run: Run,
    work: impl FnOnce(&Run) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let background = Background::start(run, |run, give| work(run).map(|result| _ = give(result)))?;
    background.next(py)?.ok_or_else(|| PyRuntimeError::new_err("the work gave no result"))
}

/// Work on another thread, which hands over its results one at a time. Dropping this cancels it.
pub struct Background<T> {
    results: Mutex<Receiver<PyResult<T>>>,
    _is_wanted: Arc<()>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(
        run: Run,
        work: impl FnOnce(&Run, &dyn Fn(T) -> ControlFlow<()>) -> Result<(), Error> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, results), is_wanted) = (mpsc::sync_channel(0), Arc::new(()));
        let wanted = Arc::downgrade(&is_wanted);
        let run = run.cancel_when(move || wanted.strong_count() == 0);
        thread::Builder::new().stack_size(16 << 20).spawn(move || {
            let give = |result| match sender.send(Ok(result)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            if let Err(error) = guarded(|| work(&run, &give)) {
                _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { results: results.into(), _is_wanted: is_wanted })
    }

    /// Hands over the items of an iterator, which is made on that thread.
    pub fn of_iterator<I: Iterator<Item = Result<T, Error>>>(
        run: Run,
        start: impl FnOnce(&Run) -> Result<I, Error> + Send + 'static,
    ) -> PyResult<Self> {
        Self::start(run, |run, give| {
            for item in start(run)? {
                if give(item?).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Waits for the next result, or for a signal's handler to raise an exception.
    pub fn next(&self, py: Python) -> PyResult<Option<T>> {
        let results = || self.results.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            py.check_signals()?;
            match py.detach(|| results().recv_timeout(PATIENCE)) {
                Ok(result) => return result.map(Some),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}
