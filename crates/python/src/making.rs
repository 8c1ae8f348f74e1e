//! Making patterns.

use std::path::PathBuf;

use game_of_life::{Builder, Run};
use pyo3::prelude::*;

use crate::integers::{small, unsigned};
use crate::pattern::Pattern;
use crate::reading::{builder, warn};
use crate::search::Finds;
use crate::work::{Background, abandonable};

/// Reads a pattern file in any format, which may be gzipped. rule and marks are as for Pattern.
///
/// index picks one pattern of a file that holds many, counting from 0.
#[pyfunction]
#[pyo3(signature = (path, rule = None, *, marks = true, index = None))]
pub fn load(
    py: Python,
    path: PathBuf,
    rule: Option<&str>,
    marks: bool,
    index: Option<&Bound<PyAny>>,
) -> PyResult<Pattern> {
    let index = index.map(small).transpose()?.map(|index| index as usize);
    let builder = index.into_iter().fold(builder(rule, marks)?, Builder::index);
    let pattern = abandonable(py, true, move || builder.load(path))?;
    warn(py, pattern.warnings()).map(|()| Pattern(pattern))
}

/// Every pattern of a file that holds one after another, each read when it is asked for.
#[pyfunction]
#[pyo3(signature = (path, rule = None, *, marks = true))]
pub fn load_all(py: Python, path: PathBuf, rule: Option<&str>, marks: bool) -> PyResult<Finds> {
    let builder = builder(rule, marks)?;
    // A file that cannot be opened is reported at once, and not by the first pattern.
    py.import("os")?.call_method1("stat", (path.as_os_str(),))?;
    Background::of_iterator(Run::default(), move |_| builder.load_all(path)).map(Finds)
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
    let (width, height, builder) = (unsigned(width)?, unsigned(height)?, builder(rule, true)?);
    let is_large = width.saturating_mul(height) > 1 << 20;
    abandonable(py, is_large, move || builder.soup_of_states(width, height, density, seed, states))
        .map(Pattern)
}
