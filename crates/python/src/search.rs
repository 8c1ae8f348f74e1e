//! The search that `_search.py` starts.

use game_of_life::Search;
use pyo3::prelude::*;

use crate::integers::{small, unsigned};
use crate::pattern::Pattern;
use crate::reading::warn;
use crate::work::{Background, duration, guarded, limits};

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

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
pub fn start_search(
    size: [Bound<PyAny>; 2],
    period: &Bound<PyAny>,
    movement: [i64; 2],
    symmetry: &str,
    containing: Option<&Pattern>,
    max_population: Option<&Bound<PyAny>>,
    rule: Option<&str>,
    timeout: Option<f64>,
    threads: Option<&Bound<PyAny>>,
    max_memory: Option<&Bound<PyAny>>,
) -> PyResult<Finds> {
    let (width, height, period) = (unsigned(&size[0])?, unsigned(&size[1])?, small(period)?);
    let (most, timeout) = (max_population.map(small).transpose()?, duration(timeout)?);
    let search = guarded(|| {
        let search = Search::new(width, height, period)?.movement(movement[0], movement[1]);
        let search = most.into_iter().fold(search, |it, most| it.max_population(most as usize));
        let search =
            containing.into_iter().try_fold(search, |it, cells| it.containing(&cells.0))?;
        rule.into_iter().try_fold(search.timeout(timeout), Search::rule)?.symmetry(symmetry)
    })?;
    let run = limits(threads, max_memory)?;
    Background::start(run, move |run, give| search.each(run, give)).map(Finds)
}
