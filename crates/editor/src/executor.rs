//! The port through which the editor has slow work done.

use std::time::Duration;

/// It catches its own panic.
pub type Work = Box<dyn FnMut(Delay) -> Progress + Send>;

/// How long this call of the work has held the front end up. On a thread of its own it is zero.
pub type Delay<'a> = &'a (dyn Fn() -> Duration + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Finished,
    /// The work has made way for the front end, and is to be called again.
    Unfinished,
}

/// A kind of work. Each has a queue of its own, so that a long run does not hold up a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Queue {
    Generations,
    Edits,
    /// Opening, writing and identifying.
    Jobs,
    /// What nobody waits for: the collision preview, and the name of the object at the pointer.
    Previews,
    Palette,
}

/// Does work for the editor: on threads, or on the caller's own thread when it has time.
pub trait Executor {
    /// Has `work` done after all that was given to the same queue before.
    fn submit(&self, queue: Queue, work: Work);

    /// Returns once all that was given to the queue is done. Only closing the editor asks this.
    fn finish(&self, queue: Queue);
}
