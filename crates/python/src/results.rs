//! The library's answers as the classes of `_results.py`.

use game_of_life::{Bounds, Identity, Kind, Object, Stats};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyType};

use crate::integers::to_python;

const MODULE: &str = "game_of_life._results";

pub fn bounds<'py>(py: Python<'py>, bounds: &Bounds) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let int = |number| to_python(py, number);
    let fields = (int(&bounds.x)?, int(&bounds.y)?, int(&bounds.width)?, int(&bounds.height)?);
    CLASS.import(py, MODULE, "Bounds")?.call1(fields)
}

/// The fields of a data class whose others are `None` by default.
struct Fields<'py>(Bound<'py, PyDict>);

/// Adds a field unless it is `None`. Its name is made only once.
macro_rules! add {
    ($fields:expr, $name:literal, $value:expr) => {
        $fields.set(intern!($fields.0.py(), $name), $value)
    };
}

impl<'py> Fields<'py> {
    fn of_kind(py: Python<'py>, kind: String) -> PyResult<Self> {
        [(intern!(py, "kind"), kind)].into_py_dict(py).map(Self)
    }

    fn set(
        &self,
        key: &Bound<'py, PyString>,
        value: Option<impl IntoPyObject<'py>>,
    ) -> PyResult<()> {
        value.map_or(Ok(()), |value| self.0.set_item(key, value))
    }

    /// Fills an instance as unpickling does. Matching some thirty keywords would take longer than
    /// naming a small object.
    fn instance_of(self, class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        let instance = class.call_method1(intern!(class.py(), "__new__"), (class,))?;
        instance.setattr(intern!(class.py(), "__dict__"), self.0)?;
        Ok(instance)
    }

    fn add_motion(&self, period: Option<u64>, displacement: Option<(i64, i64)>) -> PyResult<()> {
        add!(self, "period", period)?;
        add!(self, "dx", displacement.map(|(dx, _)| dx))?;
        add!(self, "dy", displacement.map(|(_, dy)| dy))
    }

    fn add_stats(&self, stats: Stats) -> PyResult<()> {
        add!(self, "mod", stats.modulus)?;
        add!(self, "heat", Some(stats.heat))?;
        add!(self, "volatility", stats.volatility)?;
        add!(self, "strict_volatility", stats.strict_volatility)?;
        add!(self, "rotor", stats.rotor)?;
        add!(self, "stator", stats.stator)?;
        add!(self, "envelope", Some(bounds(self.0.py(), &stats.envelope)?))?;
        add!(self, "symmetry", Some(stats.symmetry))?;
        let (least, most) = stats.rules.unzip();
        add!(self, "min_rule", least)?;
        add!(self, "max_rule", most)
    }
}

pub fn identity<'py>(
    py: Python<'py>,
    rule: String,
    identity: &Identity,
    stats: Option<Stats>,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fields = Fields::of_kind(py, identity.kind().to_string())?;
    let int = |number: Option<_>| number.map(|number| to_python(py, &number)).transpose();
    add!(fields, "rule", Some(rule))?;
    add!(fields, "proved", (identity.kind() != Kind::Unknown).then(|| identity.is_proved()))?;
    fields.add_motion(identity.period(), identity.displacement())?;
    add!(fields, "apgcode", identity.apgcode())?;
    add!(fields, "name", identity.name())?;
    let (least, most) = identity.population_range().unzip();
    add!(fields, "min_population", int(least)?)?;
    add!(fields, "max_population", int(most)?)?;
    add!(fields, "growth", identity.growth())?;
    add!(
        fields,
        "max_growth",
        identity.max_growth().filter(|&most| Some(most) != identity.growth())
    )?;
    add!(fields, "lifespan", identity.lifespan())?;
    add!(fields, "final_population", int(identity.final_population())?)?;
    add!(fields, "ash", identity.ash().map(|ash| ash.into_py_dict(py)).transpose()?)?;
    add!(fields, "parts", identity.parts().map(|parts| parts.into_py_dict(py)).transpose()?)?;
    add!(fields, "generations", identity.generations())?;
    if let Some(emitter) = identity.emitter() {
        let own = Fields::of_kind(py, emitter.kind.into())?;
        own.add_motion(Some(emitter.period), Some(emitter.displacement))?;
        add!(own, "output", Some(emitter.output.into_py_dict(py)?))?;
        add!(
            fields,
            "emitter",
            Some(py.import(MODULE)?.call_method("Emitter", (), Some(&own.0))?)
        )?;
    }
    stats.map_or(Ok(()), |stats| fields.add_stats(stats))?;
    fields.instance_of(CLASS.import(py, MODULE, "Identity")?)
}

/// `pattern` is its cells, as Python has them.
pub fn object<'py>(
    py: Python<'py>,
    object: &Object,
    pattern: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fields = Fields::of_kind(py, object.kind.to_string())?;
    add!(fields, "apgcode", object.apgcode.as_deref())?;
    add!(fields, "name", object.name)?;
    fields.add_motion(object.period, object.displacement)?;
    add!(fields, "bounds", Some(bounds(py, &object.bounds)?))?;
    add!(fields, "pattern", Some(pattern))?;
    fields.instance_of(CLASS.import(py, MODULE, "Object")?)
}

/// What `__reduce__` returns: a function of `_pickles.py`, with the version and the text.
pub type Pickled<'py> = (Bound<'py, PyAny>, (u8, String));

pub fn pickled<'py>(py: Python<'py>, function: &str, text: String) -> PyResult<Pickled<'py>> {
    Ok((py.import("game_of_life._pickles")?.getattr(function)?, (1, text)))
}
