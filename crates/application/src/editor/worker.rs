//! Work on another thread, which sleeps when there is none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use life_domain::Observer;
use num_bigint::BigUint;

/// Wakes a sleeping front end, from any thread. Clones are the same bell.
#[derive(Clone, Default)]
pub struct Bell(Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>);

impl Bell {
    /// Only the first call counts.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.get_or_init(|| Box::new(wake));
    }

    pub fn ring(&self) {
        if let Some(wake) = self.0.get() {
            wake();
        }
    }
}

type Job<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Does jobs in order, and keeps a `State` from one to the next.
pub struct Worker<State> {
    jobs: Sender<Job<State>>,
    bell: Bell,
}

impl<State: Default + 'static> Worker<State> {
    pub fn spawn(bell: &Bell) -> Self {
        let (jobs, queue) = channel::<Job<State>>();
        thread::spawn(move || {
            let mut state = State::default();
            for job in queue {
                job(&mut state);
            }
        });
        Self { jobs, bell: bell.clone() }
    }

    /// The bell rings when the result is ready.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut State, &dyn Observer) -> T + Send + 'static,
    ) -> Task<T> {
        let (deliver, result) = channel();
        let (task, bell) = (Task { result, watch: Arc::default() }, self.bell.clone());
        let watch = Arc::clone(&task.watch);
        let _ = self.jobs.send(Box::new(move |state| {
            if !watch.is_cancelled() && deliver.send(work(state, &*watch)).is_ok() {
                bell.ring();
            }
        }));
        task
    }
}

/// A result to come. Dropping it calls the work off.
pub struct Task<T> {
    result: Receiver<T>,
    watch: Arc<Watch>,
}

impl<T> Task<T> {
    pub fn finished(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    pub fn wait(&self) -> Option<T> {
        self.result.recv().ok()
    }

    /// The generation that the work last reported.
    pub fn reached(&self) -> Option<BigUint> {
        self.watch.reached.lock().ok()?.clone()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.is_cancelled.store(true, Relaxed);
    }
}

#[derive(Default)]
struct Watch {
    is_cancelled: AtomicBool,
    reached: Mutex<Option<BigUint>>,
}

impl Observer for Watch {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn reached(&self, generation: &BigUint) {
        if let Ok(mut reached) = self.reached.lock() {
            *reached = Some(generation.clone());
        }
    }
}
