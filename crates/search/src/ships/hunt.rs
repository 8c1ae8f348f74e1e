//! A search for ships that is under way. Its owner moves it on a moment at a time.

use std::sync::Arc;
use std::time::Duration;

use life_domain::{Coordinates, Observer, Pattern, Position, World};
use rustc_hash::FxHashSet;
use web_time::Instant;

use super::crew::Crew;
use super::front::Front;
use super::frontier::Frontier;
use super::lane::Lane;
use super::saved::{self, Cells, Snapshot, UnusableState};
use super::{ShipSearch, ShipSymmetry, Stage};
use crate::cycle::{checked_phases, least_form};
use crate::limits::{Limits, SearchError, searchable};

/// The parts of the memory for the lookaheads, the frontier and the finds, in sixteenths. The rest
/// is for the states seen, and for saving.
const MEMORY_PARTS: [usize; 3] = [5, 7, 1];

/// What remembering a find takes, and for each of its cells.
const BYTES_PER_FIND: usize = 160;
const BYTES_PER_CELL: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A ship that is new, whatever its place, orientation or phase.
    Found(Box<World>),
    Working,
    /// It is proved that there are no more.
    Complete,
    /// The time ran out, or the search was called off.
    Unfinished,
}

/// How far a search has come. Lengths are in rows of a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub width: usize,
    pub symmetry: ShipSymmetry,
    pub depth: usize,
    pub queue: usize,
    pub longest: usize,
}

pub struct Hunt {
    search: ShipSearch,
    limits: Limits,
    started: Instant,
    stages: Vec<Stage>,
    front: Front,
    /// The stage, and the front's place in it.
    position: (usize, usize),
    current: Option<Current>,
    /// Of the lanes that are over.
    longest: Cells,
    finds: Vec<Cells>,
    forms: FxHashSet<Box<[u8]>>,
    bytes_of_finds: usize,
}

struct Current {
    lane: Arc<Lane>,
    frontier: Frontier,
    crew: Crew,
}

impl Hunt {
    /// # Errors
    /// When the rule cannot be searched, or the parts of the request do not fit together.
    pub fn new(search: ShipSearch, limits: Limits) -> Result<Self, SearchError> {
        let mut stages = search.stages()?;
        let front = Front::new(&search.front, &search.rule, search.speed.period)?;
        if search.obstacle().is_some() {
            stages.clear();
        } else if stages.iter().all(|stage| front.placings(stage.strip).next().is_none()) {
            return Err(SearchError::FrontDoesNotFit);
        }
        let (position, current, longest, finds, forms, bytes_of_finds) = Default::default();
        let started = Instant::now();
        Ok(Self {
            search,
            limits,
            started,
            stages,
            front,
            position,
            current,
            longest,
            finds,
            forms,
            bytes_of_finds,
        })
    }

    /// Works for some hundredths of a second at most.
    ///
    /// # Errors
    /// When the memory is too little for the search, or for its finds.
    pub fn advance(&mut self, observer: &dyn Observer) -> Result<Step, SearchError> {
        if let Some(Current { lane, frontier, .. }) = &mut self.current
            && let Some(rows) = frontier.knowledge.ships.front()
        {
            let cells = cells_of(lane, rows);
            let step = self.remember(cells)?;
            self.current.iter_mut().for_each(|it| _ = it.frontier.knowledge.ships.pop_front());
            return Ok(step);
        }
        if self.position.0 >= self.stages.len() {
            return Ok(Step::Complete);
        }
        let is_late = self.limits.timeout.is_some_and(|it| self.elapsed() >= it);
        if is_late || observer.is_cancelled() {
            return Ok(Step::Unfinished);
        }
        match &mut self.current {
            Some(current) => {
                if current.frontier.has_more() {
                    current.crew.work(&mut current.frontier);
                } else {
                    (self.longest, self.current) = (self.longest_cells(), None);
                    self.position.1 += 1;
                }
            }
            None => match self.lane()? {
                Some(lane) => {
                    let split = self.search.share.split(&lane);
                    self.enter(&lane, Frontier::new(lane.clone(), split, self.memory()[1]))?;
                }
                None => self.position = (self.position.0 + 1, 0),
            },
        }
        Ok(Step::Working)
    }

    #[must_use]
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn memory(&self) -> [usize; 3] {
        let whole = usize::try_from(self.limits.max_memory).unwrap_or(usize::MAX);
        MEMORY_PARTS.map(|part| whole / 16 * part)
    }

    fn lane(&self) -> Result<Option<Arc<Lane>>, SearchError> {
        let (rule, stage) = (searchable(&self.search.rule)?, self.stages.get(self.position.0));
        Ok(stage.and_then(|&Stage { strip, .. }| {
            let given = self.front.placings(strip).nth(self.position.1)?;
            Some(Arc::new(Lane::new(strip, rule, given)))
        }))
    }

    fn enter(&mut self, lane: &Arc<Lane>, frontier: Frontier) -> Result<(), SearchError> {
        let crew = Crew::new(lane.clone(), self.limits.threads.get(), self.memory()[0]);
        let crew = crew.ok_or(SearchError::TooLarge)?;
        self.current = Some(Current { lane: lane.clone(), frontier, crew });
        Ok(())
    }

    fn remember(&mut self, cells: Cells) -> Result<Step, SearchError> {
        let (ShipSearch { rule, speed, .. }, ship) = (&self.search, self.world(&cells));
        let phases = checked_phases(&ship.pattern, rule, speed.period, speed.movement())?;
        let form = least_form(&phases, &searchable(rule)?.orientations());
        if self.forms.contains(&form) {
            return Ok(Step::Working);
        }
        self.bytes_of_finds += BYTES_PER_FIND + BYTES_PER_CELL * cells.len();
        if self.bytes_of_finds > self.memory()[2] {
            return Err(SearchError::TooManyFinds);
        }
        self.forms.insert(form);
        self.finds.push(cells);
        Ok(Step::Found(Box::new(ship)))
    }

    fn world(&self, cells: &Cells) -> World {
        let pattern: Pattern = cells.iter().map(|&(x, y)| Coordinates::new(x, y)).collect();
        World { rule: self.search.rule.clone(), ..World::of(pattern.at_origin()) }
    }

    /// The ships found so far, those of a resumed search included.
    #[must_use]
    pub fn finds(&self) -> impl ExactSizeIterator<Item = World> {
        self.finds.iter().map(|cells| self.world(cells))
    }

    /// The longest front of a ship that has been met.
    #[must_use]
    pub fn partial(&self) -> World {
        self.world(&self.longest_cells())
    }

    fn longest_cells(&self) -> Cells {
        let current =
            self.current.iter().map(|it| cells_of(&it.lane, &it.frontier.knowledge.longest));
        current.chain([self.longest.clone()]).max_by_key(height).unwrap_or_default()
    }

    /// Nothing, between one lane and the next.
    #[must_use]
    pub fn status(&self) -> Option<Status> {
        let Current { lane, frontier, .. } = self.current.as_ref()?;
        let Stage { width, symmetry, .. } = *self.stages.get(self.position.0)?;
        let (depth, queue) = (frontier.depth / lane.strip.period(), frontier.waiting());
        Some(Status { width, symmetry, depth, queue, longest: height(&self.longest_cells()) })
    }

    /// All that is needed to go on later.
    #[must_use]
    pub fn saved(&self) -> Vec<u8> {
        let frontier = self.current.as_ref().map(|it| &it.frontier);
        saved::write(&self.identity(), self.position, &self.longest, &self.finds, frontier)
    }

    /// What to add to the end of a saved search, so that it knows of the last find too.
    #[must_use]
    pub fn saved_find(&self) -> Vec<u8> {
        self.finds.last().map(saved::write_find).unwrap_or_default()
    }

    /// Goes on from a saved search, in place of the start.
    ///
    /// # Errors
    /// When the bytes are not those of this search.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), UnusableState> {
        let Snapshot { position, longest, finds, lane } = saved::read(bytes, &self.identity())?;
        (self.position, self.longest) = (position, longest);
        for cells in finds {
            self.remember(cells)?;
        }
        if let Some(saved) = lane {
            let lane = self.lane()?.ok_or(UnusableState::Damaged)?;
            self.enter(&lane, saved.frontier(lane.clone(), self.memory()[1])?)?;
        }
        Ok(())
    }

    /// The search in words, which a saved one must match.
    fn identity(&self) -> String {
        let ShipSearch { rule, speed, width, symmetry, front, share } = &self.search;
        let symmetry = symmetry.or(width.map(|_| ShipSymmetry::None));
        let cells = front.at_origin().cells(&Position::default()).into_iter().flatten().collect();
        let parts = [
            Some(format!("{speed} in {rule}")),
            width.map(|width| format!("width {width}")),
            symmetry.map(|symmetry| format!("symmetry {}", symmetry.name())),
            (!front.is_empty()).then(|| format!("front {:08x}", saved::digest(cells))),
            (!share.is_whole()).then(|| format!("share {share}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

fn cells_of(lane: &Lane, rows: &[u64]) -> Cells {
    let mut cells: Cells = lane.strip.cells(rows).into_iter().map(|at| (at.x, at.y)).collect();
    cells.dedup();
    cells
}

/// The cells are in the order of their rows.
fn height(cells: &Cells) -> usize {
    let span = cells.first().zip(cells.last()).map_or(0, |(first, last)| last.1 - first.1 + 1);
    usize::try_from(span).unwrap_or(0)
}
