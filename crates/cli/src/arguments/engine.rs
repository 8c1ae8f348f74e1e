//! The flags that say what a run may use.

use std::num::NonZeroUsize;

use life_engine::{Engine, Options};
use life_infrastructure::memory::{self, Ulimits};

use super::{count, values};
use crate::failure::Failure;

const MAX_THREADS: u64 = 4096;

const ENGINES: [(&str, Engine); 4] = [
    ("auto", Engine::Auto),
    ("dense", Engine::Dense),
    ("tiles", Engine::Tiles),
    ("hashlife", Engine::HashLife),
];

/// For commands that run a pattern.
#[derive(clap::Args)]
pub struct EngineFlags {
    /// The algorithm, which changes the speed and never the result
    #[arg(long, default_value = "auto", value_parser = values::one_of(ENGINES))]
    #[arg(help_heading = "Engine")]
    engine: Engine,

    #[command(flatten)]
    pub resources: ResourceFlags,
}

impl EngineFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        Ok(Options { engine: self.engine, ..self.resources.options()? })
    }
}

/// For commands that choose their own engine.
#[derive(clap::Args, Default)]
pub struct ResourceFlags {
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = count::up_to::<MAX_THREADS>)]
    #[arg(help_heading = "Engine")]
    pub threads: Option<u64>,

    #[command(flatten)]
    pub memory: MemoryFlag,
}

/// For commands that run nothing.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct MemoryFlag {
    /// The most memory to use, such as 512M or 8G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, allow_hyphen_values = true)]
    #[arg(help_heading = "Engine")]
    pub max_memory: Option<u64>,
}

impl MemoryFlag {
    pub fn options(self) -> Result<Options, Failure> {
        ResourceFlags { threads: None, memory: self }.options()
    }
}

impl ResourceFlags {
    /// To be called before any pattern is loaded, since it measures the process.
    pub fn options(&self) -> Result<Options, Failure> {
        let threads = self.threads.and_then(|count| NonZeroUsize::new(count.try_into().ok()?));
        let threads = threads.unwrap_or_else(|| Options::default().threads);
        let (ulimits, limit) = (Ulimits::of_this_process(), self.memory_limit());
        if self.memory.max_memory.is_some_and(|asked| asked > limit) {
            log::warn!(
                "`ulimit` leaves only {}M of the memory that --max-memory allows",
                limit >> 20
            );
        }
        let threads = threads.min(ulimits.most_threads(limit));
        Ok(Options { engine: Engine::Auto, threads, max_memory: self.memory_for_cells()? })
    }

    /// The limit on the process, less what the program itself takes.
    pub fn memory_for_cells(&self) -> Result<u64, Failure> {
        let baseline = memory::baseline();
        self.memory_limit().checked_sub(baseline).ok_or_else(|| {
            let needed = baseline.div_ceil(1 << 20);
            Failure::Failed(format!(
                "the program itself needs about {needed}M of memory; raise --max-memory above that"
            ))
        })
    }

    /// The limit on the whole process.
    pub fn memory_limit(&self) -> u64 {
        let wanted = self.memory.max_memory.unwrap_or_else(memory::default_limit);
        wanted.min(Ulimits::of_this_process().most_memory())
    }
}
