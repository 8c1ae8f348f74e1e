//! What the ways of making and showing a pattern share: built-in names, rules, themes and warnings.

use std::path::Path;

use game_of_life::{Builder, Theme};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::faults::{guarded, in_python};

/// The files in `patterns/`, as listed by the build script.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patterns.rs"));

pub fn theme_named(name: &str) -> PyResult<Theme> {
    match name {
        "dark" => Ok(Theme::Dark),
        "light" => Ok(Theme::Light),
        _ => Err(PyValueError::new_err("the theme is 'dark' or 'light'")),
    }
}

pub fn built_in(name: &str) -> Option<&'static str> {
    let is_named =
        |known: &str| known.len() == name.len() && known == name.to_lowercase().replace(' ', "-");
    BUILT_IN.iter().find(|&&(known, _)| is_named(known)).map(|&(_, text)| text)
}

/// A better error for unreadable text that was meant as a path or a built-in name.
pub fn misnamed(py: Python, text: &str) -> PyResult<()> {
    let advice = if Path::new(text).is_file() {
        "Pattern takes the text itself, and load reads a file".to_owned()
    } else {
        let names: Vec<_> = BUILT_IN.iter().map(|&(name, _)| name).collect();
        let arguments = (text.to_lowercase(), names);
        let close = py.import("difflib")?.call_method1("get_close_matches", arguments)?;
        let Ok(closest) = close.get_item(0) else { return Ok(()) };
        format!("did you mean '{closest}'?")
    };
    Err(PyValueError::new_err(format!("there is no built-in pattern named {text:?}; {advice}")))
}

pub fn builder(rule: Option<&str>, marks: bool) -> PyResult<Builder> {
    let builder = Builder::default().marks(marks);
    guarded(|| rule.into_iter().try_fold(builder, Builder::rule))
}

pub fn warn<'a>(py: Python, warnings: impl IntoIterator<Item = &'a str>) -> PyResult<()> {
    for warning in warnings {
        py.import("warnings")?.call_method1("warn", (in_python(warning),))?;
    }
    Ok(())
}
