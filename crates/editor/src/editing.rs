//! Edits of many cells at once: the selection, soups, the rule and the grid.

use life_analysis::soup::Soup;
use life_application::text::count::up_to;
use life_domain::limits::MAX_SIDE;
use life_domain::{
    Bounds, Cell, Columns, Document, Pattern, Position, Rows, Rule, Size, Topology, World,
};
use num_bigint::BigUint;

use crate::history::Version;
use crate::pending_edit::{Change, NO_SELECTION, PendingEdit};
use crate::states::cells_for;
use crate::{CommandResult, typed};

/// Enough for a soup of 8192x8192, which is made without a noticeable wait.
const MAX_SOUP_BYTES: u64 = 16 << 20;

/// Cells along a side of the soup that fills a distant view.
const MAX_VIEW_SOUP_SIDE: u64 = 2048;

const STATES_CHANGED: &str = "Cells in states that this rule lacks were changed";

impl PendingEdit {
    /// Cells that are held take nothing with them from where they hover.
    pub fn delete(&mut self) -> CommandResult {
        let Some(held) = self.held.take() else {
            let selection = self.selection.as_ref().ok_or(NO_SELECTION)?;
            return self.replace(&Pattern::filled(selection), &Pattern::default());
        };
        if let Some(rest) = held.rest {
            self.edit(self.world.with_pattern(rest));
        }
        Ok(())
    }

    pub fn delete_outside(&mut self) -> CommandResult {
        let selection = self.selection.as_ref().ok_or(NO_SELECTION)?;
        self.edit(self.world.with_pattern(self.world.pattern.cropped(selection)));
        Ok(())
    }

    /// As [`cells_for`], with a note if a cell changes.
    pub fn cells_for(&mut self, rule: &Rule, cells: &Pattern, made_for: &Rule) -> Pattern {
        let changed = cells_for(rule, cells, made_for);
        if cells.has_higher_states() && changed != *cells {
            self.notes.push(STATES_CHANGED.into());
        }
        changed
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
        let max_bytes = MAX_SOUP_BYTES.min(self.options.max_memory);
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

    /// A new grid has the cells in its middle, and what is held or selected goes along with them.
    pub fn set_world(&mut self, rule: Rule, topology: Topology) -> CommandResult {
        let topology = rule.grid_for(topology).map_err(|error| error.to_string())?;
        if topology == self.world.topology && rule == self.world.rule {
            return Ok(());
        }
        let placed = self.world.placed_on(topology, None).map_err(|error| error.to_string())?;
        let moved = placed.pattern.bounds().zip(self.world.pattern.bounds());
        let shift = moved.map(|(now, before)| &now.corner - &before.corner).unwrap_or_default();
        if let Some(selection) = &mut self.selection {
            selection.corner = &selection.corner + &shift;
        }
        if let Some(held) = &mut self.held {
            if topology != self.world.topology {
                held.let_go(&self.aim, &rule);
            }
            held.piece = held.piece.moved(&shift);
            held.rest =
                held.rest.take().map(|it| cells_for(&rule, &it, &placed.rule).translated(&shift));
        }
        let pattern = self.cells_for(&rule, &placed.pattern, &placed.rule);
        self.edit(World { pattern, rule, ..placed });
        Ok(())
    }
}

fn middle_of(view: &Bounds) -> Bounds {
    let side = |cells: &BigUint| (cells * 4u8 / 5u8).clamp(1u8.into(), MAX_VIEW_SOUP_SIDE.into());
    let (width, height) = (side(&view.width), side(&view.height));
    Bounds::new(&view.centre() - &Position::new(&width >> 1, &height >> 1), width, height)
}
