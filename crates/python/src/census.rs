//! The class `Census`, and the search that gives one.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use game_of_life::{Gallery, Run, Soups, Theme};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use crate::faults::guarded;
use crate::integers::unsigned;
use crate::pattern::Pattern;
use crate::results::{Pickled, pickled};
use crate::work::{abandonable, cancellable, limits};

/// Which soups were searched, and what they left. Censuses of different soups add up with + or sum.
///
/// The text is that of a census file, which str gives again.
#[pyclass(frozen, eq, module = "game_of_life")]
#[derive(PartialEq)]
pub struct Census(pub game_of_life::Census);

#[pymethods]
impl Census {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        guarded(|| text.parse()).map(Self)
    }

    /// Reads a file that save or "life census" wrote.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        abandonable(py, true, || game_of_life::Census::load(path)).map(Self)
    }

    /// Counts what the patterns of any iterable leave. A sample is then the index of a pattern.
    #[staticmethod]
    #[pyo3(signature = (soups, *, threads = None, max_memory = None))]
    fn of_soups(
        soups: &Bound<PyAny>,
        threads: Option<&Bound<PyAny>>,
        max_memory: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let (iterator, fault) = (soups.try_iter()?.unbind(), Arc::new(OnceLock::new()));
        let noted = fault.clone();
        let patterns = std::iter::from_fn(move || {
            Python::try_attach(|py| {
                let next = iterator.bind(py).clone().next()?;
                let pattern = next.and_then(|it| Ok(it.cast::<Pattern>()?.get().0.clone()));
                pattern.map_err(|error| noted.set(error)).ok()
            })?
        });
        let census = cancellable(soups.py(), limits(threads, max_memory)?, |run| {
            game_of_life::Census::of_soups(patterns, run)
        });
        fault.get().map_or(census.map(Self), |error| Err(error.clone_ref(soups.py())))
    }

    /// Writes a file, whole or not at all. A name that ends in .gz is compressed. A file that
    /// holds anything but soups of this census is not replaced.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| guarded(|| self.0.save(path)))
    }

    /// How many soups were searched.
    #[getter]
    fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// Which soups were searched: each root, with each unbroken range of its indices.
    #[getter]
    fn searched<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, Bound<'py, PyAny>)>> {
        let range = py.import("builtins")?.getattr("range")?;
        self.0.searched().map(|(root, it)| Ok((root, range.call1((it.start, it.end))?))).collect()
    }

    /// Each apgcode with its count, commonest first.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.counts().into_py_dict(py)
    }

    /// Each apgcode with the first seed that gave it.
    #[getter]
    fn samples<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.counts().map(|(code, _)| (code, self.0.sample(code))).into_py_dict(py)
    }

    /// The soup of a seed, with this census's rule, symmetry, size and density.
    fn soup(&self, seed: &str) -> PyResult<Pattern> {
        if self.0.is_of_a_stream() {
            return Err(PyValueError::new_err(
                "this census is of a stream, so a sample is an index in that and not a seed",
            ));
        }
        guarded(|| Ok(self.0.kind().soup(seed))).map(Pattern)
    }

    /// The gallery that a notebook shows.
    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let draw = |run: &Run| Gallery::of_census(&self.0, Gallery::USUAL_LIMIT, run);
        let png = cancellable(py, Run::default(), |run| Ok(draw(run)?.to_png(Theme::Dark)))?;
        Ok(PyBytes::new(py, &png))
    }

    fn __add__(&self, other: &Self) -> PyResult<Self> {
        guarded(|| self.0.merged(&other.0)).map(Self)
    }

    fn __radd__(&self, zero: i64) -> PyResult<Self> {
        let fault = || PyValueError::new_err("only a census can be added to a census");
        (zero == 0).then(|| Self(self.0.clone())).ok_or_else(fault)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        pickled(py, "census", self.__str__())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Census of {} soups: {} kinds of object>", self.0.soups(), self.0.counts().count())
    }
}

/// Runs random soups until they settle, and counts the objects left.
///
/// A soup's seed is the root followed by an index, which counts from start. By default the soups are
/// Catagolue's: 16 by 16 cells, half of them alive. Another size is given as (width, height).
#[pyfunction]
#[pyo3(signature = (
    root, soups, start = None, *, rule = "B3/S23", symmetry = "C1", size = None, density = 0.5,
    threads = None, max_memory = None
))]
#[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
pub fn census(
    root: &str,
    soups: &Bound<PyAny>,
    start: Option<&Bound<PyAny>>,
    rule: &str,
    symmetry: &str,
    size: Option<[Bound<PyAny>; 2]>,
    density: f64,
    threads: Option<&Bound<PyAny>>,
    max_memory: Option<&Bound<PyAny>>,
) -> PyResult<Census> {
    let start = start.map_or(Ok(0), unsigned)?;
    let end = start.checked_add(unsigned(soups)?);
    let end = end.ok_or_else(|| PyValueError::new_err("the last soup's index would pass 2^64"))?;
    let [width, height] = size.map_or([Ok(16), Ok(16)], |size| size.each_ref().map(unsigned));
    let (width, height) = (width?, height?);
    let search = cancellable(soups.py(), limits(threads, max_memory)?, |run| {
        let soups =
            Soups::default().rule(rule)?.symmetry(symmetry)?.fill(width, height, density)?;
        soups.census(root, start..end, run)
    });
    search.map(Census)
}
