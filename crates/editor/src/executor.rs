//! The port through which the editor has slow work done.

/// It catches its own panic.
pub type Work = Box<dyn FnOnce() + Send>;

/// A kind of work. Each has a queue of its own, so that a long run does not hold up a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Queue {
    Generations,
    Edits,
    /// Opening and writing.
    Jobs,
    Identifying,
    /// What nobody waits for: the collision preview, and the name of the object at the pointer.
    Previews,
    Palette,
    Settings,
}

/// Does work for the editor: on threads, or in turns on the editor's own.
pub trait Executor {
    /// Has `work` done after all that was given to the same queue before.
    fn submit(&self, queue: Queue, work: Work);

    /// Returns once all that was given to the queue is done. Only closing the editor asks this.
    fn finish(&self, queue: Queue);

    /// What work calls every few milliseconds, to let whatever shares its thread have a turn.
    fn making_way(&self) -> fn() {
        || ()
    }
}
