//! The library's faults as Python's exceptions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use game_of_life::{Error, ErrorKind};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pub fn raised(error: Error) -> PyErr {
    if let (Some(code), Some(path)) = (error.raw_os_error(), error.path()) {
        let reason = std::io::Error::from_raw_os_error(code).to_string();
        let reason = reason.split(" (os error").next().unwrap_or_default().to_owned();
        // Python chooses the subclass by the number, and on Windows by the one after the path.
        return PyOSError::new_err((
            code,
            reason,
            path.as_os_str().to_owned(),
            cfg!(windows).then_some(code),
        ));
    }
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        ErrorKind::TimedOut => PyTimeoutError::new_err(error.to_string()),
        _ => PyValueError::new_err(in_python(&error.to_string())),
    }
}

/// A message of the Rust library, with its advice in Python's terms.
pub fn in_python(message: &str) -> String {
    message
        .replace("`Builder::rule`", "the argument `rule`")
        .replace("`Census::load`", "`Census.load`")
        .replace("`Builder::marks`", "`marks=False`")
}

/// Does quick work. pyo3's own exception for a panic would pass `except Exception`.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        PyRuntimeError::new_err(format!("a fault in game_of_life: {text}"))
    });
    outcome?.map_err(raised)
}
