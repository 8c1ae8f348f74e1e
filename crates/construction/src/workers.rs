//! Sharing out the tasks of a search, and taking in their finds in the order of the tasks.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, mpsc};
use std::thread;

use life_domain::{Halt, Observer};
use life_engine::Options;

/// How far the threads may run ahead of the finds that have been taken.
const TASKS_AHEAD_PER_THREAD: usize = 16;
const MAX_FINDS_AHEAD_PER_TASK: u64 = 4096;

/// Roughly what a find takes while it waits.
const BYTES_PER_FIND: u64 = 4096;

pub struct Workers<'a> {
    pub options: Options,
    observer: &'a dyn Observer,
    has_had_enough: AtomicBool,
    tried: AtomicU64,
}

impl Observer for Workers<'_> {
    fn is_cancelled(&self) -> bool {
        self.has_had_enough.load(Relaxed) || self.observer.is_cancelled()
    }
}

/// Hands on a find, and says whether more are wanted.
pub type Give<'a, F> = &'a mut dyn FnMut(F) -> ControlFlow<()>;

impl<'a> Workers<'a> {
    pub fn new(options: Options, observer: &'a dyn Observer) -> Self {
        Self { options, observer, has_had_enough: false.into(), tried: 0.into() }
    }

    /// What each thread may take for its boards, or again for what it remembers.
    pub fn bytes_each(&self) -> u64 {
        self.options.max_memory / 4 / self.options.threads.get() as u64
    }

    /// Refuses boards that could outgrow the memory, if a reaction spread as fast as any can.
    pub fn check_room(&self, side: i64, layers: usize) -> Result<(), Halt> {
        let bytes = (side as u64 + 64).pow(2) / 6 * layers as u64;
        if bytes > self.bytes_each() { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    /// Counts arrangements that have been tried, and says whether to go on.
    pub fn report(&self, tried: usize) -> ControlFlow<()> {
        self.observer.reached(&(self.tried.fetch_add(tried as u64, Relaxed) + tried as u64).into());
        self.go_on()
    }

    pub fn go_on(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Each thread makes its own tools. `work` breaks off only if it is told to.
    ///
    /// Returns a break if `take` did.
    pub fn run<T, S, F: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        tools: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T, Give<F>) -> ControlFlow<()> + Sync,
        take: Give<F>,
    ) -> Result<ControlFlow<()>, Halt> {
        let mut tasks = tasks.take_while(|_| !self.is_cancelled());
        let mut take = |find| {
            let flow = take(find);
            self.has_had_enough.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        if self.options.threads.get() == 1 {
            let tools = &mut tools();
            _ = tasks.try_for_each(|task| work(tools, task, &mut take));
        } else {
            self.share_out(tasks, &tools, &work, &mut take);
        }
        if self.has_had_enough.load(Relaxed) {
            Ok(ControlFlow::Break(()))
        } else if self.observer.is_cancelled() {
            Err(Halt::Cancelled)
        } else {
            Ok(ControlFlow::Continue(()))
        }
    }

    /// Each task has a channel for its finds, and the channels queue in the order of the tasks.
    fn share_out<T, S, F: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        tools: &(impl Fn() -> S + Sync),
        work: &(impl Fn(&mut S, T, Give<F>) -> ControlFlow<()> + Sync),
        take: Give<F>,
    ) {
        let (threads, tasks) = (self.options.threads.get(), &Mutex::new(tasks));
        let room = self.bytes_each() / BYTES_PER_FIND / (TASKS_AHEAD_PER_THREAD as u64 + 1);
        let room = room.min(MAX_FINDS_AHEAD_PER_TASK) as usize;
        thread::scope(|scope| {
            let (queue, channels) = mpsc::sync_channel(TASKS_AHEAD_PER_THREAD * threads);
            for queue in vec![queue; threads] {
                let next = move || {
                    let (finds, channel) = mpsc::sync_channel(room);
                    let mut tasks = tasks.lock().ok()?;
                    Some((tasks.next()?, queue.send(channel).ok().map(|()| finds)?))
                };
                scope.spawn(move || {
                    let tools = &mut tools();
                    std::iter::from_fn(next).try_for_each(|(task, finds)| {
                        work(tools, task, &mut |find| match finds.send(Box::new(find)) {
                            Ok(()) => ControlFlow::Continue(()),
                            Err(_) => ControlFlow::Break(()),
                        })
                    })
                });
            }
            _ = channels.into_iter().flatten().try_for_each(|find| take(*find));
        });
    }
}
