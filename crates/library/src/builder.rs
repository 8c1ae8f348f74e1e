//! Making patterns from text, files, cells, arrays and chance.

use std::io::BufRead;
use std::path::Path;

use life_analysis::soup::{Soup, with_random_states};
use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::rule::RuleSpec;
use life_domain::{
    Columns, Coordinates, Document, PatternBuilder, Position, Rows, Rule, Size, Topology, World,
};
use life_formats::limits::MAX_DISTANCE;
use life_formats::{ReadOptions, Reading};

use crate::error::worded;
use crate::pattern::{check_state, placed};
use crate::{Cell, Error, Pattern};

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
#[derive(Clone, Debug, Default)]
pub struct Builder {
    rule: Option<RuleSpec>,
    keeps_marks: bool,
}

impl Builder {
    /// Sets the rule: a notation, a name or the path of a `.rule` file, with or without Golly's
    /// suffix for a grid. Patterns are centred on that grid, except those made of
    /// [`cells`](Self::cells).
    ///
    /// # Errors
    /// When it is no rule that can run.
    pub fn rule(mut self, rule: &str) -> Result<Self, Error> {
        self.rule = Some(life_storage::parse_rule(rule).map_err(Error::invalid)?);
        Ok(self)
    }

    /// Whether a History rule keeps its marks. By default it is the two-state rule under them.
    #[must_use]
    pub fn marks(mut self, keep: bool) -> Self {
        self.keeps_marks = keep;
        self
    }

    /// Reads text in any format, or an apgcode.
    ///
    /// # Errors
    /// When it holds no pattern.
    pub fn parse(&self, text: &str) -> Result<Pattern, Error> {
        self.read(text.as_bytes(), None)
    }

    /// Reads a file, as [`Pattern::load`] does.
    ///
    /// # Errors
    /// When it cannot be opened, or holds no pattern.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pattern, Error> {
        let path = path.as_ref();
        self.read(life_storage::open(path).map_err(|error| Error::io(path, &error))?, Some(path))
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
        let mut world = self.world(builder.finish().map_err(Error::too_large)?)?;
        world.topology =
            world.rule.grid_for(self.topology().unwrap_or_default()).map_err(Error::invalid)?;
        if world.pattern.bounds().is_some_and(|bounds| !world.topology.holds(&bounds)) {
            return Err(Error::invalid(life_domain::transform::OffGrid));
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
        let document = Document { frame, ..Document::of(self.world(pattern_of(states, width))?) };
        placed(&document, self.topology()).map(Pattern::of)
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
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::invalid("a density is from 0 to 1"));
        }
        let last = u8::try_from(states.saturating_sub(1)).ok().filter(|&last| last > 0);
        let last = last.ok_or_else(|| Error::invalid("a soup has from 2 to 256 states"))?;
        check_state(last, &self.rule_or_life())?;
        let size = Size::new(Rows(height), Columns(width)).map_err(Error::invalid)?;
        let cells = Soup { size, density, seed }.pattern(u64::MAX).map_err(Error::too_large)?;
        let cells = with_random_states(&cells, life_domain::Cell(last), seed, MAX_PACKED_BYTES);
        let cells = cells.map_err(Error::too_large)?;
        let frame = Some(size.at(Position::default()));
        placed(&Document { frame, ..Document::of(self.world(cells)?) }, self.topology())
            .map(Pattern::of)
    }

    fn topology(&self) -> Option<Topology> {
        self.rule.as_ref()?.topology
    }

    fn rule_or_life(&self) -> Rule {
        self.rule.as_ref().map(|spec| spec.rule.clone()).unwrap_or_default()
    }

    /// On the plane.
    fn world(&self, pattern: life_domain::Pattern) -> Result<World, Error> {
        let rule = self.rule_or_life();
        check_state(pattern.highest_state().0, &rule)?;
        let world = World { pattern, rule, topology: Topology::Plane, generation: 0u8.into() };
        Ok(if self.keeps_marks { world } else { world.without_history() })
    }

    fn read(&self, bytes: impl BufRead, path: Option<&Path>) -> Result<Pattern, Error> {
        let options = ReadOptions {
            rule: self.rule.as_ref().map(|spec| spec.rule.clone()),
            replaces_grid: self.topology().is_some(),
            keeps_marks: self.keeps_marks,
            ..ReadOptions::default()
        };
        let name = path.map_or("the text".into(), Path::to_string_lossy);
        let Reading { document, warnings, .. } =
            life_formats::read(bytes, &life_storage::with_rule_folders(&options, path))
                .map_err(|error| Error::unread(&name, &error))?;
        let warnings = warnings.into_iter().map(worded).collect();
        Ok(Pattern { warnings, ..Pattern::of(placed(&document, self.topology())?) })
    }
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
