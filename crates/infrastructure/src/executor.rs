//! The editor's background work, on a thread for each of its queues.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use life_editor::{Executor, Queue, Work};

/// A thread starts with the first work of its queue, and sleeps when there is none.
#[derive(Default)]
pub struct ThreadExecutor(RefCell<HashMap<Queue, Sender<Work>>>);

impl Executor for ThreadExecutor {
    fn submit(&self, queue: Queue, work: Work) {
        let mut queues = self.0.borrow_mut();
        let sender = queues.entry(queue).or_insert_with(|| {
            let (sender, waiting) = channel::<Work>();
            let _ =
                thread::Builder::new().spawn(move || waiting.into_iter().for_each(|work| work()));
            sender
        });
        // With no thread the work is dropped, which the editor reports. The next work tries again.
        if sender.send(work).is_err() {
            queues.remove(&queue);
        }
    }

    fn finish(&self, queue: Queue) {
        let (marker, dropped) = channel::<()>();
        self.submit(queue, Box::new(move || drop(marker)));
        let _ = dropped.recv();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_keeps_its_order_and_does_not_hold_up_another() {
        let (executor, (release, held), (record, done)) =
            (ThreadExecutor::default(), channel::<()>(), channel());
        executor.submit(Queue::Generations, Box::new(move || assert!(held.recv().is_err())));
        for (queue, name) in
            [(Queue::Generations, "step"), (Queue::Jobs, "save"), (Queue::Jobs, "open")]
        {
            let record = record.clone();
            executor.submit(queue, Box::new(move || record.send(name).unwrap()));
        }
        executor.finish(Queue::Jobs);
        drop(release);
        executor.finish(Queue::Generations);
        assert_eq!(done.try_iter().collect::<Vec<_>>(), ["save", "open", "step"]);
    }
}
