//! Catagolue's names for soups that never settle.

use std::hash::BuildHasher;
use std::sync::Arc;

use life_domain::{Orientation, Phase, Rule};
use md5::{Digest, Md5};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::growth::{PopulationLog, differences, is_linear, linear_lag};
use life_objects::{Cells, Sandbox, Separator};

/// How far a soup has come.
#[derive(Default)]
pub(super) struct SoupHistory {
    pub age: usize,
    pub gliders: usize,
    /// The population at each look.
    pub populations: Vec<usize>,
}

impl SoupHistory {
    /// Whether the population has been half as high again in the later half of its life.
    pub fn is_growing(&self) -> bool {
        let (earlier, later) = self.populations.split_at(self.populations.len() / 2);
        earlier.iter().max().zip(later.iter().max()).is_some_and(|(then, now)| 2 * now > 3 * then)
    }
}

/// The longest period of linear growth that has a name.
const MAX_LAG: u64 = 4799;

/// Long enough for a puffer to be one cluster with its newest debris.
const SPAN: usize = 512;

/// Clusters that are neither periodic nor linear after this many are not worth running.
const MAX_RESTLESS: usize = 32;

/// Verdicts on clusters are forgotten when they hold this many cells, so memory stays level.
const MEMORY_CELLS: usize = 1 << 16;

/// Names the clusters that grow linearly. A replicator leaves many alike, so it remembers them.
pub struct GrowthNamer {
    /// Those that leave the rule as it is, and so a cluster's populations too.
    orientations: Vec<Orientation>,
    known: FxHashMap<Cells, Option<Arc<str>>>,
    known_cells: usize,
    first_phase: Phase,
}

impl GrowthNamer {
    pub fn new(rule: &Rule) -> Self {
        Self {
            orientations: rule.orientations(),
            known: FxHashMap::default(),
            known_cells: 0,
            first_phase: rule.first_phase(),
        }
    }

    fn name(&mut self, cluster: &Cells, spare: &mut dyn Sandbox) -> Option<Arc<str>> {
        if self.known_cells > MEMORY_CELLS {
            (self.known, self.known_cells) = Default::default();
        }
        let turned = self.orientations.iter().map(|&to| cluster.oriented(to));
        let cluster = turned.min_by_key(|cells| FxBuildHasher.hash_one(cells))?;
        let name = self.known.entry(cluster).or_insert_with_key(|cluster| {
            self.known_cells += cluster.len();
            linear_code(cluster, self.first_phase, spare).map(Arc::from)
        });
        name.clone()
    }
}

/// The entries for a soup with something in it that grows linearly. On the last try, the entries
/// for any soup at all. `spare` is a copy of the soup.
pub fn codes(
    spare: &mut dyn Sandbox,
    (separator, namer): (&mut Separator, &mut GrowthNamer),
    history: &SoupHistory,
    is_last: bool,
) -> Option<Vec<Arc<str>>> {
    let (phase, mut codes, mut restless) = (spare.phase(), Vec::new(), Vec::new());
    for cluster in separator.clusters(spare, SPAN) {
        match separator.object(cluster.clone(), phase, SPAN) {
            Some(object) => codes.extend(separator.codes(&object)),
            None if !is_last && restless.len() == MAX_RESTLESS => return None,
            None => restless.push(cluster),
        }
    }
    // Until the last try, all must grow: something that is still burning may yet stop the rest.
    if !is_last && restless.is_empty() {
        return None;
    }
    let tries = restless.iter().take(MAX_RESTLESS).map(|cluster| namer.name(cluster, spare));
    let growing: Vec<_> =
        if is_last { tries.flatten().collect() } else { tries.collect::<Option<_>>()? };
    if growing.is_empty() {
        codes.push(growth_class(&history.populations).into());
    }
    codes.extend(growing);
    Some(codes)
}

/// A name such as `yl144_1_16_afb5…`, if the cluster grows linearly when it is alone.
fn linear_code(cluster: &Cells, phase: Phase, universe: &mut dyn Sandbox) -> Option<String> {
    universe.load(cluster, phase);
    for _ in 0..64 {
        universe.advance(64);
        if universe.is_at_rest() || universe.population() > 1 << 15 {
            return None;
        }
    }
    let mut generations = universe.populations_and_work().peekable();
    let (lag, series) = [MAX_LAG / 8, MAX_LAG].into_iter().find_map(|most| {
        let mut series = PopulationLog::new(3 * most, 1 << 26);
        series.follow(&mut generations, is_hopeless);
        Some((linear_lag(&series.populations)?, series.populations))
    })?;
    let subperiod = least_period(&differences(&series, lag))?;
    let steps = differences(&series, subperiod);
    let moment =
        |power: u32| steps[..lag].iter().map(|&step| i128::from(step).pow(power)).sum::<i128>();
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    (moment(1) > 0).then(|| format!("yl{lag}_{subperiod}_{}_{hash:x}", moment(1)))
}

/// Whether two lags' worth of populations have just ruled out every lag that has a name.
fn is_hopeless(populations: &[i64]) -> bool {
    populations.len() as u64 == 2 * MAX_LAG + 16
        && !(1..).zip(1..=MAX_LAG).any(|(lag, _)| is_linear(populations, lag))
}

fn least_period(series: &[i64]) -> Option<usize> {
    (1..series.len()).find(|&lag| series[lag..] == series[..series.len() - lag])
}

/// A name from the slope of the cumulative population against time, on logarithmic axes.
#[expect(clippy::cast_precision_loss, reason = "a slope needs few digits")]
pub fn growth_class(populations: &[usize]) -> &'static str {
    let total = |looks: usize| populations[..looks].iter().sum::<usize>().max(1) as f64;
    let (early, late) = (populations.len().div_ceil(4), populations.len());
    match (total(late) / total(early)).ln() / (late as f64 / early as f64).ln() {
        ..1.1 => "PATHOLOGICAL",
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    }
}
