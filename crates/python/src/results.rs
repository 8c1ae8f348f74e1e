//! The library's answers as the classes of `_results.py`.

use game_of_life::{Bounds, Identity, Kind, Object, Stats};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::integers::to_python;

const MODULE: &str = "game_of_life._results";

pub fn bounds<'py>(py: Python<'py>, bounds: &Bounds) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let int = |number| to_python(py, number);
    let fields = (int(&bounds.x)?, int(&bounds.y)?, int(&bounds.width)?, int(&bounds.height)?);
    CLASS.import(py, MODULE, "Bounds")?.call1(fields)
}

/// The keywords for a class whose fields are `None` by default.
struct Fields<'py>(Bound<'py, PyDict>);

impl<'py> Fields<'py> {
    fn of_kind(py: Python<'py>, kind: String) -> PyResult<Self> {
        [("kind", kind)].into_py_dict(py).map(Self)
    }

    fn add(&self, key: &str, value: Option<impl IntoPyObject<'py>>) -> PyResult<()> {
        value.map_or(Ok(()), |value| self.0.set_item(key, value))
    }

    fn add_motion(&self, period: Option<u64>, displacement: Option<(i64, i64)>) -> PyResult<()> {
        self.add("period", period)?;
        self.add("dx", displacement.map(|(dx, _)| dx))?;
        self.add("dy", displacement.map(|(_, dy)| dy))
    }

    fn add_stats(&self, stats: Stats) -> PyResult<()> {
        self.add("mod", stats.modulus)?;
        self.add("heat", Some(stats.heat))?;
        self.add("volatility", stats.volatility)?;
        self.add("strict_volatility", stats.strict_volatility)?;
        self.add("rotor", stats.rotor)?;
        self.add("stator", stats.stator)?;
        self.add("envelope", Some(bounds(self.0.py(), &stats.envelope)?))?;
        self.add("symmetry", Some(stats.symmetry))?;
        let (least, most) = stats.rules.unzip();
        self.add("min_rule", least)?;
        self.add("max_rule", most)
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
    fields.add("rule", Some(rule))?;
    fields.add("proved", (identity.kind() != Kind::Unknown).then(|| identity.is_proved()))?;
    fields.add_motion(identity.period(), identity.displacement())?;
    fields.add("apgcode", identity.apgcode())?;
    fields.add("name", identity.name())?;
    let (least, most) = identity.population_range().unzip();
    fields.add("min_population", int(least)?)?;
    fields.add("max_population", int(most)?)?;
    fields.add("growth", identity.growth())?;
    fields
        .add("max_growth", identity.max_growth().filter(|&most| Some(most) != identity.growth()))?;
    fields.add("lifespan", identity.lifespan())?;
    fields.add("final_population", int(identity.final_population())?)?;
    fields.add("ash", identity.ash().map(|ash| ash.into_py_dict(py)).transpose()?)?;
    fields.add("parts", identity.parts().map(|parts| parts.into_py_dict(py)).transpose()?)?;
    fields.add("generations", identity.generations())?;
    if let Some(emitter) = identity.emitter() {
        let own = Fields::of_kind(py, emitter.kind.into())?;
        own.add_motion(Some(emitter.period), Some(emitter.displacement))?;
        own.add("output", Some(emitter.output.into_py_dict(py)?))?;
        fields
            .add("emitter", Some(py.import(MODULE)?.call_method("Emitter", (), Some(&own.0))?))?;
    }
    stats.map_or(Ok(()), |stats| fields.add_stats(stats))?;
    CLASS.import(py, MODULE, "Identity")?.call((), Some(&fields.0))
}

/// `pattern` is its cells, as Python has them.
pub fn object<'py>(
    py: Python<'py>,
    object: &Object,
    pattern: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fields = Fields::of_kind(py, object.kind.to_string())?;
    fields.add("apgcode", object.apgcode.as_deref())?;
    fields.add("name", object.name)?;
    fields.add_motion(object.period, object.displacement)?;
    fields.add("bounds", Some(bounds(py, &object.bounds)?))?;
    fields.add("pattern", Some(pattern))?;
    CLASS.import(py, MODULE, "Object")?.call((), Some(&fields.0))
}

/// What `__reduce__` returns: a function of `_pickles.py`, with the version and the text.
pub type Pickled<'py> = (Bound<'py, PyAny>, (u8, String));

pub fn pickled<'py>(py: Python<'py>, function: &str, text: String) -> PyResult<Pickled<'py>> {
    Ok((py.import("game_of_life._pickles")?.getattr(function)?, (1, text)))
}
