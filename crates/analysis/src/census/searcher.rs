//! Running one soup after another to its end.

use std::num::NonZeroUsize;
use std::sync::Arc;

use life_domain::{Coordinates, Phase, Rule, World};
use life_engine::{Engine, Options, SmallUniverse};

use super::gliders::{self, GliderCatcher};
use super::settings::{Fill, Settings};
use super::unsettled::{self, GrowthNamer, SoupHistory};
use crate::identify::lifespan;
use life_objects::{Cells, Object, Sandbox, Separator, has_apgcodes, sandbox};

/// The generations between looks at a soup: a multiple of the common periods.
const LOOK: usize = 60;

/// The first look may wait this long, while the soup is small.
const HEAD_START: usize = 16 * LOOK;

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
    universe: Box<dyn Sandbox>,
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
            universe: sandbox(rule),
            separator: Separator::new(rule),
            growth_namer: GrowthNamer::new(rule),
            catcher: rule.as_two_state().and_then(GliderCatcher::for_rule),
            glider: gliders::CODE.into(),
        }
    }

    /// Whether objects can be told apart and named in a rule.
    #[must_use]
    pub fn suits(rule: &Rule) -> bool {
        Separator::suits(rule) && has_apgcodes(rule)
    }

    /// Tries a few fixed soups, so that every shard of a census gives the same verdict.
    ///
    /// # Errors
    /// When several of them never settle.
    pub fn check_rule(&mut self) -> Result<(), Explodes> {
        let probes = Settings { fill: Fill::default(), ..self.settings.clone() };
        let mut unsettled = (0..16).filter(|index| {
            let cells = soup(&probes, &format!("k_probe{index}"));
            !matches!(
                self.run(&cells, probes.rule.first_phase(), &mut SoupHistory::default()),
                End::Settled(_)
            )
        });
        unsettled.nth(3).map_or(Ok(()), |_| Err(Explodes))
    }

    pub fn search(&mut self, seed: &str) -> SoupResult {
        self.search_cells(&soup(&self.settings, seed), self.settings.rule.first_phase())
    }

    pub fn search_cells(&mut self, cells: &Cells, phase: Phase) -> SoupResult {
        let mut history = SoupHistory::default();
        let (mut codes, generations) = match self.run(cells, phase, &mut history) {
            End::Settled(objects) => {
                let mut codes = self.remarks((cells, phase), &history, &objects);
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
        self.lifespan_of((&soup(&self.settings, seed), self.settings.rule.first_phase()), age)
    }

    fn lifespan_of(&self, (cells, phase): (&Cells, Phase), age: u64) -> Option<u64> {
        let (rule, generation) = (self.settings.rule.clone(), phase.index().into());
        let world = World { rule, generation, ..World::of(cells.with_states().collect()) };
        let options =
            Options { engine: Engine::Tiles, threads: NonZeroUsize::MIN, max_memory: 96 << 20 };
        lifespan(&world, age, &options)
    }

    /// Whether a soup is soon seen to have settled at an age before the one at which that was `noticed`.
    /// It is far cheaper than the lifespan.
    pub fn has_settled_by(&mut self, seed: &str, age: u64, noticed: u64) -> bool {
        self.universe.load(&soup(&self.settings, seed), self.settings.rule.first_phase());
        self.universe.advance(usize::try_from(age).unwrap_or(usize::MAX));
        // A long period may be what kept it from being seen.
        self.examine(usize::try_from(noticed / 8).unwrap_or(0).max(2 * LOOK)).is_some()
    }

    fn run(&mut self, cells: &Cells, phase: Phase, history: &mut SoupHistory) -> End {
        history.age = self.start(cells, phase);
        let (mut checkpoint, mut next_try) = (FIRST_CHECKPOINT, 0);
        loop {
            let generations = LOOK - history.age % LOOK;
            self.universe.advance(generations);
            history.age += generations;
            if self.universe.is_at_rest() {
                let objects = self.separator.settled(
                    &mut *self.universe,
                    SmallUniverse::REST_PERIOD,
                    SmallUniverse::REST_PERIOD,
                );
                return objects.map_or(End::Exploded, End::Settled);
            }
            let (caught, population) = self.catch_gliders();
            history.gliders += caught;
            history.populations.push(population);
            if population > MAX_POPULATION.max(2 * cells.len()) {
                return End::Exploded;
            }
            let is_steady = matches!(history.populations[..], [.., first, second, third, fourth] if (first, second) == (third, fourth));
            let (is_checkpoint, is_last) =
                (history.age >= checkpoint, history.age >= MAX_GENERATIONS);
            let is_due = is_checkpoint && (is_last || !history.is_growing());
            if is_due || is_steady && caught == 0 && history.age >= next_try {
                next_try = history.age + history.age / 8;
                if let Some(objects) =
                    self.examine(if is_checkpoint { history.age / 8 } else { 2 * LOOK })
                {
                    return End::Settled(objects);
                }
            }
            if is_checkpoint {
                checkpoint *= 2;
                if (is_last || checkpoint > 4 * FIRST_CHECKPOINT)
                    && let Some(codes) = unsettled::codes(
                        &mut *self.universe.copy(),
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

    /// Loads a soup, and says how many generations it has had on the way.
    fn start(&mut self, cells: &Cells, phase: Phase) -> usize {
        if self.settings.rule.states() == 2
            && let Some(universe) = self.universe.as_bits()
        {
            return universe.load_and_advance(cells, phase, HEAD_START);
        }
        self.universe.load(cells, phase);
        0
    }

    /// How many have escaped, and the population without them.
    fn catch_gliders(&mut self) -> (usize, usize) {
        let (Some(catcher), Some(universe)) = (&mut self.catcher, self.universe.as_bits()) else {
            return (0, self.universe.population());
        };
        let mut outline = universe.outline();
        (catcher.catch(universe, &mut outline), outline.population)
    }

    fn examine(&mut self, max_period: usize) -> Option<Vec<Object>> {
        self.separator.settled(&mut *self.universe.copy(), (max_period / 8).min(1024), max_period)
    }

    fn remarks(
        &self,
        soup: (&Cells, Phase),
        history: &SoupHistory,
        objects: &[Object],
    ) -> Vec<Arc<str>> {
        let cells = objects.iter().map(|object| object.species.track.phases()[0].len());
        let population = 5 * history.gliders + cells.sum::<usize>();
        let lasting = |least: usize| {
            (history.age >= least)
                .then(|| self.lifespan_of(soup, history.age as u64))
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

/// A soup in the middle of a tile wakes fewer of its neighbours.
fn soup(settings: &Settings, seed: &str) -> Cells {
    Cells::new(settings.soup(seed).into_iter().map(|at| at + Coordinates::new(4, 4)).collect())
}
