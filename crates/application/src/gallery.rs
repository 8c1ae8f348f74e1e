//! The objects of a census or a stream side by side, sorted by kind and labelled.

mod exhibit;
mod layout;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use life_analysis::census::{Census, Row, describes_soup};
use life_domain::picture::{Section, Sheet, Theme, Tile};
use life_domain::{Document, Halt, Observer, World, brief};
use life_engine::Options;
use life_formats::apgcode;

use crate::open::{OpenError, OpenRequest};
use exhibit::Exhibit;

pub const USUAL_LIMIT: usize = 120;

/// More would not fit the largest picture.
pub const MAX_LIMIT: u64 = 2000;

/// What a tile takes while its picture is made.
const BYTES_PER_TILE: u64 = 256 << 10;

/// The entries of a census that the foot of a sheet names, since they cannot be drawn.
const MAX_UNDRAWN: usize = 12;

#[derive(Debug, thiserror::Error)]
pub enum GalleryError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("one pattern cannot hold objects of both {0} and {1}; write a picture instead")]
    Rules(String, String),
    #[error("one pattern cannot hold objects on the grid {0}; write a picture instead")]
    Grid(String),
    #[error("the objects are too large to lay out in one pattern; write a picture instead")]
    TooLarge,
}

pub struct Gallery {
    title: String,
    /// In the order that they are shown.
    exhibits: Vec<Exhibit>,
    notes: Vec<String>,
    /// Whether the limit left any out.
    pub has_more: bool,
}

/// How many objects to take, and what may be used to find out what they are.
#[derive(Clone, Copy)]
pub struct Curator<'a> {
    pub limit: usize,
    pub options: Options,
    /// It is told how many are done.
    pub observer: &'a dyn Observer,
}

impl Curator<'_> {
    /// Spaceships come first, then the highest periods, and then the rarest still lifes.
    ///
    /// # Errors
    /// When it is cancelled or runs out of memory.
    pub fn census(self, census: &Census) -> Result<Gallery, GalleryError> {
        let rule = census.settings.rule.clone();
        let mut request = OpenRequest::within(self.options.max_memory);
        request.read.rule = Some(rule.clone());
        let rows = census.rows().into_iter().filter(|row| apgcode::looks_like(row.apgcode));
        let (mut drawn, undrawn): (Vec<_>, Vec<_>) =
            rows.enumerate().partition(|(_, row)| row.apgcode.starts_with('x'));
        drawn.sort_by_key(|(_, row)| rank(row));
        let mut exhibits = Vec::new();
        for (index, row) in drawn.iter().take(self.limit) {
            let document = request.open_bytes(row.apgcode, row.apgcode.as_bytes())?.document;
            let exhibit = self.examined(*index, document, exhibits.len())?;
            exhibits.push(exhibit.counted(row.find.count));
        }
        let undrawn = undrawn.iter().filter(|(_, row)| !describes_soup(row.apgcode));
        let notes = undrawn.take(MAX_UNDRAWN).map(|(_, Row { apgcode, find, name, .. })| {
            format!(
                "Not drawn: {} x {}, first in {}",
                find.count,
                name.unwrap_or(apgcode),
                find.sample
            )
        });
        let (soups, kinds) = (brief(&census.soups().into()), drawn.len());
        let shown = if kinds > self.limit { format!("{} of ", self.limit) } else { String::new() };
        let title = format!("{rule}: {shown}{kinds} kinds of object from {soups} soups");
        Ok(Gallery::new(title, exhibits, notes.collect(), kinds > self.limit))
    }

    /// Takes the first patterns of a stream.
    ///
    /// # Errors
    /// When one cannot be read, or it is cancelled or runs out of memory.
    pub fn patterns(
        self,
        mut documents: impl Iterator<Item = Result<Document, OpenError>>,
    ) -> Result<Gallery, GalleryError> {
        let mut exhibits = Vec::new();
        for (index, document) in documents.by_ref().take(self.limit).enumerate() {
            exhibits.push(self.examined(index, document?, index)?);
        }
        let has_more = documents.next().is_some();
        let count = match exhibits.len() {
            1 if !has_more => "1 pattern".into(),
            count => format!("{}{count} patterns", if has_more { "the first " } else { "" }),
        };
        let mut gallery = Gallery::new(count, exhibits, Vec::new(), has_more);
        if let Ok(World { rule, topology, .. }) = gallery.common_world() {
            gallery.title = format!("{rule}{topology}: {}", gallery.title);
        }
        Ok(gallery)
    }

    fn examined(self, index: usize, document: Document, done: usize) -> Result<Exhibit, Halt> {
        self.observer.reached(&done.into());
        if done as u64 * BYTES_PER_TILE > self.options.max_memory {
            return Err(Halt::OutOfMemory);
        }
        Exhibit::of(index, document, self.options, &Unreported(self.observer))
    }
}

/// Passes on the wish to stop, and no progress.
struct Unreported<'a>(&'a dyn Observer);

impl Observer for Unreported<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// What the code alone tells of an object's interest.
fn rank(row: &Row) -> impl Ord + use<> {
    let (prefix, _) = row.apgcode.split_once('_').unwrap_or_default();
    let (kind, number) = prefix.split_at(2);
    let number: u64 = number.parse().unwrap_or(0);
    let period = if kind == "xs" { 1 } else { number };
    (kind != "xq", Reverse(period), row.find.count, Reverse(number))
}

impl Gallery {
    fn new(title: String, mut exhibits: Vec<Exhibit>, notes: Vec<String>, has_more: bool) -> Self {
        exhibits.sort_by_key(Exhibit::rank);
        Self { title, exhibits, notes, has_more }
    }

    /// Every tile has the colours of the rule with the most states.
    #[must_use]
    pub fn sheet(&self, theme: Theme) -> Sheet {
        let rules = self.exhibits.iter().map(|exhibit| &exhibit.world.rule);
        let colours = rules.max_by_key(|rule| rule.states()).map(|rule| rule.style().colours);
        let rules_differ = self.common_world().is_err();
        let picture = |exhibit: &Exhibit| {
            let rule = rules_differ.then(|| exhibit.world.rule_text());
            let lines = exhibit.lines().into_iter().chain(rule).collect();
            let mut tile = Tile::of(&exhibit.world, theme, lines);
            tile.scene.colours = colours.clone().unwrap_or_default();
            tile
        };
        let sections =
            self.exhibits.chunk_by(|one, next| one.kind() == next.kind()).map(|alike| Section {
                heading: alike[0].kind().heading().into(),
                tiles: alike.iter().map(picture).collect(),
            });
        let (title, notes) = (self.title.clone(), self.notes.clone());
        Sheet { title, theme, sections: sections.collect(), notes }
    }

    /// An empty world in the rule and on the grid that all the objects share.
    fn common_world(&self) -> Result<World, GalleryError> {
        let mut worlds = self.exhibits.iter().map(|exhibit| &exhibit.world);
        let Some(first) = worlds.next() else { return Ok(World::default()) };
        match worlds.find(|it| it.rule != first.rule || it.topology != first.topology) {
            Some(other) => Err(GalleryError::Rules(first.rule_text(), other.rule_text())),
            None => {
                Ok(World { rule: first.rule.clone(), topology: first.topology, ..World::default() })
            }
        }
    }
}
