//! A pattern that becomes a given one.

use std::num::NonZeroU32;

use life_domain::{
    Axis, Bounds, Coordinates, Edges, Grid, Observer, Pattern, Position, Topology, World,
};

use crate::board::Board;
use crate::limits::{Allowance, Limits, SearchError, searchable};
use crate::problem::{ALIVE, DEAD, Problem, Variable};
use crate::race::{Finish, Method, Race, Wish};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PredecessorSearch {
    /// How many generations back.
    pub generations: NonZeroU32,
    /// How far beyond the pattern's bounds the find may reach, where the surface is endless.
    /// Without one, it is one cell more than the generations.
    pub margin: Option<u32>,
    /// Whether to go on until no find can have fewer cells.
    pub smallest: bool,
}

/// What is known of a pattern's past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a search has one")]
pub enum Ancestry {
    Found {
        predecessor: World,
        /// Whether it is proved that none within the margin has fewer cells.
        is_minimal: bool,
    },
    /// None lies within the margin.
    None,
    /// It has no parent, however large.
    GardenOfEden,
    /// The time ran out, or the search was called off.
    Unknown,
}

impl PredecessorSearch {
    #[must_use]
    pub fn margin(&self) -> u32 {
        self.margin.unwrap_or(self.generations.get().saturating_add(1))
    }

    /// # Errors
    /// When the rule cannot be searched, or the search is too large.
    pub fn run(
        &self,
        world: &World,
        limits: Limits,
        observer: &dyn Observer,
    ) -> Result<Ancestry, SearchError> {
        let (world, allowance) = (&world.seen_through_marks(), Allowance::start(limits, observer));
        let (margin, generations) = (self.margin(), self.generations.get());
        let exact = Question::new(world, generations, margin, Surroundings::Dead)?;
        exact.race(allowance, self.smallest, &|_| Problem::new())?.check_size()?;
        // With the surroundings left free, a proof is quicker, and holds for any margin.
        let is_orphan = |border| -> Result<bool, SearchError> {
            let free = Question::new(world, 1, border, Surroundings::Free)?;
            Ok(!world.pattern.is_empty() && free.is_impossible(allowance)?)
        };
        let is_finite = world.topology.size().is_some();
        if !is_finite && is_orphan(0)? {
            return Ok(Ancestry::GardenOfEden);
        }
        let is_whole_past = is_finite && generations == 1 && !world.pattern.is_empty();
        Ok(match exact.best_find(allowance, self.smallest)? {
            (Some(pattern), finish) => {
                let mut predecessor = world.with_pattern(pattern);
                predecessor.generation -= world.generation.clone().min(generations.into());
                Ancestry::Found { predecessor, is_minimal: finish == Finish::Exhausted }
            }
            (None, Finish::Exhausted) if is_whole_past || is_orphan(3) == Ok(true) => {
                Ancestry::GardenOfEden
            }
            (None, Finish::Exhausted) => Ancestry::None,
            (None, _) => Ancestry::Unknown,
        })
    }
}

/// What the cells beyond the margin must become.
#[derive(Clone, Copy, PartialEq)]
enum Surroundings {
    Dead,
    Free,
}

/// Whether some cells, within a margin around a pattern, become that pattern.
struct Question<'a> {
    world: &'a World,
    generations: u32,
    surroundings: Surroundings,
    /// It reaches one cell beyond the margin for each generation.
    board: Board,
}

impl<'a> Question<'a> {
    fn new(
        world: &'a World,
        generations: u32,
        margin: u32,
        surroundings: Surroundings,
    ) -> Result<Self, SearchError> {
        searchable(&world.rule)?;
        let live = world.pattern.bounds().unwrap_or(Bounds::new(Position::default(), 1u8, 1u8));
        let reach = u64::from(margin) + u64::from(generations);
        let extent = world.topology.extent(&live.grown(&reach.into()));
        let edges = match world.topology {
            Topology::Finite { edges, .. } => edges,
            Topology::Strip { wraps: true, .. } => Edges::Torus,
            _ => Edges::Dead,
        };
        let size = extent.size().ok_or(SearchError::TooLarge)?;
        Ok(Self {
            world,
            generations,
            surroundings,
            board: Board { corner: extent.corner, size, edges },
        })
    }

    fn race<'r>(
        &'r self,
        allowance: Allowance<'r>,
        counts_cells: bool,
        problem: &'r (dyn Fn(u16) -> Problem + Sync),
    ) -> Result<Race<'r>, SearchError> {
        let area = self.board.size.area();
        Ok(Race {
            rule: searchable(&self.world.rule)?,
            allowance,
            least_solvers: 1,
            method: &|number| Method::Sat { with_sums: number % 2 == 0 },
            problem,
            transitions: area.saturating_mul(self.generations.into()),
            counted_cells: if counts_cells { area } else { 0 },
            max_population: usize::MAX,
        })
    }

    fn is_impossible(&self, allowance: Allowance) -> Result<bool, SearchError> {
        let goal = self.board.grid(&self.world.pattern)?;
        let finish = self.race(allowance, false, &|_| self.problem(&goal))?.run(|_| Ok(Wish::Stop));
        Ok(finish? == Finish::Exhausted)
    }

    fn best_find(
        &self,
        allowance: Allowance,
        smallest: bool,
    ) -> Result<(Option<Pattern>, Finish), SearchError> {
        let (goal, mut best) = (self.board.grid(&self.world.pattern)?, None::<Pattern>);
        let finish = self.race(allowance, smallest, &|_| self.problem(&goal))?.run(|cells| {
            let find = self.board.pattern(&cells);
            let mut generations = self.board.generations(&find, &self.world.rule)?;
            if generations.nth(self.generations as usize).as_ref() != Some(&self.world.pattern) {
                return Err(SearchError::FalseFind);
            }
            if best.as_ref().is_none_or(|best| find.population() < best.population()) {
                best = Some(find);
            }
            Ok(if smallest { Wish::FewerCells } else { Wish::Stop })
        })?;
        Ok((best, finish))
    }

    /// How far a cell lies inside the board, from those of its sides where the surface goes on.
    fn depth(&self, at: Coordinates) -> i64 {
        let size = self.board.size;
        let sides = [(Axis::X, at.x, size.width()), (Axis::Y, at.y, size.height())];
        let endless = sides.into_iter().filter(|side| self.world.topology.length(side.0).is_none());
        endless.map(|(_, at, length)| at.min(length - 1 - at)).min().unwrap_or(i64::MAX)
    }

    fn problem(&self, goal: &Grid) -> Problem {
        let Board { size, edges, .. } = self.board;
        let is_free = self.surroundings == Surroundings::Free;
        let mut problem = Problem::new();
        let mut later: Vec<Variable> = size
            .coordinates()
            .map(|at| if goal.cell(at).is_alive() { ALIVE } else { DEAD })
            .collect();
        for generations_left in 1..=i64::from(self.generations) {
            let may_live = |at| is_free || self.depth(at) >= generations_left;
            let variable = |at| if may_live(at) { problem.new_variable() } else { DEAD };
            let cells: Vec<Variable> = size.coordinates().map(variable).collect();
            let seen_at = |at| {
                let index = edges.resolve(at, size).map(|at| at.y * size.width() + at.x);
                index.and_then(|index| usize::try_from(index).ok()).map_or(DEAD, |it| cells[it])
            };
            for (at, next) in size.coordinates().zip(later) {
                if !is_free || self.depth(at) >= 1 {
                    problem.require_transition(at, seen_at, next);
                }
            }
            later = cells;
        }
        problem.answer = size.coordinates().zip(later).filter(|&(_, cell)| cell != DEAD).collect();
        if self.world.pattern.is_empty() {
            let cells: Vec<_> = problem.answer.iter().map(|&(_, cell)| cell).collect();
            problem.require_one_alive(cells.into_iter());
        }
        problem
    }
}
