//! Arrays that `_arrays.py` has checked and laid out in order.

use game_of_life::{Boards, Cell};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::faults::guarded;
use crate::integers::from_python;
use crate::pattern::Pattern;
use crate::reading::builder;
use crate::work::{cancellable, limits};

#[pyfunction]
pub fn from_state_array(
    states: PyReadonlyArray1<u8>,
    width: usize,
    rule: Option<&str>,
    marks: bool,
) -> PyResult<Pattern> {
    let (py, states, builder) = (states.py(), states.as_slice()?, builder(rule, marks)?);
    py.detach(|| guarded(|| builder.states(states, width))).map(Pattern)
}

/// The places are x and y in turn.
#[pyfunction]
pub fn from_cell_array(
    places: PyReadonlyArray1<i64>,
    states: PyReadonlyArray1<u8>,
    rule: Option<&str>,
    marks: bool,
) -> PyResult<Pattern> {
    let (py, builder) = (places.py(), builder(rule, marks)?);
    let cells = places.as_slice()?.as_chunks().0.iter().zip(states.as_slice()?);
    let cells = cells.map(|(&[x, y], &state)| Cell::new(x, y, state));
    py.detach(|| guarded(|| builder.cells(cells))).map(Pattern)
}

#[pyfunction]
pub fn step_in_place(
    mut states: PyReadwriteArray1<u8>,
    size: (usize, usize),
    generations: &Bound<PyAny>,
    rule: &str,
    wrap: bool,
    threads: Option<&Bound<PyAny>>,
) -> PyResult<()> {
    let (py, count, states) = (generations.py(), from_python(generations)?, states.as_slice_mut()?);
    cancellable(py, limits(threads, None)?, |run| {
        Boards::new(size.0, size.1, rule, wrap)?.step(states, count, run)
    })
}
