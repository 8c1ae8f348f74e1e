//! The class `Pattern`.

use std::path::PathBuf;

use game_of_life::{Ancestry, Axis, Bounds, Error, Format, Picture, PredecessorSearch, Run};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use crate::faults::{guarded, raised};
use crate::integers::{from_python, small, to_python, unsigned};
use crate::reading::{builder, built_in, misnamed, theme_named, warn};
use crate::results::{self, Pickled, pickled};
use crate::work::{abandonable, cancellable, duration, in_background, limits};

type Any<'py> = Bound<'py, PyAny>;

/// Below this many cells or characters, work is over before a thread could start.
const SMALL: i64 = 4096;

/// An array of more cells than this would take many gigabytes.
const MAX_LISTED: i64 = 1 << 28;

/// Cells at their places, with a rule and a generation. A pattern never changes.
///
/// The text is in any format that the program reads, a name or an apgcode. A rule replaces
/// its own, and with a suffix such as ":T30,20" centres it on that grid. With marks=False a History
/// or Super rule becomes the two-state rule under its marks.
///
/// p[n] is the pattern n generations on. The operators |, &, ^ and - join patterns as sets. Two
/// patterns are equal when their cells, places and rules are.
#[pyclass(frozen, eq, hash, mapping, module = "game_of_life")]
#[derive(PartialEq, Hash)]
pub struct Pattern(pub game_of_life::Pattern);

impl Pattern {
    fn is_large(&self) -> bool {
        self.0.population() > SMALL
    }

    fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&game_of_life::Pattern) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        if self.is_large() { self.long_work(py, work) } else { guarded(|| work(&self.0)) }
    }

    fn long_work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&game_of_life::Pattern) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let pattern = self.0.clone();
        abandonable(py, true, move || work(&pattern))
    }

    fn work_with<T: Send + 'static>(
        &self,
        py: Python,
        other: &Self,
        work: fn(&game_of_life::Pattern, &game_of_life::Pattern) -> Result<T, Error>,
    ) -> PyResult<T> {
        if !self.is_large() && !other.is_large() {
            return guarded(|| work(&self.0, &other.0));
        }
        let other = other.0.clone();
        self.long_work(py, move |pattern| work(pattern, &other))
    }
}

fn ancestry(
    py: Python,
    pattern: &Pattern,
    search: PredecessorSearch,
    timeout: Option<f64>,
    run: Run,
) -> PyResult<Ancestry> {
    let (pattern, search) = (pattern.0.clone(), search.timeout(duration(timeout)?));
    in_background(py, run, move |run| pattern.predecessor(&search, run))
}

fn rectangle([x, y, width, height]: [&Any; 4]) -> PyResult<Bounds> {
    Ok(Bounds::new(from_python(x)?, from_python(y)?, from_python(width)?, from_python(height)?))
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (text = "", rule = None, *, marks = true))]
    fn new(py: Python, text: &str, rule: Option<&str>, marks: bool) -> PyResult<Self> {
        let known = built_in(text);
        let (builder, source) = (builder(rule, marks)?, known.unwrap_or(text).to_owned());
        let is_long = i64::try_from(source.len()).is_ok_and(|length| length > SMALL);
        let pattern = abandonable(py, is_long, move || {
            if source.is_empty() { builder.states(&[], 0) } else { builder.parse(&source) }
        });
        if pattern.is_err() && known.is_none() && !is_long {
            misnamed(py, text)?;
        }
        let pattern = pattern?;
        warn(py, pattern.warnings()).map(|()| Self(pattern))
    }

    /// How many cells are in any state but 0.
    #[getter]
    fn population<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        to_python(py, &self.0.population())
    }

    /// Each state but 0 that occurs, with the number of its cells.
    #[getter]
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let counts = self.work(py, |pattern| Ok(pattern.populations()))?;
        let counts = counts.iter().map(|(state, count)| Ok((state, to_python(py, count)?)));
        counts.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
    }

    /// The generation that its file recorded, plus those run since.
    #[getter]
    fn generation<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        to_python(py, &self.0.generation())
    }

    /// The canonical rule, with the suffix of any grid.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule()
    }

    /// The same cells in another rule. A suffix such as ":T30,20" centres them on that grid.
    fn with_rule(&self, py: Python, rule: String) -> PyResult<Self> {
        self.work(py, move |pattern| {
            let mut pattern = pattern.clone();
            pattern.set_rule(&rule).map(|()| Self(pattern))
        })
    }

    /// The smallest rectangle around the cells, or None if there are none.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        self.0.bounds().map(|bounds| results::bounds(py, &bounds)).transpose()
    }

    /// The pattern some generations on. By default it may use every core, and 4 GiB.
    #[pyo3(signature = (generations, *, threads = None, max_memory = None))]
    fn advance(
        &self,
        generations: &Any,
        threads: Option<&Any>,
        max_memory: Option<&Any>,
    ) -> PyResult<Self> {
        let (count, run) = (from_python(generations)?, limits(threads, max_memory)?);
        cancellable(generations.py(), run, |run| self.0.advanced(count, run)).map(Self)
    }

    fn __getitem__(&self, generations: &Any) -> PyResult<Self> {
        self.advance(generations, None, None)
    }

    /// Each ship and oscillator some generations back, if running that gives the pattern again.
    fn rewind(&self, generations: &Any) -> PyResult<Self> {
        let count = from_python(generations)?;
        cancellable(generations.py(), Run::default(), |run| self.0.rewind(count, run)).map(Self)
    }

    /// The pattern moved rightwards and downwards. On a torus it wraps round.
    #[pyo3(name = "move")]
    fn moved(&self, dx: &Any, dy: &Any) -> PyResult<Self> {
        let (dx, dy) = (from_python(dx)?, from_python(dy)?);
        guarded(|| self.0.moved(dx, dy)).map(Self)
    }

    /// The pattern turned clockwise by a multiple of 90 degrees, or of 60 for hexagons and
    /// triangles. Its top-left corner stays.
    fn rotate(&self, py: Python, degrees: i64) -> PyResult<Self> {
        self.work(py, move |pattern| pattern.rotated(degrees)).map(Self)
    }

    /// The pattern with left and right swapped ("x"), or top and bottom ("y").
    fn flip(&self, py: Python, axis: &str) -> PyResult<Self> {
        let axis = match axis {
            "x" => Axis::X,
            "y" => Axis::Y,
            _ => return Err(PyValueError::new_err("the axis is 'x' or 'y'")),
        };
        self.work(py, move |pattern| pattern.try_flipped(axis)).map(Self)
    }

    /// Each different turn and mirror image, with this pattern first.
    fn orientations(&self, py: Python) -> PyResult<Vec<Self>> {
        Ok(self.work(py, game_of_life::Pattern::orientations)?.into_iter().map(Self).collect())
    }

    /// The cells inside a rectangle, where they lie.
    fn crop(&self, x: &Any, y: &Any, width: &Any, height: &Any) -> PyResult<Self> {
        let bounds = rectangle([x, y, width, height])?;
        self.work(x.py(), move |pattern| pattern.cropped(&bounds)).map(Self)
    }

    fn __or__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.work_with(py, other, game_of_life::Pattern::union).map(Self)
    }

    fn __and__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.work_with(py, other, game_of_life::Pattern::intersection).map(Self)
    }

    fn __xor__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.work_with(py, other, game_of_life::Pattern::symmetric_difference).map(Self)
    }

    fn __sub__(&self, py: Python, other: &Self) -> PyResult<Self> {
        self.work_with(py, other, game_of_life::Pattern::difference).map(Self)
    }

    /// Each (dx, dy) by which part can be moved to lie in this pattern, with all the cells that
    /// touch it dead. They come from the top, and then the left.
    fn find<'py>(&self, py: Python<'py>, part: &Self) -> PyResult<Vec<(Any<'py>, Any<'py>)>> {
        let moves = self.work_with(py, part, game_of_life::Pattern::find)?;
        moves.iter().map(|(dx, dy)| Ok((to_python(py, dx)?, to_python(py, dy)?))).collect()
    }

    /// An array with the x and the y of each cell, in reading order, and its state if asked for.
    #[pyo3(signature = (*, states = false))]
    fn cells<'py>(&self, py: Python<'py>, states: bool) -> PyResult<Bound<'py, PyArray2<i64>>> {
        if self.0.population() > MAX_LISTED {
            return Err(PyValueError::new_err(
                "there are too many cells to list; crop the pattern",
            ));
        }
        let columns = if states { 3 } else { 2 };
        let numbers: Vec<i64> = self.work(py, move |pattern| {
            let rows = pattern.cells()?.map(|cell| [cell.x, cell.y, cell.state.into()]);
            Ok(rows.flat_map(|row| row.into_iter().take(columns)).collect())
        })?;
        let rows = numbers.len() / columns;
        PyArray1::from_vec(py, numbers).reshape([rows, columns])
    }

    /// The states in a rectangle (x, y, width, height), as uint8 indexed [y, x]. By default that is
    /// the whole of a finite grid, or else the pattern's bounds.
    #[pyo3(signature = (bounds = None))]
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        bounds: Option<[Any<'py>; 4]>,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let asked = bounds.map(|bounds| rectangle(bounds.each_ref())).transpose()?;
        let bounds = asked.or_else(|| self.0.grid()).or_else(|| self.0.bounds());
        let bounds = bounds.unwrap_or_else(|| Bounds::new(0, 0, 0, 0));
        let [rows, columns] = [&bounds.height, &bounds.width].map(usize::try_from);
        let states = self.work(py, move |pattern| pattern.states(&bounds))?;
        PyArray1::from_vec(py, states).reshape([rows.map_err(raised)?, columns.map_err(raised)?])
    }

    /// What the pattern is. Without max_generations it looks 131,072 generations ahead, for at most
    /// about ten seconds. stats adds the heat, the symmetry and more for a pattern that recurs.
    #[pyo3(signature = (max_generations = None, *, stats = false, threads = None, max_memory = None))]
    fn identify<'py>(
        &self,
        py: Python<'py>,
        max_generations: Option<&Any>,
        stats: bool,
        threads: Option<&Any>,
        max_memory: Option<&Any>,
    ) -> PyResult<Any<'py>> {
        let most = max_generations.map(unsigned).transpose()?;
        let (identity, stats) = cancellable(py, limits(threads, max_memory)?, |run: &Run| {
            if stats {
                self.0.identify_with_stats(most, run)
            } else {
                Ok((self.0.identify_with(most, run)?, None))
            }
        })?;
        results::identity(py, self.0.rule(), &identity, stats)
    }

    /// The objects as they stand, separated as in a census, from the top and then the left.
    fn objects<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let objects = self.long_work(py, game_of_life::Pattern::objects)?;
        objects.iter().map(|it| results::object(py, it, Self(it.pattern.clone()))).collect()
    }

    /// A pattern that becomes exactly this one after some generations, or None if it is proved that
    /// none lies within margin cells of its bounds. By default that is one more than the generations.
    ///
    /// With smallest it has the fewest cells. After timeout seconds the smallest so far is given,
    /// with a warning, or TimeoutError is raised.
    #[pyo3(signature = (
        generations = None, *, margin = None, smallest = false, timeout = None, threads = None,
        max_memory = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "in Python they are keywords")]
    fn predecessor(
        &self,
        py: Python,
        generations: Option<&Any>,
        margin: Option<&Any>,
        smallest: bool,
        timeout: Option<f64>,
        threads: Option<&Any>,
        max_memory: Option<&Any>,
    ) -> PyResult<Option<Self>> {
        let search = PredecessorSearch::default().generations(generations.map_or(Ok(1), small)?);
        let margin = margin.map(small).transpose()?;
        let search = margin.into_iter().fold(search.smallest(smallest), PredecessorSearch::margin);
        let ancestry = ancestry(py, self, search, timeout, limits(threads, max_memory)?)?;
        let Ancestry::Found { pattern, is_minimal } = ancestry else { return Ok(None) };
        if smallest && !is_minimal {
            warn(py, ["the time ran out, so a smaller one may exist"])?;
        }
        Ok(Some(Self(pattern)))
    }

    /// Whether it is proved that the pattern has no parent, however large.
    #[pyo3(signature = (*, timeout = None, threads = None, max_memory = None))]
    fn is_garden_of_eden(
        &self,
        py: Python,
        timeout: Option<f64>,
        threads: Option<&Any>,
        max_memory: Option<&Any>,
    ) -> PyResult<bool> {
        let (search, run) = (PredecessorSearch::default(), limits(threads, max_memory)?);
        Ok(ancestry(py, self, search, timeout, run)? == Ancestry::GardenOfEden)
    }

    /// The pattern as a file would hold it: "rle", "mc", "cells", "life105" or "life106".
    #[pyo3(signature = (format = "rle"))]
    fn to_text(&self, py: Python, format: &str) -> PyResult<String> {
        let format = match format {
            "rle" => Format::Rle,
            "mc" => Format::Macrocell,
            "cells" => Format::Plaintext,
            "life106" => Format::Life106,
            "life105" => Format::Life105,
            _ => {
                return Err(PyValueError::new_err(
                    "the formats are rle, mc, cells, life105 and life106; identify gives an apgcode",
                ));
            }
        };
        self.work(py, move |pattern| pattern.to_text(format))
    }

    /// Writes a file, whole or not at all, in the format of its extension. A final .gz compresses.
    /// If it is interrupted, the file is as it was.
    pub fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let warnings = cancellable(py, Run::default(), |run| self.0.save_with(path, run))?;
        warn(py, warnings.iter().map(String::as_str))
    }

    /// Writes a PNG, an SVG or a GIF, by the path's extension. The keywords are the flags of
    /// "life render": size is (width, height), and view is (x, y, width, height).
    #[pyo3(signature = (
        path, generations = None, *, size = None, cell = None, grid = false, theme = "dark",
        caption = true, view = None, core = false, every = None, fps = None, follow = false,
        r#loop = false
    ))]
    #[expect(clippy::too_many_arguments, clippy::fn_params_excessive_bools, reason = "keywords")]
    fn render(
        &self,
        py: Python,
        path: PathBuf,
        generations: Option<&Any>,
        size: Option<[Any; 2]>,
        cell: Option<&Any>,
        grid: bool,
        theme: &str,
        caption: bool,
        view: Option<[Any; 4]>,
        core: bool,
        every: Option<&Any>,
        fps: Option<f64>,
        follow: bool,
        r#loop: bool,
    ) -> PyResult<()> {
        let mut picture = Picture::default();
        picture.generations = generations.map(from_python).transpose()?;
        picture.every = every.map(from_python).transpose()?;
        picture.size = size.map(|[a, b]| PyResult::Ok((small(&a)?, small(&b)?))).transpose()?;
        picture.cell = cell.map(small).transpose()?;
        picture.view = view.map(|view| rectangle(view.each_ref())).transpose()?;
        (picture.grid, picture.theme, picture.no_caption) = (grid, theme_named(theme)?, !caption);
        (picture.core, picture.fps, picture.follow, picture.looped) = (core, fps, follow, r#loop);
        cancellable(py, Run::default(), |run| self.0.render(path, &picture, run))
    }

    /// The picture that a notebook shows.
    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.work(py, |pattern| Ok(pattern.to_png()))?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        pickled(py, "pattern", Self(self.0.with_rule_enclosed()).to_text(py, "mc")?)
    }

    fn __bool__(&self) -> bool {
        self.0.population() > 0
    }

    fn __repr__(&self) -> String {
        let (rule, generation) = (self.0.rule(), self.0.generation());
        format!("<Pattern in {rule}: generation {generation}, population {}>", self.0.population())
    }
}
