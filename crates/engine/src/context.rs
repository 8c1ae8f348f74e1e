//! What every engine of one universe works with.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use life_domain::{Rule, TwoStateRule};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Options;
use crate::kernel::Kernel;
use crate::state_kernel::StateKernel;
use crate::thresholds::Thresholds;

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

/// A rule, ready to run on bits or on bytes.
#[derive(Clone)]
pub enum AnyKernel {
    Bits(Arc<Kernel>),
    Bytes(Arc<StateKernel>),
}

impl AnyKernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let bits = |rule: &TwoStateRule| Self::Bits(Arc::new(Kernel::new(rule, level)));
        match rule {
            Rule::TwoState(rule) => bits(rule),
            Rule::Named(_) if rule.states() == 2 => bits(&TwoStateRule::from_fn(|index| {
                rule.next_state(std::array::from_fn(|at| u8::from(index << at & 256 != 0))) == 1
            })),
            _ => Self::Bytes(Arc::new(StateKernel::new(rule, level))),
        }
    }

    /// Whether the rule looks only at the nearest neighbours, and at all of them alike wherever
    /// they lie. HashLife needs that.
    pub fn is_nearest(&self) -> bool {
        !matches!(self, Self::Bytes(kernel) if kernel.is_far_reaching())
    }
}

#[derive(Clone)]
pub struct Context<K = Arc<Kernel>> {
    pub kernel: K,
    pub threads: usize,
    pub max_memory: u64,
    pub thresholds: &'static Thresholds,
    /// Started on first use, since small patterns never need it.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl<K: Clone> Context<K> {
    pub fn new(kernel: K, options: &Options) -> Self {
        Self {
            kernel,
            threads: options.threads.get().min(MAX_THREADS),
            max_memory: options.max_memory,
            thresholds: &Thresholds::SHIPPED,
            pool: Arc::default(),
        }
    }

    pub fn with_kernel<L: Clone>(&self, kernel: &L) -> Context<L> {
        let Self { threads, max_memory, thresholds, .. } = *self;
        Context { kernel: kernel.clone(), threads, max_memory, thresholds, pool: self.pool.clone() }
    }

    pub fn with_memory(&self, max_memory: u64) -> Self {
        Self { max_memory, ..self.clone() }
    }

    /// The same with one thread, for work that is over before another would wake.
    pub fn alone(&self) -> Self {
        Self { threads: 1, ..self.clone() }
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
        (self.threads > 1).then(|| self.pool.get_or_init(start).as_ref()).flatten()
    }
}

impl Context<AnyKernel> {
    /// The same for the engines that only two-state rules have.
    pub fn for_bits(&self) -> Option<Context> {
        if let AnyKernel::Bits(kernel) = &self.kernel {
            Some(self.with_kernel(kernel))
        } else {
            None
        }
    }
}
