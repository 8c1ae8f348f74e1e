//! Still lifes, oscillators and spaceships that fit a box.

mod statement;
mod sweep;

use std::num::NonZeroU32;
use std::ops::ControlFlow;

use life_domain::{
    Bounds, Coordinates, Edges, Observer, Orientation, Pattern, Position, Rule, Size, World,
};
use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::limits::{Allowance, Limits, SearchError, searchable};
use crate::race::{Finish, Method, Race, Wish};
use crate::symmetry::{Symmetry, transposes};
use statement::Statement;
use sweep::Sweep;

/// What remembering a find takes, and for each cell of its box.
const BYTES_PER_FIND: u64 = 160;
const BYTES_PER_PLACE: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodicSearch {
    pub rule: Rule,
    /// The box, from the origin. It holds every generation before the last of a period.
    pub size: Size,
    /// The least period.
    pub period: NonZeroU32,
    /// How far it moves in a period.
    pub movement: Coordinates,
    pub symmetry: Symmetry,
    /// Cells of the box that are alive in generation 0.
    pub with: Pattern,
    /// In generation 0.
    pub max_population: Option<usize>,
}

/// How a search for periodic patterns ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The caller wanted no more.
    Enough,
    /// It is proved that there are no more.
    Complete,
    /// The time ran out, or the search was called off.
    Unfinished,
}

impl PeriodicSearch {
    /// Gives `take` each pattern once, whatever its place, orientation or phase.
    ///
    /// # Errors
    /// When the rule cannot be searched, the parts of the request do not fit together, or the
    /// search is too large.
    pub fn run(
        &self,
        limits: Limits,
        observer: &dyn Observer,
        mut take: impl FnMut(World) -> ControlFlow<()>,
    ) -> Result<Ending, SearchError> {
        let (rule, period) = (searchable(&self.rule)?, self.period.get());
        self.check()?;
        // Nothing moves faster than a cell a generation.
        if self.movement.x.unsigned_abs().max(self.movement.y.unsigned_abs()) > period.into() {
            return Ok(Ending::Complete);
        }
        let around = self.bounds().grown(&1u8.into());
        let size = around.size().ok_or(SearchError::TooLarge)?;
        let board = Board { corner: around.corner, size, edges: Edges::Dead };
        let alike = rule.orientations();
        // The rest of the memory is for telling the finds apart.
        let limits = Limits { max_memory: limits.max_memory / 2, ..limits };
        let race = Race {
            rule,
            allowance: Allowance::start(limits, observer),
            least_solvers: 2,
            method: &method,
            problem: &|number| Statement::problem(self, &alike, Sweep::numbered(self, number)),
            transitions: size.area().saturating_mul(period.into()),
            counted_cells: self.max_population.map_or(0, |_| self.size.area()),
            max_population: self.max_population.unwrap_or(usize::MAX),
        };
        let (mut seen, mut room) = (FxHashSet::default(), limits.max_memory);
        let finish = race.run(|cells| {
            // Whichever solver found it, one may keep a clause that rules it out.
            let bytes = BYTES_PER_FIND + BYTES_PER_PLACE * self.size.area();
            room = room.checked_sub(bytes).ok_or(SearchError::TooManyFinds)?;
            let find: Pattern = cells.into_iter().collect();
            let phases = self.checked_phases(&find, &board)?;
            let is_last = seen.insert(least_form(&phases, &alike))
                && take(World { rule: self.rule.clone(), ..World::of(find) }).is_break();
            Ok(if is_last { Wish::Stop } else { Wish::Another })
        })?;
        Ok(match finish {
            Finish::Satisfied => Ending::Enough,
            Finish::Exhausted => Ending::Complete,
            Finish::Unfinished => Ending::Unfinished,
        })
    }

    fn bounds(&self) -> Bounds {
        self.size.at(Position::default())
    }

    fn check(&self) -> Result<(), SearchError> {
        if self.symmetry.orientations().any(transposes)
            && (self.size.width() - self.size.height()) % 2 != 0
        {
            return Err(SearchError::LopsidedBox);
        }
        let fits = self.with.bounds().is_none_or(|cells| self.bounds().contains(&cells));
        if fits { Ok(()) } else { Err(SearchError::DoesNotFit) }
    }

    fn checked_phases(&self, find: &Pattern, board: &Board) -> Result<Vec<Pattern>, SearchError> {
        let mut generations = board.generations(find, &self.rule)?;
        let phases: Vec<_> = generations.by_ref().take(self.period.get() as usize).collect();
        let moved = find.translated(&Position::new(self.movement.x, self.movement.y));
        let fits = |phase: &Pattern| phase.bounds().is_some_and(|it| self.bounds().contains(&it));
        let is_right = generations.next() == Some(moved)
            && phases.iter().all(fits)
            && phases[1..].iter().all(|phase| find.shift_to(phase).is_none());
        if is_right { Ok(phases) } else { Err(SearchError::FalseFind) }
    }
}

fn method(number: u16) -> Method {
    match number % 4 {
        0 => Method::DepthFirst { first_guess: number % 8 == 4 },
        2 => Method::DepthFirst { first_guess: number % 8 == 2 },
        remainder => Method::Sat { with_sums: remainder == 1 },
    }
}

/// The same text for all of a pattern's places, orientations and phases.
fn least_form(phases: &[Pattern], orientations: &[Orientation]) -> Box<[u8]> {
    let form = |phase: &Pattern, orientation: Orientation| {
        let cells = phase.cells(&Position::default()).into_iter().flatten();
        let mut cells: Vec<_> =
            cells.map(|at| orientation.apply(at)).map(|at| (at.y, at.x)).collect();
        cells.sort_unstable();
        let first = cells.first().copied().unwrap_or_default();
        cells.into_iter().map(|(y, x)| (y - first.0, x - first.1)).collect::<Vec<_>>()
    };
    let forms = phases.iter().flat_map(|phase| orientations.iter().map(|&it| form(phase, it)));
    let least = forms.min().unwrap_or_default();
    // Steps from one cell to the next are short, and so take few digits.
    let steps = least.iter().zip(least.iter().skip(1)).map(|(from, to)| match to.0 - from.0 {
        0 => format!("{} ", to.1 - from.1),
        down => format!("{down},{} ", to.1),
    });
    steps.collect::<String>().into_bytes().into()
}
