//! Catagolue's names for soups that never settle.

use std::sync::Arc;

use life_engine::SmallUniverse;
use md5::{Digest, Md5};

use crate::growth::{PopulationLog, differences, linear_lag};
use crate::objects::{Cells, Separator};

/// How far a soup has come.
#[derive(Default)]
pub(super) struct SoupHistory {
    pub age: usize,
    pub gliders: usize,
    /// The population at each look.
    pub populations: Vec<usize>,
}

/// The longest period of linear growth that has a name.
const MAX_LAG: u64 = 4799;

/// Long enough for a puffer to be one cluster with its newest debris.
const SPAN: usize = 512;

/// Clusters that are neither periodic nor linear after this many are not worth running.
const MAX_RESTLESS: usize = 32;

/// The entries for a soup with something in it that grows linearly. On the last try, the entries
/// for any soup at all.
pub fn codes(
    universe: &SmallUniverse,
    spare: &mut SmallUniverse,
    separator: &mut Separator,
    history: &SoupHistory,
    is_last: bool,
) -> Option<Vec<Arc<str>>> {
    spare.load(&Cells::of(universe), false);
    let (mut codes, mut restless) = (Vec::new(), Vec::new());
    for cluster in separator.clusters(spare, SPAN) {
        match separator.object(cluster.clone(), false, SPAN) {
            Some(object) => codes.extend(separator.codes(&object)),
            None => restless.push(cluster),
        }
    }
    let growing: Vec<String> = restless
        .iter()
        .take(MAX_RESTLESS)
        .filter_map(|cluster| linear_code(cluster, spare))
        .collect();
    // Something else may still be burning, and may yet stop the growth.
    if !is_last && (growing.is_empty() || growing.len() < restless.len()) {
        return None;
    }
    if growing.is_empty() {
        codes.push(growth_class(&history.populations).into());
    }
    codes.extend(growing.into_iter().map(Arc::from));
    Some(codes)
}

/// A name such as `yl144_1_16_afb5…`, if the cluster grows linearly when it is alone.
fn linear_code(cluster: &Cells, universe: &mut SmallUniverse) -> Option<String> {
    universe.load(cluster, false);
    for _ in 0..64 {
        universe.advance(64);
        if universe.is_at_rest() || universe.population() > 1 << 15 {
            return None;
        }
    }
    let (lag, series) = [MAX_LAG / 8, MAX_LAG].into_iter().find_map(|most| {
        let mut series = PopulationLog::new(3 * most, 1 << 26);
        series.follow(universe, || false);
        Some((linear_lag(&series.populations)?, series.populations))
    })?;
    let subperiod = least_period(&differences(&series, lag))?;
    let steps = differences(&series, subperiod);
    let moment =
        |power: u32| steps[..lag].iter().map(|&step| i128::from(step).pow(power)).sum::<i128>();
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    (moment(1) > 0).then(|| format!("yl{lag}_{subperiod}_{}_{hash:x}", moment(1)))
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
