//! Work that was handed to the executor: its result, its progress, and calling it off.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use life_domain::Observer;
use num_bigint::BigUint;

use crate::Editor;
use crate::executor::{Delay, Progress, Queue};

/// Where work shares the front end's thread, it makes way after this long if it can go on later.
const SLICE: Duration = Duration::from_millis(12);

/// Other work is given up after this long, and a preview much sooner.
const LONGEST_DELAY: Duration = Duration::from_secs(2);
const LONGEST_PREVIEW_DELAY: Duration = Duration::from_millis(200);

const TOO_LONG: &str =
    "this takes longer than a page can be held up; the desktop program has no such limit";

impl Editor {
    /// The front end is woken when the result is ready.
    ///
    /// Work has only copies of the editor's state, so a panic in it is a failure like any other.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce(&dyn Observer) -> Result<T, String> + Send + 'static,
    ) -> Task<T> {
        let limit = if queue == Queue::Previews { LONGEST_PREVIEW_DELAY } else { LONGEST_DELAY };
        let mut work = Some(work);
        self.submit(queue, limit, move |slice| {
            let result = work.take()?(slice);
            Some(result.map_err(|fault| if slice.ran_out() { TOO_LONG.into() } else { fault }))
        })
    }

    /// The same for work that goes on from where it was interrupted, when it is called again.
    pub(crate) fn start_in_slices<T: Send + 'static>(
        &self,
        queue: Queue,
        mut work: impl FnMut(&dyn Observer) -> Result<T, String> + Send + 'static,
    ) -> Task<T> {
        self.submit(queue, SLICE, move |slice| {
            Some(work(slice)).filter(|result| result.is_ok() || !slice.ran_out())
        })
    }

    fn submit<T: Send + 'static>(
        &self,
        queue: Queue,
        limit: Duration,
        mut work: impl FnMut(&Slice) -> Option<Result<T, String>> + Send + 'static,
    ) -> Task<T> {
        let (deliver, result) = channel();
        let task = Task { result, status: Arc::default() };
        let (status, waker) = (Arc::clone(&task.status), self.waker.clone());
        let guarded = move |delay: Delay| {
            if status.is_cancelled.load(Relaxed) {
                return Progress::Finished;
            }
            let slice = Slice { status: &status, delay, limit, ran_out: AtomicBool::new(false) };
            let result = catch_unwind(AssertUnwindSafe(|| work(&slice)));
            let Some(result) = result.unwrap_or_else(|panic| Some(Err(fault(reason(&*panic)))))
            else {
                return Progress::Unfinished;
            };
            if deliver.send(result).is_ok() {
                waker.wake();
            }
            Progress::Finished
        };
        self.ports.executor.submit(queue, Box::new(guarded));
        task
    }
}

fn reason(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given")
}

fn fault(reason: &str) -> String {
    format!("a fault in the program stopped this work ({reason}); your edits are kept")
}

/// A result to come. Dropping it calls the work off.
pub struct Task<T> {
    result: Receiver<Result<T, String>>,
    status: Arc<TaskStatus>,
}

impl<T> Task<T> {
    /// `None` only while the work is still to be done.
    pub fn finished(&self) -> Option<Result<T, String>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(fault("it could not be started"))),
        }
    }

    /// The generation that the work last reported.
    pub fn reached(&self) -> Option<BigUint> {
        self.status.reached.lock().ok()?.clone()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.status.is_cancelled.store(true, Relaxed);
    }
}

#[derive(Default)]
struct TaskStatus {
    is_cancelled: AtomicBool,
    reached: Mutex<Option<BigUint>>,
}

/// One call of some work, which ends early when the task is called off or its time runs out.
struct Slice<'a> {
    status: &'a TaskStatus,
    delay: Delay<'a>,
    limit: Duration,
    ran_out: AtomicBool,
}

impl Slice<'_> {
    fn ran_out(&self) -> bool {
        self.ran_out.load(Relaxed)
    }
}

impl Observer for Slice<'_> {
    fn is_cancelled(&self) -> bool {
        if (self.delay)() > self.limit {
            self.ran_out.store(true, Relaxed);
        }
        self.ran_out() || self.status.is_cancelled.load(Relaxed)
    }

    fn reached(&self, generation: &BigUint) {
        if let Ok(mut reached) = self.status.reached.lock() {
            *reached = Some(generation.clone());
        }
    }
}
