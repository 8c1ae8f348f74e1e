//! Waking a front end that sleeps.

use std::sync::{Arc, PoisonError, RwLock};

type Wake = Box<dyn Fn() + Send + Sync>;

/// Works from any thread. Clones wake the same front end.
#[derive(Clone, Default)]
pub struct Waker(Arc<RwLock<Option<Wake>>>);

impl Waker {
    /// In place of any earlier front end.
    pub fn connect(&self, wake: impl Fn() + Send + Sync + 'static) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wake));
    }

    pub fn wake(&self) {
        if let Some(wake) = &*self.0.read().unwrap_or_else(PoisonError::into_inner) {
            wake();
        }
    }
}
