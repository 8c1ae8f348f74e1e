//! The editor's background work on a page's only thread, a slice at a time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use life_editor::{Executor, Progress, Queue, Work};
use web_time::Instant;

/// The queues that have work, in the order of their turns.
type Turns = VecDeque<(Queue, VecDeque<Work>)>;

/// Clones share the work.
#[derive(Clone)]
pub struct SlicedExecutor {
    turns: Rc<RefCell<Turns>>,
    ask_for_time: Rc<dyn Fn()>,
}

impl SlicedExecutor {
    /// Each call of `ask_for_time` is to be answered, later, by one of [`work`](Self::work).
    pub fn new(ask_for_time: impl Fn() + 'static) -> Self {
        Self { turns: Rc::default(), ask_for_time: Rc::new(ask_for_time) }
    }

    /// Does a slice of the work whose turn it is.
    pub fn work(&self) {
        let mut turns = self.turns.borrow_mut();
        let Some((queue, mut waiting)) = turns.pop_front() else { return };
        let start = Instant::now();
        waiting.pop_front_if(|work| work(&|| start.elapsed()) == Progress::Finished);
        if !waiting.is_empty() {
            turns.push_back((queue, waiting));
        }
        if !turns.is_empty() {
            (self.ask_for_time)();
        }
    }
}

impl Executor for SlicedExecutor {
    fn submit(&self, queue: Queue, work: Work) {
        let mut turns = self.turns.borrow_mut();
        if turns.is_empty() {
            (self.ask_for_time)();
        }
        match turns.iter_mut().find(|(it, _)| *it == queue) {
            Some((_, waiting)) => waiting.push_back(work),
            None => turns.push_back((queue, [work].into())),
        }
    }

    fn finish(&self, queue: Queue) {
        while self.turns.borrow().iter().any(|(it, _)| *it == queue) {
            self.work();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn queues_take_turns_and_each_keeps_its_order() {
        let (asked, (record, done)) = (Rc::new(Cell::new(0)), channel());
        let counter = Rc::clone(&asked);
        let executor = SlicedExecutor::new(move || counter.set(counter.get() + 1));
        for (queue, name, mut slices) in
            [(Queue::Generations, 'j', 3), (Queue::Generations, 'k', 1), (Queue::Jobs, 's', 1)]
        {
            let record = record.clone();
            executor.submit(
                queue,
                Box::new(move |_| {
                    record.send(name).unwrap();
                    slices -= 1;
                    if slices == 0 { Progress::Finished } else { Progress::Unfinished }
                }),
            );
        }
        executor.finish(Queue::Generations);
        assert_eq!((done.try_iter().collect::<String>(), asked.get()), ("jsjjk".into(), 5));
    }
}
