//! The class `Gallery`.

use std::path::PathBuf;

use game_of_life::{Run, Theme};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::census::Census;
use crate::faults::guarded;
use crate::integers::small;
use crate::pattern::Pattern;
use crate::reading::{theme_named, warn};
use crate::work::cancellable;

/// Objects side by side, sorted by kind and labelled. A notebook shows it as a picture.
#[pyclass(frozen, module = "game_of_life")]
pub struct Gallery(game_of_life::Gallery, Theme);

#[pymethods]
impl Gallery {
    /// Writes a picture for .png or .svg, and otherwise the pattern.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let is = |it: &str| path.extension().is_some_and(|last| last.eq_ignore_ascii_case(it));
        if is("png") || is("svg") {
            return py.detach(|| guarded(|| self.0.render(&path, self.1)));
        }
        self.to_pattern(py)?.save(py, path)
    }

    /// One pattern, in which the objects never touch.
    fn to_pattern(&self, py: Python) -> PyResult<Pattern> {
        let pattern = cancellable(py, Run::default(), |run| self.0.to_pattern(run))?;
        warn(py, pattern.warnings()).map(|()| Pattern(pattern))
    }

    #[pyo3(name = "_repr_png_")]
    fn picture<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.to_png(self.1)))
    }
}

/// A gallery of a census, or of any patterns, with at most limit objects: 120 by default.
///
/// Of a census it takes spaceships first, then the highest periods, then the rarest still lifes.
#[pyfunction]
#[pyo3(signature = (objects, *, limit = None, theme = "dark"))]
pub fn gallery(
    objects: &Bound<PyAny>,
    limit: Option<&Bound<PyAny>>,
    theme: &str,
) -> PyResult<Gallery> {
    use game_of_life::Gallery as Inner;
    let limit = limit.map(small).transpose()?.map_or(Inner::USUAL_LIMIT, |limit| limit as usize);
    let (py, theme) = (objects.py(), theme_named(theme)?);
    let gallery = if let Ok(census) = objects.cast::<Census>() {
        let census = &census.get().0;
        cancellable(py, Run::default(), |run| Inner::of_census(census, limit, run))
    } else {
        let patterns = objects.try_iter()?.take(limit + 1);
        let patterns = patterns.map(|it| Ok(it?.cast::<Pattern>()?.get().0.clone()));
        let patterns = patterns.collect::<PyResult<Vec<_>>>()?;
        cancellable(py, Run::default(), |run| Inner::of_patterns(patterns, limit, run))
    };
    Ok(Gallery(gallery?, theme))
}
