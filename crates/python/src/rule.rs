//! What `_rule.py` calls.

use std::sync::{Mutex, PoisonError};

use game_of_life::Rule;
use pyo3::prelude::*;

use crate::faults::guarded;
use crate::integers::small;

/// The texts of some rules, each made when it is asked for.
#[pyclass(frozen, module = "game_of_life._core")]
pub struct RuleTexts(Mutex<Box<dyn Iterator<Item = Rule> + Send>>);

#[pymethods]
impl RuleTexts {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).next().map(|rule| rule.to_string())
    }
}

fn texts(rules: impl Iterator<Item = Rule> + Send + 'static) -> RuleTexts {
    RuleTexts(Mutex::new(Box::new(rules)))
}

#[pyfunction]
pub fn canonical_rule(text: &str) -> PyResult<String> {
    guarded(|| text.parse::<Rule>()).map(|rule| rule.to_string())
}

#[pyfunction]
pub fn rules_near(rule: &str, distance: &Bound<PyAny>) -> PyResult<RuleTexts> {
    let distance = small(distance)? as usize;
    guarded(|| rule.parse::<Rule>()?.neighbours(distance)).map(texts)
}

#[pyfunction]
pub fn rules_between(least: &str, greatest: &str) -> PyResult<RuleTexts> {
    guarded(|| Rule::between(&least.parse()?, &greatest.parse()?)).map(texts)
}
