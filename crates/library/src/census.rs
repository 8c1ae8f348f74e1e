//! Counting what random soups leave.

use std::io::BufRead;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::{fmt, io};

use life_analysis::census::tsv::{self, TsvError};
use life_analysis::census::{self, Fill, NoThread, Root, SearchThreads, Searcher, Settings};
use life_analysis::soup::catagolue_soup;
use life_domain::printable::inline;
use life_domain::{Columns, Halt, Observer, Rows, Size, Topology};
use life_formats::gzip::{gzipped_if, names_gzip, plain_text};

use crate::files::replacement;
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
pub struct Census(census::Census);

/// Why a search stopped.
struct Stop(Error);

impl From<NoThread> for Stop {
    fn from(cause: NoThread) -> Self {
        Self(Error::too_large(cause))
    }
}

impl Soups {
    /// In another rule.
    ///
    /// # Errors
    /// When it is not a two-state rule of the nearest neighbours, or has a grid.
    pub fn rule(self, rule: &str) -> Result<Self, Error> {
        let spec = life_storage::parse_rule(rule).map_err(Error::invalid)?;
        let rule = spec.rule.without_history();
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
    /// When the root is not plain text, there are no indices, the rule's soups do not settle, or
    /// it is cancelled.
    pub fn census(&self, root: &str, indices: Range<u64>, run: &Run) -> Result<Census, Error> {
        let root: Root = root.parse().map_err(Error::invalid)?;
        if indices.is_empty() {
            return Err(Error::invalid("a census needs at least 1 soup"));
        }
        Searcher::new(&self.0).check_rule().map_err(Error::invalid)?;
        let mut census = census::Census::new(self.0.clone());
        census.roots.entry(root.clone()).or_default().requested = indices;
        let check = || {
            if run.observer.is_cancelled() { Err(Error::halted(Halt::Cancelled)) } else { Ok(()) }
        };
        let searched =
            SearchThreads::new(&census, &root, &run.options, &run.observer).search(|batch| {
                census.add_batch(&root, &batch);
                check().map_err(Stop)
            });
        searched.map_err(|Stop(error)| error)?;
        check().map(|()| Census(census))
    }
}

impl Census {
    /// Reads a file, which may be gzipped.
    ///
    /// # Errors
    /// When it cannot be read, or is not a whole census.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = life_storage::open(path).and_then(plain_text);
        Self::read(text.map_err(|error| Error::io(path, &error))?, path)
    }

    fn read(text: impl BufRead, path: &Path) -> Result<Self, Error> {
        tsv::read(text).map(Self).map_err(|error| match error {
            TsvError::Io(error) => Error::io(path, &error),
            error => Error::invalid(format!("{}: {error}", inline(path))),
        })
    }

    /// Writes a file, whole or not at all. A name that ends in `.gz` is compressed. A census that
    /// is already there is replaced: to add to it, load it and take [`merged`](Self::merged).
    ///
    /// # Errors
    /// When the path is not that of a file that can be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let write = || -> io::Result<()> {
            let mut file = replacement(path)?;
            gzipped_if(names_gzip(path), &mut file, |out| {
                out.write_all(self.to_string().as_bytes())
            })?;
            file.commit()
        };
        write().map_err(|error| Error::io(path, &error))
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
        Self::read(text.as_bytes(), "the text".as_ref())
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        tsv::write(&self.0, &mut bytes).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}
