//! Python's integers, which have any size.

use game_of_life::Integer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::faults::raised;

/// Anything that can serve as an index, such as one of numpy's integers.
pub fn from_python(number: &Bound<PyAny>) -> PyResult<Integer> {
    if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let whole = number.py().import("operator")?.call_method1("index", (number,))?;
    whole.str()?.to_cow()?.parse().map_err(raised)
}

/// Out of range is a `ValueError`, as other bad input is.
pub fn unsigned(number: &Bound<PyAny>) -> PyResult<u64> {
    let fault = |_| PyValueError::new_err(format!("{number} is not from 0 to {}", u64::MAX));
    from_python(number)?.try_into().map_err(fault)
}

pub fn small(number: &Bound<PyAny>) -> PyResult<u32> {
    let fault = |_| PyValueError::new_err(format!("{number} is not from 0 to {}", u32::MAX));
    i64::try_from(from_python(number)?).unwrap_or(-1).try_into().map_err(fault)
}

pub fn to_python<'py>(py: Python<'py>, number: &Integer) -> PyResult<Bound<'py, PyAny>> {
    match i64::try_from(number) {
        Ok(small) => Ok(PyInt::new(py, small).into_any()),
        Err(_) => py.get_type::<PyInt>().call1((number.to_string(),)),
    }
}
