//! Splitting cells into periodic objects that never meet again.
//!
//! The cells are run for a span of generations, and all that were ever alive fall into clusters
//! too far apart to have touched. If each cluster is periodic alone, and the span covers its
//! period, then clusters of one velocity keep apart for ever. Those of different velocities must
//! be seen to be drawing apart.

mod survey;
mod untangle;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use life_domain::{Phase, Rule};
use life_engine::Cluster;
use life_formats::apgcode::Limits;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::clusters::{self, Reach};
use crate::sandbox::Traced;
use crate::track::PERIOD_WORK;
use crate::{Cells, Namer, Object, Part, Sandbox, Species, Track, drift, islands, sandbox};
pub use survey::Survey;

/// Remembered shapes are forgotten when they hold this many cells, so memory stays level.
const MEMORY_CELLS: usize = 1 << 18;

/// Finding clusters costs the square of a rule's reach for every cell.
const MAX_REACH: usize = 16;

/// Runs and remembers clusters under one rule.
pub struct Separator {
    /// Absent if the rule has no apgcodes.
    naming: Option<(Namer, Vec<Rule>)>,
    reach: Reach,
    universe: Box<dyn Sandbox>,
    /// For each phase of the rule.
    known: Vec<FxHashMap<Cells, Arc<Species>>>,
    /// Some of those again, by their rows of bits, which are quicker to come by.
    small: Vec<FxHashMap<Box<[u64]>, Arc<Species>>>,
    known_cells: usize,
    /// The codes of oscillators that do not split, by one of their phases. Each phase of a long
    /// period is a new cluster, and naming it goes through them all.
    whole: FxHashMap<Cells, Arc<str>>,
}

impl Separator {
    #[must_use]
    pub fn new(rule: &Rule) -> Self {
        Self {
            naming: Namer::new(rule, Limits::CATAGOLUE).map(|namer| (namer, rule.stored_phases())),
            reach: Reach::of(rule),
            universe: sandbox(rule),
            known: vec![FxHashMap::default(); rule.period()],
            small: vec![FxHashMap::default(); rule.period()],
            known_cells: 0,
            whole: FxHashMap::default(),
        }
    }

    /// Not if the rule reaches too far, or what a cluster does depends on its place.
    #[must_use]
    pub fn suits(rule: &Rule) -> bool {
        rule.reach() <= MAX_REACH && !rule.needs_a_grid() && rule.lattice().is_uniform()
    }

    /// A separator, if one suits the rule.
    #[must_use]
    pub fn for_rule(rule: &Rule) -> Option<Self> {
        Self::suits(rule).then(|| Self::new(rule))
    }

    /// The objects in a universe, if it is proved that nothing else will ever happen there. No
    /// period above `max_period` is looked for. The universe is left at some later generation.
    pub fn settled(
        &mut self,
        universe: &mut dyn Sandbox,
        mut span: usize,
        max_period: usize,
    ) -> Option<Vec<Object>> {
        let phase = universe.phase();
        loop {
            let objects = self.objects(universe.trace(span), phase, max_period)?;
            let needed = span_needed(&objects);
            if needed <= span {
                return drift::all_draw_apart(&objects, self.reach.cells).then_some(objects);
            }
            universe.load(&objects.iter().flat_map(|it| it.cells_after(0)).collect(), phase);
            if needed.saturating_mul(universe.work()) > 4 * PERIOD_WORK {
                return None;
            }
            span = needed;
        }
    }

    /// Every cluster as an object, if all of them recur.
    fn objects(
        &mut self,
        mut traced: Traced,
        phase: Phase,
        max_period: usize,
    ) -> Option<Vec<Object>> {
        let (mut objects, mut unknown) = (Vec::with_capacity(32), Vec::new());
        let look_up = |cluster: Cluster| match self.small[phase.index()].get(cluster.rows) {
            Some(it) => objects.push(Object { corner: cluster.corner, species: it.clone() }),
            None => unknown.push((Cells::of_cluster(&cluster), Some(Box::from(cluster.rows)))),
        };
        let are_small = match &mut traced {
            Traced::Bits(trace) => trace.clusters(self.reach.has_corners, look_up).is_some(),
            Traced::Lists { .. } => false,
        };
        if !are_small {
            objects.clear();
            unknown = clusters::of(traced, self.reach).into_iter().map(|it| (it, None)).collect();
        }
        // What is remembered must not change an answer.
        if objects.iter().any(|object| object.species.track.period() > max_period) {
            return None;
        }
        // Whatever is still changing is most likely the largest.
        unknown.sort_by_key(|(cluster, _)| std::cmp::Reverse(cluster.len()));
        for (cluster, rows) in unknown {
            let object = self.object(cluster, phase, max_period)?;
            self.small[phase.index()].extend(rows.map(|rows| (rows, object.species.clone())));
            objects.push(object);
        }
        Some(objects)
    }

    /// The clusters in a universe that do not touch for `span` generations, which the universe then is on.
    pub fn clusters(&self, universe: &mut dyn Sandbox, span: usize) -> Vec<Cells> {
        clusters::of(universe.trace(span), self.reach)
    }

    /// The cluster as an object, if it recurs alone.
    pub fn object(
        &mut self,
        mut cluster: Cells,
        phase: Phase,
        max_period: usize,
    ) -> Option<Object> {
        let corner = cluster.move_to_origin();
        if let Some(species) = self.known[phase.index()].get(&cluster) {
            // What is remembered must not change an answer.
            return (species.track.period() <= max_period)
                .then(|| Object { corner, species: species.clone() });
        }
        let track = self.track(&cluster, phase, max_period)?;
        if self.known_cells > MEMORY_CELLS {
            self.known.fill_with(FxHashMap::default);
            self.small.fill_with(FxHashMap::default);
            self.known_cells = 0;
            if self.whole.keys().map(|cells| 16 + cells.len()).sum::<usize>() > MEMORY_CELLS {
                self.whole.clear();
            }
        }
        self.known_cells += 16 + track.phases().iter().map(|phase| phase.len()).sum::<usize>();
        let species = Arc::new(Species { track, parts: OnceLock::new() });
        self.known[phase.index()].insert(cluster, species.clone());
        Some(Object { corner, species })
    }

    /// What an object splits into. It is empty if the rule has no apgcodes.
    pub fn parts<'a>(&mut self, object: &'a Object) -> &'a [Part] {
        object.species.parts.get_or_init(|| {
            let mut parts = Vec::new();
            self.add_parts(&object.species.track, &mut parts);
            parts
        })
    }

    /// The apgcodes of the parts.
    pub fn codes<'a>(&mut self, object: &'a Object) -> impl Iterator<Item = Arc<str>> + use<'a> {
        self.parts(object).iter().map(|part| part.code.clone())
    }

    /// How many parts have each apgcode, if the rule has apgcodes.
    pub fn tally(&mut self, objects: &[Object]) -> Option<BTreeMap<String, u64>> {
        let mut counts = BTreeMap::new();
        for code in objects.iter().flat_map(|object| self.codes(object)) {
            *counts.entry(code.to_string()).or_default() += 1;
        }
        self.naming.is_some().then_some(counts)
    }

    fn track(&mut self, cells: &Cells, phase: Phase, max_period: usize) -> Option<Track> {
        Track::find(&mut *self.universe, cells, phase, max_period.max(2))
    }

    fn add_parts(&mut self, track: &Track, parts: &mut Vec<Part>) {
        let Some((namer, rules)) = &self.naming else { return };
        let (cells, phase) = (&track.phases()[0], track.start());
        let part = |code| Part { code, motion: track.motion(), cells: cells.clone() };
        let key = (track.period() > 4 && !track.moves()).then(|| track.telling_phase());
        if let Some(code) = key.as_ref().and_then(|key| self.whole.get(key)) {
            return parts.push(part(code.clone()));
        }
        self.universe.load(cells, phase);
        let mut pieces = clusters::of(self.universe.trace(track.period()), self.reach);
        if pieces.len() == 1 {
            pieces = islands::split(track, rules, namer.view_of(track)).unwrap_or_default();
        }
        let tracks: Option<Vec<Track>> =
            pieces.iter().map(|piece| self.track(piece, phase, track.period())).collect();
        match tracks {
            Some(tracks) if tracks.len() > 1 => {
                for piece in &tracks {
                    self.add_parts(piece, parts);
                }
            }
            _ => {
                let code = self.naming.as_ref().map(|(namer, _)| Arc::from(namer.code_of(track)));
                self.whole.extend(key.zip(code.clone()));
                parts.extend(code.map(part));
            }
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

    fn decoded(code: &str) -> Pattern {
        life_formats::apgcode::decode(code).unwrap()
    }

    fn separated(pattern: &Pattern) -> Option<String> {
        separated_in("B3/S23", pattern)
    }

    fn separated_in(rule: &str, pattern: &Pattern) -> Option<String> {
        let rule = rule.parse::<life_domain::rule::RuleSpec>().unwrap().rule;
        let mut universe = sandbox(&rule);
        universe.load(
            &Cells::listed(pattern, &life_domain::Position::default()).unwrap(),
            rule.first_phase(),
        );
        let mut separator = Separator::new(&rule);
        let objects = separator.settled(&mut *universe, 2, 100)?;
        let mut codes: Vec<_> = objects.iter().flat_map(|object| separator.codes(object)).collect();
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

    /// The codes are those of apgsearch.
    #[test]
    fn other_families_split_and_are_named_in_layers() {
        for (rule, code, parts) in [
            ("/2/3", "xq1_03_3", "xq1_03_3"),
            ("235/3/4", "xs8_rr", "xs4_33 xs4_33"),
            ("235/3/4", "xp6_x772_27_22", "xp6_x772_27_22"),
            ("235/3/4", "xq34_x7768kc_27_22", "xq34_x7768kc_27_22"),
            ("r2b7t8s7t10", "xs18_777y0777", "xs9_777 xs9_777"),
            ("r2b7t8s7t10", "xp2_ff", "xp2_ff"),
        ] {
            let spec: life_domain::rule::RuleSpec = rule.parse().unwrap();
            let pattern = life_formats::apgcode::decode_in(code, &spec.rule).unwrap();
            assert_eq!(separated_in(rule, &pattern).as_deref(), Some(parts), "{rule}");
        }
        let wires = Pattern::drawn("3.3 3.3 3..");
        assert_eq!(separated_in("WireWorld", &wires).unwrap(), "xs2_3_3 xs3_7_7");
    }

    /// The first stays whole and the second splits in apgsearch.
    #[test]
    fn hexagons_split_alike_in_every_orientation() {
        let rule = "B2/S34H".parse::<life_domain::rule::RuleSpec>().unwrap().rule;
        for (code, parts) in [("xp2_4821", "xp2_4821"), ("xp2_hukugzx3x3", "xp2_1aeav88 xp2_3")] {
            for to in rule.orientations() {
                assert_eq!(separated_in("B2/S34H", &decoded(code).oriented(to)).unwrap(), parts);
            }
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
