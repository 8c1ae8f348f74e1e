//! Counting what random soups leave.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use life_analysis::census::{self, Fill, Root, Searcher, Seed, Settings, tsv};
use life_analysis::soup::catagolue_soup;
use life_application::census::{
    CensusError, CensusRequest, SaveCensus, SaveCensusError, StreamRequest, count, count_stream,
};
use life_application::ports::{CensusStore, Destination, Source};
use life_domain::{Columns, Halt, Rows, Size, Topology};

use crate::{Error, Pattern, Run};

/// A kind of soup. The default is Catagolue's: 16x16 cells, half of them alive, with no symmetry,
/// in B3/S23.
///
/// ```
/// use game_of_life::{Run, Soups};
///
/// let (soups, run) = (Soups::default(), Run::default());
/// let both = soups.census("k_reference", 0..1, &run)?.merged(&soups.census("k_reference", 1..2, &run)?)?;
/// assert_eq!(both.counts().next(), Some(("xs4_33", 7)));
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Soups(Settings);

/// Which soups were searched, and what they left. Its text is the file that `life census` writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census(pub(crate) census::Census);

impl Soups {
    /// In another rule.
    ///
    /// # Errors
    /// When it has triangles, a range above 16 or a grid.
    pub fn rule(self, rule: &str) -> Result<Self, Error> {
        let spec = crate::run::parse_rule(rule)?;
        let rule = spec.rule.without_marks();
        if spec.topology.unwrap_or_default() != Topology::Plane {
            return Err(Error::invalid("a census runs on the plane, and takes no grid"));
        }
        if !Searcher::suits(&rule) {
            return Err(Error::invalid(CensusError::Rule(rule.to_string())));
        }
        Self::checked(Settings { rule, ..self.0 })
    }

    /// With one of Catagolue's symmetries, such as `D8_1`.
    ///
    /// # Errors
    /// When it is none of them, or is a size such as `8x32` and another was given.
    pub fn symmetry(self, name: &str) -> Result<Self, Error> {
        Self::checked(Settings { symmetry: name.parse().map_err(Error::invalid)?, ..self.0 })
    }

    /// With another size and density.
    ///
    /// # Errors
    /// When there would be no cells or more than in 512x512, or the density is not from 0 to 1.
    pub fn fill(self, width: u64, height: u64, density: f64) -> Result<Self, Error> {
        let size = Size::new(Rows(height), Columns(width)).map_err(Error::invalid)?;
        let fill = Fill::new(Some(size), Some(density)).map_err(Error::invalid)?;
        Self::checked(Settings { fill, ..self.0 })
    }

    fn checked(Settings { rule, symmetry, fill, .. }: Settings) -> Result<Self, Error> {
        Settings::new(rule, symmetry, fill).map(Self).map_err(Error::invalid)
    }

    /// The soup of a seed, which is a root followed by an index.
    #[must_use]
    pub fn soup(&self, seed: &str) -> Pattern {
        let document = catagolue_soup(seed, &self.0, self.0.rule.clone(), Topology::Plane);
        // Every soup fits the plane.
        Pattern::of(document.unwrap_or_default())
    }

    /// Runs the soups of a root until they settle, and counts the objects left.
    ///
    /// # Errors
    /// When the root is not plain text, there are no indices, the rule's cells lack the symmetry
    /// or its soups do not settle, or it is cancelled.
    pub fn census(&self, root: &str, indices: Range<u64>, run: &Run) -> Result<Census, Error> {
        let root: Root = root.parse().map_err(Error::invalid)?;
        if indices.is_empty() {
            return Err(Error::invalid("a census needs at least 1 soup"));
        }
        let Settings { rule, symmetry, fill, .. } = self.0.clone();
        let request = CensusRequest {
            rule: Some(rule),
            symmetry: Some(symmetry),
            size: Some(fill.size()),
            density: Some(fill.density()),
            first: Some(Seed { root: root.clone(), index: indices.start }),
            spare_root: root,
            soups: indices.end - indices.start,
            options: run.options,
        };
        count(&request, &run.observer).map(Census).map_err(failure)
    }
}

fn failure(error: CensusError) -> Error {
    match error {
        CensusError::Interrupted { .. } | CensusError::StreamInterrupted { .. } => {
            Error::halted(Halt::Cancelled)
        }
        CensusError::NoThread(_) => Error::too_large(error),
        _ => Error::invalid(error),
    }
}

impl Census {
    /// Counts what some patterns leave, which are taken one by one on another thread. A sample is
    /// then the index of a pattern.
    ///
    /// ```
    /// use game_of_life::{Census, Pattern, Run};
    ///
    /// let soups = ["3o!".parse::<Pattern>()?, "4o!".parse()?];
    /// let census = Census::of_soups(soups, &Run::default())?;
    /// assert_eq!(census.sample("xs6_696").as_deref(), Some("1"));
    /// assert!(census.is_of_a_stream());
    /// # Ok::<(), game_of_life::Error>(())
    /// ```
    ///
    /// # Errors
    /// When there are none, their rules differ or have no census, one is on a grid or has more than
    /// 65,536 cells, or it is cancelled.
    pub fn of_soups(
        soups: impl IntoIterator<Item = Pattern> + Send + 'static,
        run: &Run,
    ) -> Result<Self, Error> {
        let request = StreamRequest { root: None, start: None, soups: None, options: run.options };
        let worlds = || soups.into_iter().map(|soup| Ok(soup.world().clone()));
        count_stream(&request, worlds, &run.observer).map(Self).map_err(failure)
    }

    /// Reads a file, which may be gzipped.
    ///
    /// # Errors
    /// When it cannot be read, or is not a whole census.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let census = Run::default().files().load(&Source::Path(path.into()));
        census.map(Self).map_err(|error| Error::no_census(&error, path))
    }

    /// Writes a file, whole or not at all. A name that ends in `.gz` is compressed.
    ///
    /// # Errors
    /// When the path cannot be written, or its file holds anything but soups of this census. To add
    /// to a file, load it and save the two [`merged`](Self::merged).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (path, save) = (path.as_ref(), SaveCensus { store: &Run::default().files() });
        save.save(&self.0, &Destination::Path(path.into())).map_err(|error| match error {
            SaveCensusError::Output(error) => Error::not_written(&error, path),
            SaveCensusError::WouldLose { .. } => Error::invalid(format!(
                "{error}; add it to this census first, or choose another file"
            )),
            SaveCensusError::Occupied(_) => Error::invalid(error),
        })
    }

    /// The census of the soups of both.
    ///
    /// # Errors
    /// When their kinds of soup differ, or they share a soup.
    pub fn merged(&self, other: &Self) -> Result<Self, Error> {
        if let Some(reason) = self.0.conflict(&other.0) {
            return Err(Error::invalid(format!("the censuses cannot be merged: {reason}")));
        }
        let mut merged = self.clone();
        merged.0.absorb(other.0.clone());
        Ok(merged)
    }

    /// How many soups were searched.
    #[must_use]
    pub fn soups(&self) -> u64 {
        self.0.soups()
    }

    /// Which soups were searched: each root, with each unbroken run of its indices.
    pub fn searched(&self) -> impl Iterator<Item = (String, Range<u64>)> {
        let roots = self.0.roots.iter();
        roots.flat_map(|(root, soups)| soups.done.ranges().map(|range| (root.to_string(), range)))
    }

    /// Each apgcode with its count, commonest first.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.rows().into_iter().map(|row| (row.apgcode, row.find.count))
    }

    /// The first seed that gave an object, or its index in a stream.
    #[must_use]
    pub fn sample(&self, apgcode: &str) -> Option<String> {
        Some(self.0.sample_text(&self.0.finds.get(apgcode)?.sample))
    }

    /// Whether its soups were given to it, so that its samples are indices and not seeds.
    #[must_use]
    pub fn is_of_a_stream(&self) -> bool {
        self.0.settings.is_of_a_stream()
    }

    /// Its kind of soup, which makes a seed's soup again. Of a stream it keeps only the rule.
    #[must_use]
    pub fn kind(&self) -> Soups {
        let mut settings = self.0.settings.clone();
        if self.is_of_a_stream() {
            settings.symmetry = census::Symmetry::default();
        }
        Soups(settings)
    }
}

impl FromStr for Census {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        tsv::read(text.as_bytes())
            .map(Self)
            .map_err(|error| Error::invalid(format!("the text: {error}")))
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        tsv::write(&self.0, &mut bytes).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}
