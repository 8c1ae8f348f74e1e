//! Making patterns.

use std::path::{Path, PathBuf};

use game_of_life::Builder;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::integers::{small, unsigned};
use crate::pattern::Pattern;
use crate::work::{abandonable, guarded};

/// The files in `patterns/`, as listed by the build script.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

pub fn built_in(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().find(|&&(known, _)| known == name).map(|&(_, text)| text)
}

/// A better error for unreadable text that was meant as a path or a built-in name.
pub fn misnamed(py: Python, text: &str) -> PyResult<()> {
    let advice = if Path::new(text).is_file() {
        "Pattern takes the text itself, and load reads a file".to_owned()
    } else {
        let names: Vec<_> = BUILT_IN.iter().map(|&(name, _)| name).collect();
        let arguments = (text.to_lowercase(), names);
        let close = py.import("difflib")?.call_method1("get_close_matches", arguments)?;
        let Ok(closest) = close.get_item(0) else { return Ok(()) };
        format!("did you mean '{closest}'?")
    };
    Err(PyValueError::new_err(format!("there is no built-in pattern named {text:?}; {advice}")))
}

pub fn builder(rule: Option<&str>, marks: bool) -> PyResult<Builder> {
    let builder = Builder::default().marks(marks);
    guarded(|| rule.into_iter().try_fold(builder, Builder::rule))
}

pub fn warn<'a>(py: Python, warnings: impl IntoIterator<Item = &'a str>) -> PyResult<()> {
    for warning in warnings {
        let warning = warning.replace("`Pattern::set_rule`", "the argument `rule`");
        let warning = warning.replace("`Builder::marks`", "reading it with `marks=True`");
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}

/// Reads a pattern file in any format, which may be gzipped. rule and marks are as for Pattern.
#[pyfunction]
#[pyo3(signature = (path, rule = None, *, marks = false))]
pub fn load(py: Python, path: PathBuf, rule: Option<&str>, marks: bool) -> PyResult<Pattern> {
    let builder = builder(rule, marks)?;
    let pattern = abandonable(py, true, move || builder.load(path))?;
    warn(py, pattern.warnings()).map(|()| Pattern(pattern))
}

/// A rectangle of random cells. A seed gives the same ones in every release, and in "life soup".
///
/// With states, each cell's state is drawn evenly from 1 to states - 1.
#[pyfunction]
#[pyo3(signature = (width, height, density = 0.5, seed = None, rule = None, *, states = None))]
pub fn soup(
    width: &Bound<PyAny>,
    height: &Bound<PyAny>,
    density: f64,
    seed: Option<&Bound<PyAny>>,
    rule: Option<&str>,
    states: Option<&Bound<PyAny>>,
) -> PyResult<Pattern> {
    let py = width.py();
    let seed = match seed {
        Some(seed) => unsigned(seed)?,
        None => py.import("random")?.call_method1("getrandbits", (64,))?.extract()?,
    };
    let states = states.map_or(Ok(2), small)? as usize;
    let (width, height, builder) =
        (unsigned(width)?, unsigned(height)?, builder(rule, states > 2)?);
    let is_large = width.saturating_mul(height) > 1 << 20;
    abandonable(py, is_large, move || builder.soup_of_states(width, height, density, seed, states))
        .map(Pattern)
}
