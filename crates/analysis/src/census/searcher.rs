//! Running one soup after another to its end.

use std::num::NonZeroUsize;
use std::sync::Arc;

use life_domain::{Coordinates, Pattern, World};
use life_engine::{Engine, Options, SmallUniverse};

use super::gliders::{self, GliderCatcher};
use super::settings::{Fill, Settings};
use super::unsettled::{self, GrowthNamer, SoupHistory};
use crate::identify::lifespan;
use life_objects::{Object, Separator};

/// The generations between looks at a soup: a multiple of the common periods.
const LOOK: usize = 60;

/// A soup that has not settled by then, or is this large and twice as large as it began, is
/// taken never to.
const MAX_GENERATIONS: usize = 1 << 16;
const MAX_POPULATION: usize = 1 << 16;

/// From this age on, a soup is examined even if its population is not steady.
const FIRST_CHECKPOINT: usize = 1 << 12;

/// Soups that last this long, or die this late, or end this large, get an entry of their own.
const METHUSELAH: usize = 25_000;
const MESSLESS: usize = 500;
const MEGASIZED: usize = 3000;

/// What one soup left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SoupResult {
    /// An apgcode for each object, and Catagolue's entries for a remarkable soup.
    pub codes: Vec<Arc<str>>,
    /// The generations run until it was seen to have settled, which is somewhat more than its
    /// lifespan. None if it never did.
    pub generations: Option<u64>,
}

/// A rule whose soups do not settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("soups in this rule keep growing instead of settling, so there is nothing to count")]
pub struct Explodes;

/// Searches soups on one thread. A result depends on the seed alone, and memory stays level.
pub struct Searcher {
    settings: Settings,
    universe: SmallUniverse,
    /// For looking ahead without disturbing the soup.
    spare: SmallUniverse,
    separator: Separator,
    growth_namer: GrowthNamer,
    catcher: Option<GliderCatcher>,
    glider: Arc<str>,
}

enum End {
    Settled(Vec<Object>),
    Growing(Vec<Arc<str>>),
    Exploded,
}

impl Searcher {
    #[must_use]
    pub fn new(settings: &Settings) -> Self {
        let rule = &settings.rule;
        Self {
            settings: settings.clone(),
            universe: SmallUniverse::new(rule),
            spare: SmallUniverse::new(rule),
            separator: Separator::new(&rule.clone().into()),
            growth_namer: GrowthNamer::new(rule),
            catcher: GliderCatcher::for_rule(rule),
            glider: gliders::CODE.into(),
        }
    }

    /// Tries a few fixed soups, so that every shard of a census gives the same verdict.
    ///
    /// # Errors
    /// When several of them never settle.
    pub fn check_rule(&mut self) -> Result<(), Explodes> {
        let probes = Settings { fill: Fill::default(), ..self.settings.clone() };
        let mut unsettled = (0..16).filter(|index| {
            let cells = probes.soup(&format!("k_probe{index}"));
            !matches!(self.run(&cells, &mut SoupHistory::default()), End::Settled(_))
        });
        unsettled.nth(3).map_or(Ok(()), |_| Err(Explodes))
    }

    pub fn search(&mut self, seed: &str) -> SoupResult {
        let (cells, mut history) = (self.settings.soup(seed), SoupHistory::default());
        let (mut codes, generations) = match self.run(&cells, &mut history) {
            End::Settled(objects) => {
                let mut codes = self.remarks(seed, &history, &objects);
                codes.extend(objects.iter().flat_map(|object| self.separator.codes(object)));
                (codes, Some(history.age as u64))
            }
            End::Growing(codes) => (codes, None),
            End::Exploded => (vec![unsettled::growth_class(&history.populations).into()], None),
        };
        codes.extend(std::iter::repeat_n(self.glider.clone(), history.gliders));
        SoupResult { codes, generations }
    }

    /// The exact generation at which a soup settles or dies, given the age at which that was seen.
    #[must_use]
    pub fn lifespan(&self, seed: &str, age: u64) -> Option<u64> {
        let pattern: Pattern = self.settings.soup(seed).into_iter().collect();
        let world = World { rule: self.settings.rule.clone().into(), ..World::of(pattern) };
        let options =
            Options { engine: Engine::Tiles, threads: NonZeroUsize::MIN, max_memory: 96 << 20 };
        lifespan(&world, age, &options)
    }

    /// Whether a soup is soon seen to have settled at this age. It is far cheaper than the lifespan.
    pub fn has_settled_by(&mut self, seed: &str, age: u64) -> bool {
        self.universe.load(&self.settings.soup(seed), self.settings.rule.first_phase());
        self.universe.advance(usize::try_from(age).unwrap_or(usize::MAX));
        self.separator.settled(&mut self.universe, SmallUniverse::REST_PERIOD, 2 * LOOK).is_some()
    }

    fn run(&mut self, cells: &[Coordinates], history: &mut SoupHistory) -> End {
        // A soup in the middle of a tile wakes fewer of its neighbours.
        self.universe.load(
            &cells.iter().map(|&cell| cell + Coordinates::new(4, 4)).collect::<Vec<_>>(),
            self.settings.rule.first_phase(),
        );
        let (mut checkpoint, mut next_try) = (FIRST_CHECKPOINT, 0);
        loop {
            self.universe.advance(LOOK);
            history.age += LOOK;
            if self.universe.is_at_rest() {
                let objects = self.separator.settled(
                    &mut self.universe,
                    SmallUniverse::REST_PERIOD,
                    SmallUniverse::REST_PERIOD,
                );
                return objects.map_or(End::Exploded, End::Settled);
            }
            let mut outline = self.universe.outline();
            let catcher = self.catcher.as_mut();
            let caught = catcher.map_or(0, |it| it.catch(&mut self.universe, &mut outline));
            history.gliders += caught;
            let population = outline.population;
            history.populations.push(population);
            if population > MAX_POPULATION.max(2 * cells.len()) {
                return End::Exploded;
            }
            let is_steady = matches!(history.populations[..], [.., first, second, third, fourth] if (first, second) == (third, fourth));
            let is_checkpoint = history.age >= checkpoint;
            if is_checkpoint || is_steady && caught == 0 && history.age >= next_try {
                next_try = history.age + history.age / 8;
                if let Some(objects) =
                    self.examine(if is_checkpoint { history.age / 8 } else { 2 * LOOK })
                {
                    return End::Settled(objects);
                }
            }
            if is_checkpoint {
                checkpoint *= 2;
                let is_last = history.age >= MAX_GENERATIONS;
                if (is_last || checkpoint > 4 * FIRST_CHECKPOINT)
                    && let Some(codes) = unsettled::codes(
                        &self.universe,
                        &mut self.spare,
                        (&mut self.separator, &mut self.growth_namer),
                        history,
                        is_last,
                    )
                {
                    return End::Growing(codes);
                }
            }
        }
    }

    fn examine(&mut self, max_period: usize) -> Option<Vec<Object>> {
        self.spare.copy_from(&self.universe);
        self.separator.settled(&mut self.spare, (max_period / 8).min(1024), max_period)
    }

    fn remarks(&self, seed: &str, history: &SoupHistory, objects: &[Object]) -> Vec<Arc<str>> {
        let cells = objects.iter().map(|object| object.species.track.phases()[0].len());
        let population = 5 * history.gliders + cells.sum::<usize>();
        let lasting = |least: usize| {
            (history.age >= least)
                .then(|| self.lifespan(seed, history.age as u64))
                .flatten()
                .filter(|&age| age >= least as u64)
        };
        let remarks = [
            lasting(METHUSELAH).map(|lifespan| format!("methuselah_{}k", lifespan / 1000)),
            (population == 0)
                .then(|| lasting(MESSLESS))
                .flatten()
                .map(|lifespan| format!("messless_{}h", lifespan / 100)),
            (population >= MEGASIZED).then(|| format!("megasized_{}h", population / 100)),
        ];
        remarks.into_iter().flatten().map(Arc::from).collect()
    }
}
