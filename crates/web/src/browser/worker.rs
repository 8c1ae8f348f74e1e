//! The worker's instance, as `worker.js` calls it.
//!
//! Without shared memory, nothing reaches a thread that is busy. So each piece of the editor's work
//! has a stack of its own, which the browser sets aside for a moment whenever the work makes way.
//! That is WebAssembly's JavaScript Promise Integration.
#![expect(deprecated, reason = "wasm-bindgen's way to say that `jspi` may yet change")]

use std::cell::Cell;
use std::time::Duration;

use life_editor::{Backup, Command, Executor, Queue, Work};
use life_web::downloads::Download;
use life_web::messages::Report;
use life_web::server::{Server, Worker};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::calls::random_seed;
use crate::{decoded, encoded};

/// Work makes way once it has had the thread for this long.
const TURN: Duration = Duration::from_millis(8);

thread_local! {
    static END_OF_TURN: Cell<Instant> = Cell::new(Instant::now());
}

#[wasm_bindgen(js_namespace = workerHost)]
extern "C" {
    fn wake();
    fn submit(queue: u8, job: Job);
    #[wasm_bindgen(suspending, js_name = nextTask)]
    fn next_task();
    fn report(report: Vec<u8>);
    #[wasm_bindgen(js_name = backUp)]
    fn back_up(backup: Vec<u8>);
    fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen]
pub struct Job(Work);

#[wasm_bindgen(jspi)]
pub fn run(job: Job) {
    END_OF_TURN.set(Instant::now() + TURN);
    job.0();
}

struct Turns;

impl Executor for Turns {
    fn submit(&self, queue: Queue, work: Work) {
        submit(queue as u8, Job(work));
    }

    /// A page never closes its editor.
    fn finish(&self, _: Queue) {}

    fn making_way(&self) -> fn() {
        || {
            if Instant::now() >= END_OF_TURN.get() {
                next_task();
                END_OF_TURN.set(Instant::now() + TURN);
            }
        }
    }
}

struct Scope(Instant);

impl Worker for Scope {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn report(&self, message: Report) {
        report(encoded(&message));
    }

    fn back_up(&self, backup: Backup) {
        back_up(encoded(&backup));
    }

    fn download(&self, Download { name, bytes }: Download) {
        download(&name, &bytes);
    }
}

#[wasm_bindgen]
pub struct Served(Server<Scope>);

#[wasm_bindgen]
impl Served {
    #[wasm_bindgen(constructor)]
    pub fn new(beginning: &[u8], backup: Option<Vec<u8>>) -> Result<Self, JsError> {
        let beginning = (decoded(beginning), backup.map(|backup| decoded(&backup)));
        let server = Server::new(Scope(Instant::now()), Box::new(Turns), random_seed, beginning);
        let server = server.ok_or_else(|| JsError::new("the backup cannot be read"))?;
        server.editor.waker().connect(wake);
        Ok(Self(server))
    }

    pub fn take(&mut self, letter: &[u8]) {
        self.0.take(decoded(letter));
    }

    pub fn open(&mut self, name: String, bytes: Vec<u8>) {
        self.0.editor.apply(Command::OpenBytes { name, bytes });
    }

    pub fn refuse(&mut self, text: String) {
        self.0.editor.apply(Command::Tell { text, is_error: true });
    }

    /// Returns the milliseconds until it is next due.
    pub fn tick(&mut self) -> Option<f64> {
        self.0.tick().map(|patience| patience.as_secs_f64() * 1e3)
    }
}
