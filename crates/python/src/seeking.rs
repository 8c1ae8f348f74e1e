//! The searches that `_search.py` starts.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use game_of_life::{Finds, Search, Ships};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::faults::guarded;
use crate::integers::{small, unsigned};
use crate::pattern::Pattern;
use crate::work::{PATIENCE, duration, limits};

/// The patterns that a search finds, as it finds them. It ends when this is no longer referred to.
#[pyclass(frozen, module = "game_of_life._core")]
pub struct Seeking(Mutex<Finds>);

impl Seeking {
    fn finds(&self) -> MutexGuard<'_, Finds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Seeking {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Pattern>> {
        loop {
            py.check_signals()?;
            let next = py.detach(|| {
                let mut finds = self.finds();
                finds.wait(PATIENCE).then(|| guarded(|| finds.next().transpose()))
            });
            if let Some(find) = next {
                return Ok(find?.map(Pattern));
            }
        }
    }

    /// The nearest that the search came to a find, once it has ended.
    #[getter]
    fn partial(&self, py: Python) -> Option<Pattern> {
        py.detach(|| self.finds().partial().cloned().map(Pattern))
    }
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
pub fn start_search(
    size: [Option<Bound<PyAny>>; 2],
    template: Option<&str>,
    period: &Bound<PyAny>,
    movement: [i64; 2],
    symmetry: &str,
    containing: Option<&Pattern>,
    max_population: Option<&Bound<PyAny>>,
    rule: Option<&str>,
    timeout: Option<f64>,
    threads: Option<&Bound<PyAny>>,
    max_memory: Option<&Bound<PyAny>>,
) -> PyResult<Seeking> {
    let search = match (size, template, small(period)?) {
        ([Some(width), Some(height)], None, period) => {
            Search::new(unsigned(&width)?, unsigned(&height)?, period)
        }
        ([None, None], Some(template), period) => Search::from_template(template, period),
        _ => return Err(PyValueError::new_err("give a width and a height, or else a template")),
    };
    let (most, timeout) = (max_population.map(small).transpose()?, duration(timeout)?);
    let run = limits(threads, max_memory)?;
    guarded(|| {
        let search = search?.movement(movement[0], movement[1]).timeout(timeout);
        let search = most.into_iter().fold(search, |it, most| it.max_population(most as usize));
        let search =
            containing.into_iter().try_fold(search, |it, cells| it.containing(&cells.0))?;
        let finds =
            rule.into_iter().try_fold(search, Search::rule)?.symmetry(symmetry)?.finds(&run);
        Ok(Seeking(finds?.into()))
    })
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
pub fn start_ships(
    speed: &str,
    width: Option<&Bound<PyAny>>,
    symmetry: Option<&str>,
    extend: Option<&Pattern>,
    rule: Option<&str>,
    state: Option<PathBuf>,
    share: [Bound<PyAny>; 2],
    timeout: Option<f64>,
    threads: Option<&Bound<PyAny>>,
    max_memory: Option<&Bound<PyAny>>,
) -> PyResult<Seeking> {
    let (width, [number, count]) = (width.map(small).transpose()?, share);
    let (number, count, timeout) = (small(&number)?, small(&count)?, duration(timeout)?);
    let run = limits(threads, max_memory)?;
    guarded(|| {
        let ships = Ships::new(speed)?.share(number, count)?.timeout(timeout);
        let ships = width.into_iter().try_fold(ships, |it, width| it.width(width as usize))?;
        let ships = symmetry.into_iter().try_fold(ships, Ships::symmetry)?;
        let ships = extend.into_iter().fold(ships, |it, front| it.extending(&front.0));
        let ships = rule.into_iter().try_fold(ships, Ships::rule)?;
        Ok(Seeking(state.into_iter().fold(ships, Ships::state).finds(&run)?.into()))
    })
}
