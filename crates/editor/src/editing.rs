//! Edits of many cells at once: the selection, soups, the rule and the grid.

use life_analysis::soup::Soup;
use life_application::text::count::up_to;
use life_application::text::wording::Wording;
use life_domain::limits::MAX_SIDE;
use life_domain::rule::{RuleError, RuleSpec};
use life_domain::{
    Bounds, Cell, Columns, Document, Pattern, Position, Rows, Rule, Size, Topology, World,
};
use life_engine::Options;
use life_formats::ReadOptions;
use num_bigint::BigUint;

use crate::held::Held;
use crate::history::Version;
use crate::snapshots::{Revision, Snapshot};
use crate::states::cells_for;
use crate::{CommandResult, Offer, PasteMode, Piece, Turn, typed};

/// Enough for a soup of 8192x8192, which is made without a noticeable wait.
const MAX_SOUP_BYTES: u64 = 16 << 20;

/// Cells along a side of the soup that fills a distant view.
const MAX_VIEW_SOUP_SIDE: u64 = 2048;

const STATES_CHANGED: &str = "Cells in states that this rule lacks were changed";

pub const NO_SELECTION: &str = "select some cells first";

/// A copy of all that an edit reads and writes. A refusal throws it away.
pub struct PendingEdit {
    pub random_seed: fn() -> u64,
    pub parse_rule: fn(&str) -> Result<RuleSpec, RuleError>,
    pub read: ReadOptions,
    pub options: Options,
    pub wording: Wording,
    /// The name that a change gets.
    pub revision: Revision,
    /// As it was before the change.
    pub world: World,
    pub selection: Option<Bounds>,
    pub held: Option<Held>,
    /// The cell at the pointer.
    pub aim: Position,
    pub mode: PasteMode,
    pub change: Option<Change>,
    pub copied: Option<String>,
    pub notes: Vec<String>,
    pub offer: Option<Offer>,
}

pub enum Change {
    Edit(Box<Snapshot>),
    Beginning(Box<Version>),
}

impl PendingEdit {
    /// The selection, or without one all the cells.
    pub fn subject(&self) -> Option<Piece> {
        let pattern = &self.world.pattern;
        match self.selection.clone() {
            Some(frame) => Some(Piece { pattern: pattern.cropped(&frame), frame }),
            None => Piece::whole(pattern),
        }
    }

    pub fn delete(&mut self) -> CommandResult {
        let selection = self.selection.as_ref().ok_or(NO_SELECTION)?;
        self.replace(&Pattern::filled(selection), &Pattern::default())
    }

    pub fn cells_for(&mut self, rule: &Rule, world: &World) -> Pattern {
        let cells = cells_for(rule, world);
        if world.pattern.has_higher_states() && cells != world.pattern {
            self.notes.push(STATES_CHANGED.into());
        }
        cells
    }

    pub fn turn(&mut self, turn: Turn) -> CommandResult {
        if let Some(held) = &mut self.held {
            held.piece = held.piece.turned(turn);
            return Ok(());
        }
        let piece = self.subject().ok_or("there are no live cells to turn")?;
        let turned = piece.turned(turn);
        self.selection = self.selection.take().and(Some(turned.frame));
        self.replace(&piece.pattern, &turned.pattern)
    }

    /// Takes some cells out and puts others in, unless they would lie off the grid.
    pub fn replace(&mut self, old: &Pattern, new: &Pattern) -> CommandResult {
        self.check_on_grid(new)?;
        self.edit(self.world.with_pattern(self.world.pattern.without(old).without(new).union(new)));
        Ok(())
    }

    pub fn check_on_grid(&self, cells: &Pattern) -> CommandResult {
        if cells.bounds().is_some_and(|bounds| !self.world.topology.holds(&bounds)) {
            return Err("live cells would lie off the grid; move them, or enlarge the grid".into());
        }
        Ok(())
    }

    pub fn edit(&mut self, world: World) {
        self.change = Some(Change::Edit(Box::new(Snapshot::new(world, self.revision))));
    }

    pub fn randomize(&mut self, density: f64, state: Cell, view: &Bounds) -> CommandResult {
        let topology = self.world.topology;
        let Some(selection) = &self.selection else {
            let soup = self.soup(density, &topology.extent(&middle_of(view)))?;
            self.start_over(soup.with_states(|_| state));
            return Ok(());
        };
        let on_grid = Pattern::filled(selection).cropped(&topology.extent(selection));
        let area = on_grid.bounds().ok_or("the selection is off the grid")?;
        self.replace(&on_grid, &self.soup(density, &area)?.with_states(|_| state))
    }

    fn soup(&self, density: f64, area: &Bounds) -> Result<Pattern, String> {
        let seed = (self.random_seed)();
        let max_bytes = MAX_SOUP_BYTES.min(self.read.max_memory);
        let cells =
            area.size().and_then(|size| Soup { size, density, seed }.pattern(max_bytes).ok());
        let cells =
            cells.ok_or("that is too large to randomize; select a part, or use `life soup`");
        Ok(cells?.translated(&area.corner))
    }

    pub fn start_over(&mut self, pattern: Pattern) {
        let world = World { generation: BigUint::ZERO, ..self.world.with_pattern(pattern) };
        let version = Version::opening(Document::of(world), None, self.revision);
        (self.change, self.selection) = (Some(Change::Beginning(Box::new(version))), None);
    }

    pub fn set_rule(&mut self, text: &str) -> CommandResult {
        // The present rule may have come from a file that its name alone does not lead to.
        if let Some(grid) = text.trim().strip_prefix(&self.world.rule.to_string())
            && let Ok(grid) = grid.parse()
            && text.contains(':')
        {
            return self.set_grid(grid);
        }
        let spec = (self.parse_rule)(text.trim()).map_err(|error| error.to_string())?;
        self.set_world(spec.rule, spec.topology.unwrap_or(self.world.topology))
    }

    pub fn set_grid(&mut self, topology: Topology) -> CommandResult {
        self.set_world(self.world.rule.clone(), topology)
    }

    pub fn set_grid_size(&mut self, width: &str, height: &str) -> CommandResult {
        let Topology::Finite { edges, .. } = self.world.topology else {
            return Err("only a finite grid has a size".into());
        };
        let cells = |name, text| typed(text, name, up_to::<MAX_SIDE>);
        let (columns, rows) = (Columns(cells("a width", width)?), Rows(cells("a height", height)?));
        let size = Size::new(rows, columns).map_err(|error| error.to_string())?;
        // A Klein bottle or a sphere does not come in every size, so its notation decides.
        let grid = Topology::Finite { size, edges }.to_string().parse::<Topology>();
        self.set_grid(grid.map_err(|error| error.to_string())?)
    }

    pub fn set_world(&mut self, rule: Rule, topology: Topology) -> CommandResult {
        let topology = rule.grid_for(topology).map_err(|error| error.to_string())?;
        let is_moved = topology != self.world.topology;
        if is_moved || rule != self.world.rule {
            let placed = self.world.placed_on(topology, None).map_err(|error| error.to_string())?;
            let pattern = self.cells_for(&rule, &placed);
            self.held = None;
            self.edit(World { pattern, rule, ..placed });
        }
        if is_moved {
            self.selection = None;
        }
        Ok(())
    }
}

fn middle_of(view: &Bounds) -> Bounds {
    let side = |cells: &BigUint| (cells * 4u8 / 5u8).clamp(1u8.into(), MAX_VIEW_SOUP_SIDE.into());
    let (width, height) = (side(&view.width), side(&view.height));
    Bounds::new(&view.centre() - &Position::new(&width >> 1, &height >> 1), width, height)
}
