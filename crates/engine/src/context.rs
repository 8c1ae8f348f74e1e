//! What every engine of one universe works with.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use life_domain::Rule;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Options;
use crate::kernel::Kernel;
use crate::thresholds::Thresholds;

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

#[derive(Clone)]
pub struct Context {
    pub kernel: Arc<Kernel>,
    pub threads: usize,
    pub max_memory: u64,
    pub thresholds: &'static Thresholds,
    /// Started on first use, since small patterns never need it.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Context {
    pub fn new(rule: &Rule, level: Level, options: &Options) -> Self {
        Self {
            kernel: Arc::new(Kernel::new(rule, level)),
            threads: options.threads.get().min(MAX_THREADS),
            max_memory: options.max_memory,
            thresholds: &Thresholds::SHIPPED,
            pool: Arc::default(),
        }
    }

    pub fn with_memory(&self, max_memory: u64) -> Self {
        Self { max_memory, ..self.clone() }
    }

    /// Runs `work` inside the pool, where sharing out a job does not wake a sleeping thread.
    pub fn among_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does `work` on every part, side by side where there are threads for it.
    pub fn for_each<T: Send>(&self, parts: &mut [T], work: impl Fn(&mut T) + Sync) {
        use rayon::prelude::*;
        match (parts.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| parts.par_iter_mut().for_each(&work)),
            None => parts.iter_mut().for_each(work),
        }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        self.pool.get_or_init(|| (self.threads > 1).then(start).flatten()).as_ref()
    }
}
