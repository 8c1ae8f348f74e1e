//! The searches that `_construction.py` starts.

use game_of_life::{Catalyze, Collide, Error, Run, Synthesize};
use pyo3::prelude::*;

use crate::integers::small;
use crate::pattern::Pattern;
use crate::search::Finds;
use crate::work::{Background, duration, in_background, limits};

type Any<'py> = Bound<'py, PyAny>;

/// The keywords `timeout`, `threads` and `max_memory`.
type Limits<'py> = (Option<f64>, Option<Any<'py>>, Option<Any<'py>>);

fn streamed(
    (_, threads, max_memory): &Limits,
    start: impl FnOnce(&Run) -> Result<game_of_life::Finds, Error> + Send + 'static,
) -> PyResult<Finds> {
    let run = limits(threads.as_ref(), max_memory.as_ref())?;
    Background::of_iterator(run, start).map(Finds)
}

#[pyfunction]
pub fn start_collide(
    objects: Vec<PyRef<Pattern>>,
    within: &Any,
    make: Option<&Pattern>,
    allowed: Limits,
) -> PyResult<Finds> {
    let collide = Collide::new(objects.iter().map(|it| &it.0)).within(small(within)?);
    let collide = make.into_iter().fold(collide, |it, pattern| it.make(&pattern.0));
    let collide = collide.timeout(duration(allowed.0)?);
    streamed(&allowed, move |run| collide.finds(run))
}

#[pyfunction]
pub fn find_synthesis(
    pattern: &Pattern,
    max_ships: &Any,
    ship: Option<&Pattern>,
    within: &Any,
    allowed: Limits,
) -> PyResult<Option<Pattern>> {
    let search = Synthesize::new(&pattern.0).max_ships(small(max_ships)?).within(small(within)?);
    let search = ship.into_iter().fold(search, |it, ship| it.ship(&ship.0));
    let search = search.timeout(duration(allowed.0)?);
    let run = limits(allowed.1.as_ref(), allowed.2.as_ref())?;
    Ok(in_background(within.py(), run, move |run| search.first(run))?.map(Pattern))
}

#[pyfunction]
pub fn start_catalyze(
    pattern: &Pattern,
    catalysts: Vec<PyRef<Pattern>>,
    count: &Any,
    within: &Any,
    recovery: Option<&Any>,
    make: Option<&Pattern>,
    allowed: Limits,
) -> PyResult<Finds> {
    let search = Catalyze::new(&pattern.0, catalysts.iter().map(|it| &it.0));
    let search = search.count(small(count)?).within(small(within)?).timeout(duration(allowed.0)?);
    let search = recovery.map(small).transpose()?.into_iter().fold(search, Catalyze::recovery);
    let search = make.into_iter().fold(search, |it, pattern| it.make(&pattern.0));
    streamed(&allowed, move |run| search.finds(run))
}
