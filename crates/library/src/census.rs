//! Counting what random soups leave.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use life_analysis::census::{self, Fill, Root, Seed, Settings, tsv};
use life_analysis::soup::catagolue_soup;
use life_application::census::{CensusError, CensusRequest, SaveCensus, SaveCensusError, count};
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
    /// When it is not a two-state rule of the nearest neighbours, or has a grid.
    pub fn rule(self, rule: &str) -> Result<Self, Error> {
        let spec = crate::run::parse_rule(rule)?;
        let rule = spec.rule.without_marks();
        let rule =
            rule.as_two_state().filter(|_| spec.topology.unwrap_or_default() == Topology::Plane);
        let rule = rule.ok_or_else(|| {
            Error::invalid(
                "a census takes only two-state rules of the nearest neighbours, on the plane",
            )
        })?;
        Self::checked(Settings { rule: rule.clone(), ..self.0 })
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
        let document = catagolue_soup(seed, &self.0, self.0.rule.clone().into(), Topology::Plane);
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
            rule: Some(rule.into()),
            symmetry: Some(symmetry),
            size: Some(fill.size()),
            density: Some(fill.density()),
            first: Some(Seed { root: root.clone(), index: indices.start }),
            spare_root: root,
            soups: indices.end - indices.start,
            options: run.options,
        };
        count(&request, &run.observer).map(Census).map_err(|error| match error {
            CensusError::Interrupted { .. } => Error::halted(Halt::Cancelled),
            CensusError::NoThread(_) => Error::too_large(error),
            _ => Error::invalid(error),
        })
    }
}

impl Census {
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

    /// The first seed that gave an object.
    #[must_use]
    pub fn sample(&self, apgcode: &str) -> Option<String> {
        Some(self.0.finds.get(apgcode)?.sample.to_string())
    }

    /// Its kind of soup, which makes a seed's soup again.
    #[must_use]
    pub fn kind(&self) -> Soups {
        Soups(self.0.settings.clone())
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
