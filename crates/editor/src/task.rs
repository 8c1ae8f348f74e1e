//! Work that was handed to the executor: its result, its progress, and calling it off.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use life_domain::Observer;
use num_bigint::BigUint;

use crate::Editor;
use crate::executor::Queue;

impl Editor {
    /// The front end is woken when the result is ready.
    ///
    /// Work has only copies of the editor's state, so a panic in it is a failure like any other.
    pub(crate) fn start<T: Send + 'static>(
        &self,
        queue: Queue,
        work: impl FnOnce(&dyn Observer) -> Result<T, String> + Send + 'static,
    ) -> Task<T> {
        let (deliver, result) = channel();
        let make_way = self.ports.executor.making_way();
        let (is_cancelled, reached) = Default::default();
        let status = Arc::new(TaskStatus { is_cancelled, reached, make_way });
        let (task, waker) = (Task { result, status: Arc::clone(&status) }, self.waker.clone());
        let guarded = move || {
            if status.is_cancelled.load(Relaxed) {
                return;
            }
            let result = catch_unwind(AssertUnwindSafe(|| work(&*status)));
            if deliver.send(result.unwrap_or_else(|panic| Err(fault(reason(&*panic))))).is_ok() {
                waker.wake();
            }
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

struct TaskStatus {
    is_cancelled: AtomicBool,
    reached: Mutex<Option<BigUint>>,
    make_way: fn(),
}

impl Observer for TaskStatus {
    fn is_cancelled(&self) -> bool {
        (self.make_way)();
        self.is_cancelled.load(Relaxed)
    }

    fn reached(&self, generation: &BigUint) {
        if let Ok(mut reached) = self.reached.lock() {
            *reached = Some(generation.clone());
        }
    }
}
