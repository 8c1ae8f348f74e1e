//! Making patterns from text, files, cells, arrays and chance.

use std::path::Path;

use life_analysis::code_named;
use life_application::built_ins::Catalogue;
use life_application::open::{Open, OpenError, OpenRequest};
use life_application::ports::Source;
use life_application::soup::{self, Soup, SoupError};
use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::transform::TransformError;
use life_domain::{Columns, Coordinates, Document, PatternBuilder, Position, Rows, Size, World};
use life_formats::Reading;
use life_formats::limits::MAX_DISTANCE;
use life_storage::with_rule_folders;

use crate::error::WORDING;
use crate::run::{parse_rule, usual_memory};
use crate::{Cell, Error, Pattern, Run};

/// Makes patterns in a rule of your choice. The default keeps a file's rule, and otherwise takes
/// B3/S23.
///
/// ```
/// use game_of_life::{Builder, Cell};
///
/// let brain = Builder::default().rule("/2/3")?;
/// let mut ship = brain.states(&[2, 1, 2, 1], 2)?;
/// ship.advance(10)?;
/// assert_eq!(ship.cells()?.next(), Some(Cell::new(10, 0, 2)));
/// # Ok::<(), game_of_life::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder(OpenRequest);

impl Default for Builder {
    fn default() -> Self {
        Self(OpenRequest::within(usual_memory()))
    }
}

impl Builder {
    /// Sets the rule: a notation, a name or the path of a `.rule` file, with or without Golly's
    /// suffix for a grid. Patterns are centred on that grid, except those made of
    /// [`cells`](Self::cells).
    ///
    /// # Errors
    /// When it is no rule that can run.
    pub fn rule(self, rule: &str) -> Result<Self, Error> {
        Ok(Self(self.0.with_rule(parse_rule(rule)?)))
    }

    /// Whether a History or Super rule keeps its marks, as it does by default. Without them it is
    /// the two-state rule in which the odd states are alive.
    #[must_use]
    pub fn marks(mut self, keep: bool) -> Self {
        self.0.read.keeps_marks = keep;
        self
    }

    /// Which pattern [`load`](Self::load) takes from a file that holds many, counting from 0.
    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        self.0.read.index = Some(index);
        self
    }

    /// Reads text in any format, an apgcode, or a common name such as `long boat`.
    ///
    /// # Errors
    /// When it holds no pattern.
    pub fn parse(&self, text: &str) -> Result<Pattern, Error> {
        let request = OpenRequest { read: with_rule_folders(&self.0.read, None), ..self.0 };
        let text = code_named(text).unwrap_or(text);
        opened(request.open_bytes("the text", text.as_bytes()), "".as_ref())
    }

    /// Reads a file, as [`Pattern::load`] does.
    ///
    /// # Errors
    /// When it cannot be opened, or holds no pattern.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pattern, Error> {
        let path = path.as_ref();
        let open = Open { store: &Run::default().files(), catalogue: Catalogue(&[]) };
        opened(open.file(&Source::Path(path.into()), &self.0), path)
    }

    /// Reads every pattern of a file, as [`Pattern::load_all`] does.
    ///
    /// # Errors
    /// When it cannot be opened.
    pub fn load_all<P: AsRef<Path>>(
        &self,
        path: P,
    ) -> Result<impl Iterator<Item = Result<Pattern, Error>> + use<P>, Error> {
        let path = path.as_ref().to_owned();
        let each = self.0.open_each(&Run::default().files(), Source::Path(path.clone()));
        let each = each.map_err(|error| Error::not_opened(&error, &path))?;
        Ok(each.map(move |reading| opened(reading, &path)))
    }

    /// The pattern of these cells, each where it lies.
    ///
    /// # Errors
    /// When a state is not the rule's, or a cell is off the grid or over 2^60 from the origin.
    pub fn cells(&self, cells: impl IntoIterator<Item: Into<Cell>>) -> Result<Pattern, Error> {
        let mut builder = PatternBuilder::within(MAX_PACKED_BYTES);
        for Cell { x, y, state } in cells.into_iter().map(Into::into) {
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_DISTANCE {
                return Err(Error::too_large("a cell may lie 2^60 from the origin at most"));
            }
            builder.add_cells(Coordinates::new(x, y), 1, life_domain::Cell(state));
        }
        let mut document = self.document(builder.finish().map_err(Error::too_large)?);
        let topology = document.world.rule.grid_for(self.0.topology.unwrap_or_default());
        document.world.topology = topology.map_err(Error::invalid)?;
        let world = self.0.apply(document).map_err(Error::invalid)?.world;
        if world.pattern.bounds().is_some_and(|bounds| !world.topology.holds(&bounds)) {
            return Err(Error::invalid(TransformError::OffGrid));
        }
        Ok(Pattern::of(Document::of(world)))
    }

    /// The pattern of an array of states, in rows of `width` from the origin.
    ///
    /// # Errors
    /// When the last row is not whole, a state is not the rule's, or the cells do not fit the grid.
    pub fn states(&self, states: &[u8], width: usize) -> Result<Pattern, Error> {
        if !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} states are not rows of {width}", states.len())));
        }
        let height = states.len().checked_div(width).unwrap_or(0);
        let frame = Some(life_domain::Bounds::new(Position::default(), width, height));
        let document = Document { frame, ..self.document(pattern_of(states, width)) };
        self.0.apply(document).map(Pattern::of).map_err(Error::invalid)
    }

    /// A rectangle of random cells. A seed gives the same ones in every release, and in `life soup`.
    ///
    /// # Errors
    /// When a side is 0, the density is not from 0 to 1, or the soup is too large.
    pub fn soup(&self, width: u64, height: u64, density: f64, seed: u64) -> Result<Pattern, Error> {
        self.soup_of_states(width, height, density, seed, 2)
    }

    /// The same cells, each in a state from 1 to `states` − 1, drawn evenly.
    ///
    /// # Errors
    /// Also when `states` is below 2, or more than the rule has.
    pub fn soup_of_states(
        &self,
        width: u64,
        height: u64,
        density: f64,
        seed: u64,
        states: usize,
    ) -> Result<Pattern, Error> {
        let size = Size::new(Rows(height), Columns(width)).map_err(Error::invalid)?;
        match soup::random(Soup { size, density, seed }, states, &self.0) {
            Ok(document) => Ok(Pattern::of(document)),
            Err(SoupError::TooLarge(cause)) => Err(Error::too_large(cause)),
            Err(cause) => Err(Error::invalid(cause)),
        }
    }

    fn document(&self, cells: life_domain::Pattern) -> Document {
        Document::of(World {
            rule: self.0.read.rule.clone().unwrap_or_default(),
            ..World::of(cells)
        })
    }
}

fn opened(reading: Result<Reading, OpenError>, path: &Path) -> Result<Pattern, Error> {
    let Reading { document, warnings, .. } = reading.map_err(|it| Error::not_opened(&it, path))?;
    let warnings = warnings.iter().map(|warning| WORDING.warning(warning)).collect();
    Ok(Pattern { warnings, ..Pattern::of(document) })
}

/// The cells of an array in rows of `width`, from the origin.
pub(crate) fn pattern_of(states: &[u8], width: usize) -> life_domain::Pattern {
    let bands = (0..).zip(states.chunks(64 * width.max(1)));
    let leaves = bands.flat_map(|(row, band)| {
        (0..).zip((0..width).step_by(64)).map(move |(column, left)| {
            let mut block = [[0; 64]; 64];
            for (target, states) in block.iter_mut().zip(band.chunks(width)) {
                let states = &states[left..width.min(left + 64)];
                target[..states.len()].copy_from_slice(states);
            }
            ((column, row), life_domain::Node::from_states(&block))
        })
    });
    life_domain::Pattern::from_leaves(leaves.collect())
}
