//! Finds that are made on another thread.

use pyo3::prelude::*;

use crate::pattern::Pattern;
use crate::reading::warn;
use crate::work::Background;

/// The patterns that a search finds, as it finds them. It ends when this is no longer referred to.
#[pyclass(frozen, module = "game_of_life._core")]
pub struct Finds(pub Background<game_of_life::Pattern>);

#[pymethods]
impl Finds {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Pattern>> {
        let find = self.0.next(py)?;
        warn(py, find.iter().flat_map(game_of_life::Pattern::warnings))?;
        Ok(find.map(Pattern))
    }
}
