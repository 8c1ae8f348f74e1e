//! What a piece of work may use, and how it is called off.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use life_application::ports;
use life_domain::Observer;
use life_domain::rule::RuleSpec;
use life_engine::Options;
use life_storage::Files;

use crate::Error;

/// Counting the cores takes longer than a small pattern's step.
static USUAL: LazyLock<Options> = LazyLock::new(Options::default);

/// Limits on long work. They never change a result. The default is every core, 4 GiB, and no way
/// to cancel.
///
/// ```
/// use game_of_life::{ErrorKind, Pattern, Run};
///
/// let mut glider: Pattern = "bo$2bo$3o!".parse()?;
/// glider.advance_with(100, &Run::default().threads(1).max_memory(64 << 20))?;
/// let stopped = glider.advance_with(100, &Run::default().cancel_when(|| true));
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// assert_eq!(glider.generation(), 100);
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone)]
pub struct Run {
    pub(crate) options: Options,
    pub(crate) observer: Cancellation,
}

#[derive(Clone, Default)]
pub(crate) struct Cancellation(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Observer for Cancellation {
    fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|is_cancelled| is_cancelled())
    }
}

impl ports::Cancellation for Cancellation {
    fn is_cancelled(&self) -> bool {
        Observer::is_cancelled(self)
    }
}

/// The bytes that work may take when no `Run` says how many.
pub(crate) fn usual_memory() -> u64 {
    USUAL.max_memory
}

pub(crate) fn parse_rule(text: &str) -> Result<RuleSpec, Error> {
    life_storage::parse_rule(text, usual_memory()).map_err(Error::invalid)
}

impl Default for Run {
    fn default() -> Self {
        Self { options: *USUAL, observer: Cancellation::default() }
    }
}

impl Run {
    pub(crate) fn files(&self) -> Files {
        Files { cancellation: Arc::new(self.observer.clone()), outlets: None }
    }

    pub(crate) fn monitor(&self) -> ports::Monitor<'_> {
        ports::Monitor { progress: &ports::Unshown, cancellation: &self.observer }
    }

    /// Uses at most this many threads. Zero means one for each core.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.options.threads = NonZeroUsize::new(count).unwrap_or(USUAL.threads);
        self
    }

    /// Fails with [`TooLarge`](crate::ErrorKind::TooLarge) rather than take more bytes than this.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.options.max_memory = bytes;
        self
    }

    /// Fails with [`Cancelled`](crate::ErrorKind::Cancelled) once this returns true, as it must
    /// from then on. It is asked often, on the calling thread and perhaps on others.
    #[must_use]
    pub fn cancel_when(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.observer = Cancellation(Some(Arc::new(is_cancelled)));
        self
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("threads", &self.options.threads)
            .field("max_memory", &self.options.max_memory)
            .finish_non_exhaustive()
    }
}
