//! What every engine of one universe works with.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use life_domain::Rule;
use life_domain::rule::Literal;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::kernel::Kernel;
use crate::options::Options;
use crate::state_kernel::StateKernel;
use crate::thresholds::Thresholds;

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

/// A rule, ready to run on bits, on bytes, or on either.
#[derive(Clone)]
pub struct Kernels {
    pub bits: Option<Arc<Kernel>>,
    pub bytes: Option<Arc<StateKernel>>,
    /// For each phase of a rule that runs on neither.
    pub literal: Vec<Literal>,
}

impl Kernels {
    pub fn new(rule: &Rule, level: Level, thresholds: &Thresholds) -> Self {
        let bits = Kernel::for_rule(rule, level, thresholds.groups_before_code).map(Arc::new);
        let literal = |phase| if let Rule::Literal(it) = phase { Some(it) } else { None };
        let literal: Vec<_> = if rule.needs_a_grid() {
            rule.stored_phases().into_iter().filter_map(literal).collect()
        } else {
            Vec::new()
        };
        let needs_bytes =
            literal.is_empty() && bits.as_ref().is_none_or(|kernel| kernel.planes() > 1);
        Self { bits, literal, bytes: needs_bytes.then(|| Arc::new(StateKernel::new(rule, level))) }
    }

    /// Whether the rule looks only at the nearest neighbours, and at all alike wherever they lie.
    pub fn is_nearest(&self) -> bool {
        self.literal.is_empty() && self.reach() == 1
    }

    /// How many cells a generation spoils at an edge. Sums count as two, even over the nearest.
    pub fn reach(&self) -> usize {
        self.bytes.as_ref().filter(|it| it.is_far_reaching()).map_or(1, |it| it.reach().max(2))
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

impl Context<Kernels> {
    pub fn for_bits(&self) -> Option<Context> {
        self.kernel.bits.as_ref().map(|kernel| self.with_kernel(kernel))
    }

    pub fn for_bytes(&self) -> Option<Context<Arc<StateKernel>>> {
        self.kernel.bytes.as_ref().map(|kernel| self.with_kernel(kernel))
    }
}
