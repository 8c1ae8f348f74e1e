//! The page's WebAssembly module. `page.js` and `worker.js` each run an instance of it.

mod calls;
mod page;
mod worker;

use serde::Serialize;
use serde::de::DeserializeOwned;

fn main() {}

fn encoded(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a form in bytes")
}

fn decoded<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its worker are one program")
}
