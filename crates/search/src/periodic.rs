//! Still lifes, oscillators and spaceships that fit a box.

mod statement;
mod sweep;
mod template;

use std::num::NonZeroU32;
use std::ops::ControlFlow;

use life_domain::{Bounds, Coordinates, Observer, Pattern, Position, Rule, Size, World};
use rustc_hash::FxHashSet;

use crate::cycle::{checked_phases, least_form};
use crate::limits::{Allowance, Limits, SearchError, searchable};
use crate::race::{Finish, Method, Race, Wish};
use crate::symmetry::{Symmetry, transposes};
use statement::Statement;
use sweep::Sweep;
pub use template::{Template, TemplateError};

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
    pub template: Option<Template>,
    /// In generation 0.
    pub max_population: Option<usize>,
}

/// How a search for periodic patterns ended, and the nearest that it came to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    pub ending: Ending,
    pub partial: Option<World>,
}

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
    ) -> Result<Conclusion, SearchError> {
        let (rule, period) = (searchable(&self.rule)?, self.period.get());
        self.check()?;
        // Nothing moves faster than a cell a generation.
        if self.movement.x.unsigned_abs().max(self.movement.y.unsigned_abs()) > period.into() {
            return Ok(Conclusion { ending: Ending::Complete, partial: None });
        }
        let around = self.bounds().grown(&1u8.into());
        let size = around.size().ok_or(SearchError::TooLarge)?;
        let alike = rule.orientations();
        // The rest of the memory is for telling the finds apart.
        let limits = Limits { max_memory: limits.max_memory / 2, ..limits };
        let race = Race {
            rule,
            allowance: Allowance::start(limits, observer),
            least_solvers: 3,
            method: &method,
            problem: &|number| {
                Statement::problem(self, &alike, Sweep::new(self, number / 3 % 2 == 1))
            },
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
            let phases = self.checked_phases(&find)?;
            let is_last =
                seen.insert(least_form(&phases, &alike)) && take(self.world(find)).is_break();
            Ok(if is_last { Wish::Stop } else { Wish::Another })
        })?;
        let (ending, partial) = match finish {
            Finish::Satisfied => (Ending::Enough, None),
            Finish::Exhausted => (Ending::Complete, None),
            Finish::Unfinished(cells) => (Ending::Unfinished, Some(cells)),
        };
        let partial = partial.map(|cells| self.world(cells.into_iter().collect()));
        Ok(Conclusion { ending, partial })
    }

    /// For still lifes in Life, with no further demand.
    #[must_use]
    pub fn new(size: Size) -> Self {
        let (rule, movement, symmetry, with, template, max_population) = Default::default();
        Self {
            rule,
            size,
            period: NonZeroU32::MIN,
            movement,
            symmetry,
            with,
            template,
            max_population,
        }
    }

    fn world(&self, cells: Pattern) -> World {
        World { rule: self.rule.clone(), ..World::of(cells) }
    }

    /// The generation, place and value of each cell that is not free.
    fn given(&self) -> impl Iterator<Item = (i64, Coordinates, bool)> {
        let with = self.with.cells(&Position::default()).into_iter().flatten();
        with.map(|at| (0, at, true)).chain(self.template.iter().flat_map(Template::cells))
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
        self.template.iter().try_for_each(|it| it.check(self.size, self.period))?;
        let fits = self.with.bounds().is_none_or(|cells| self.bounds().contains(&cells));
        if fits { Ok(()) } else { Err(SearchError::DoesNotFit) }
    }

    fn checked_phases(&self, find: &Pattern) -> Result<Vec<Pattern>, SearchError> {
        let phases = checked_phases(find, &self.rule, self.period.get() as usize, self.movement)?;
        let fits = |phase: &Pattern| phase.bounds().is_some_and(|it| self.bounds().contains(&it));
        let live = (0..).zip(&phases).flat_map(|(generation, phase)| {
            phase.cells(&Position::default()).into_iter().flatten().map(move |at| (generation, at))
        });
        let live: FxHashSet<_> = live.collect();
        let agrees = |(generation, at, is_alive)| live.contains(&(generation, at)) == is_alive;
        if phases.iter().all(fits) && self.given().all(agrees) {
            Ok(phases)
        } else {
            Err(SearchError::FalseFind)
        }
    }
}

fn method(number: u16) -> Method {
    match number % 3 {
        2 => Method::Sat { with_sums: number.is_multiple_of(2) },
        remainder => Method::DepthFirst { first_guess: remainder == 0 },
    }
}
