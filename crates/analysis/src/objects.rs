//! Splitting cells into periodic objects that never meet again.
//!
//! The cells are run for a span of generations, and all that were ever alive fall into clusters
//! too far apart to have touched. If each cluster is periodic alone, and the span covers its
//! period, then clusters of one velocity keep apart for ever. Those of different velocities must
//! be seen to be drawing apart.

mod clusters;
mod islands;
mod naming;
mod shape;
mod track;

use std::sync::{Arc, OnceLock};

use life_domain::{Coordinates, TwoStateRule};
use life_engine::SmallUniverse;
use life_formats::apgcode::Limits;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use clusters::Reach;
pub use naming::Namer;
pub use shape::Cells;
use track::Track;

/// Remembered shapes are forgotten when they hold this many cells, so memory stays level.
const MEMORY_CELLS: usize = 1 << 16;

/// Cells times generations that the search for one cluster's period may take.
const PERIOD_WORK: usize = 1 << 24;

/// A cluster that recurs when it is alone.
pub struct Species {
    pub track: Track,
    /// Naming is dear, and is wasted unless everything around has settled too.
    codes: OnceLock<Vec<Arc<str>>>,
}

/// A cluster at its place.
pub struct Object {
    /// The top-left corner of its cells as they stand.
    pub corner: Coordinates,
    pub species: Arc<Species>,
}

/// Runs and remembers clusters under one rule.
pub struct Separator {
    phases: [TwoStateRule; 2],
    strobes: bool,
    namer: Namer,
    reach: Reach,
    universe: SmallUniverse,
    known: [FxHashMap<Cells, Arc<Species>>; 2],
    known_cells: usize,
}

impl Separator {
    pub fn new(rule: &TwoStateRule) -> Self {
        let phases = rule.stored_phases();
        Self {
            reach: Reach::of(&phases),
            phases,
            strobes: rule.strobes(),
            namer: Namer::new(rule, Limits::CATAGOLUE),
            universe: SmallUniverse::new(rule),
            known: Default::default(),
            known_cells: 0,
        }
    }

    /// The objects in a universe, if it is proved that nothing else will ever happen there. No
    /// period above `max_period` is looked for. The universe is left at some later generation.
    pub fn settled(
        &mut self,
        universe: &mut SmallUniverse,
        mut span: usize,
        max_period: usize,
    ) -> Option<Vec<Object>> {
        let (cells, odd) = (Cells::of(universe), universe.is_odd());
        loop {
            let mut clusters = clusters::of(&cells, universe, span, self.reach);
            // Whatever is still changing is most likely the largest.
            clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
            let objects = clusters.into_iter().map(|cluster| self.object(cluster, odd, max_period));
            let objects: Vec<Object> = objects.collect::<Option<_>>()?;
            let needed = span_needed(&objects);
            if needed <= span {
                return track::all_draw_apart(&objects).then_some(objects);
            }
            if needed.saturating_mul(cells.len()) > 4 * PERIOD_WORK {
                return None;
            }
            span = needed;
            universe.load(&cells, odd);
        }
    }

    /// The clusters in a universe that do not touch for `span` generations, which the universe then is on.
    pub fn clusters(&self, universe: &mut SmallUniverse, span: usize) -> Vec<Cells> {
        clusters::of(&Cells::of(universe), universe, span, self.reach)
    }

    /// The cluster as an object, if it recurs alone.
    pub fn object(&mut self, mut cluster: Cells, odd: bool, max_period: usize) -> Option<Object> {
        let odd = odd && self.strobes;
        let corner = cluster.move_to_origin();
        if let Some(species) = self.known[usize::from(odd)].get(&cluster) {
            // What is remembered must not change an answer.
            return (species.track.period() <= max_period)
                .then(|| Object { corner, species: species.clone() });
        }
        let track = self.track(&cluster, odd, max_period)?;
        if self.known_cells > MEMORY_CELLS {
            (self.known, self.known_cells) = Default::default();
        }
        self.known_cells += 16 + track.phases().iter().map(|phase| phase.len()).sum::<usize>();
        let species = Arc::new(Species { track, codes: OnceLock::new() });
        self.known[usize::from(odd)].insert(cluster, species.clone());
        Some(Object { corner, species })
    }

    /// The apgcodes of what an object splits into.
    pub fn codes<'a>(&mut self, object: &'a Object) -> &'a [Arc<str>] {
        object.species.codes.get_or_init(|| {
            let mut codes = Vec::new();
            self.name_parts(&object.species.track, &mut codes);
            codes
        })
    }

    fn track(&mut self, cells: &Cells, odd: bool, max_period: usize) -> Option<Track> {
        let max_period = max_period.min(PERIOD_WORK / cells.len().max(1)).max(2);
        Track::find(&mut self.universe, cells, odd, self.strobes, max_period)
    }

    /// Adds the codes of the smallest parts that each evolve alone as they do together.
    fn name_parts(&mut self, track: &Track, codes: &mut Vec<Arc<str>>) {
        let (cells, odd) = (&track.phases()[0], track.starts_odd());
        self.universe.load(cells, odd);
        let mut parts = clusters::of(cells, &mut self.universe, track.period(), self.reach);
        if parts.len() == 1 {
            parts = islands::split(track, &self.phases).unwrap_or_default();
        }
        let tracks: Option<Vec<Track>> =
            parts.iter().map(|part| self.track(part, odd, track.period())).collect();
        match tracks {
            Some(tracks) if tracks.len() > 1 => {
                for part in &tracks {
                    self.name_parts(part, codes);
                }
            }
            _ => codes.push(self.namer.code_of(track).into()),
        }
    }
}

/// The span after which objects of one velocity have shown every way that they can lie.
fn span_needed(objects: &[Object]) -> usize {
    let tracks = || objects.iter().map(|object| &object.species.track);
    let mut ships: Vec<&Track> = tracks().filter(|track| track.moves()).collect();
    ships.sort_by_key(|track| (track.period(), track.shift().x, track.shift().y));
    ships.dedup_by_key(|track| (track.period(), track.shift()));
    let convoys = ships.iter().flat_map(|one| {
        ships
            .iter()
            .filter(|other| one.keeps_pace_with(other))
            .map(|other| one.period().lcm(&other.period()))
    });
    tracks().map(Track::period).chain(convoys).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use life_domain::Pattern;

    use super::*;
    use crate::testing::{cells_of, decoded};

    fn separated(pattern: &Pattern) -> Option<String> {
        let mut universe = SmallUniverse::new(&TwoStateRule::life());
        universe.load(&cells_of(pattern), false);
        let mut separator = Separator::new(&TwoStateRule::life());
        let objects = separator.settled(&mut universe, 2, 100)?;
        let mut codes: Vec<_> =
            objects.iter().flat_map(|object| separator.codes(object).to_vec()).collect();
        codes.sort();
        Some(codes.join(" "))
    }

    #[track_caller]
    fn check(code: &str, parts: &str) {
        assert_eq!(separated(&decoded(code)).as_deref(), Some(parts));
    }

    #[test]
    fn pseudo_objects_split() {
        check("xs8_rr", "xs4_33 xs4_33");
        check("xq4_6frcw6frc", "xq4_6frc xq4_6frc");
        check("xs32_bd0mk2sgz1785d0mq", "xs4_33 xs6_bd xs6_bd xs8_32qk xs8_32qk");
        let traffic_light =
            Pattern::drawn("..###.. ....... #.....# #.....# #.....# ....... ..###..");
        assert_eq!(separated(&traffic_light).unwrap(), "xp2_7 xp2_7 xp2_7 xp2_7");
    }

    #[test]
    fn islands_that_need_each_other_stay_whole() {
        for code in [
            "xs6_39c",
            "xs10_32qr",
            "xp2_318c",
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            "xp15_4r4z4r4",
        ] {
            check(code, code);
        }
    }

    #[test]
    fn a_glider_has_escaped_only_if_nothing_is_in_its_path() {
        let with_block = |x: i32, y: i32| {
            let block = Pattern::drawn("## ##").translated(&life_domain::Position::new(x, y));
            separated(&Pattern::drawn(".#. ..# ###").union(&block))
        };
        assert_eq!(with_block(5000, 5000), None);
        assert_eq!(with_block(5000, 5020).unwrap(), "xq4_153 xs4_33");
        assert_eq!(with_block(-20, -20).unwrap(), "xq4_153 xs4_33");
    }
}
