//! Reading linear growth from a run of populations.

use life_engine::Dish;

/// The populations of the dish's next `count` generations, starting with this one. The list is
/// cut short once they add up to `max_work`.
pub fn populations(
    dish: &mut Dish,
    count: usize,
    max_work: usize,
    is_cancelled: impl Fn() -> bool,
) -> Vec<i64> {
    let mut work = 0;
    let series = (0..count).map_while(|_| {
        let population = dish.population();
        work += population;
        dish.advance(1);
        i64::try_from(population).ok().filter(|_| work <= max_work && !is_cancelled())
    });
    series.collect()
}

/// The least lag for which pop(t + lag) − pop(t) is constant, with that constant, if it is
/// positive and the series shows it over three lags or more.
pub fn linear(populations: &[i64]) -> Option<(usize, i64)> {
    let lag = least_period(&differences(populations, 1), populations.len() / 3)?;
    Some((lag, populations[lag] - populations[0])).filter(|&(_, growth)| growth > 0)
}

pub fn differences(series: &[i64], lag: usize) -> Vec<i64> {
    series.iter().zip(series.iter().skip(lag)).map(|(before, after)| after - before).collect()
}

pub fn least_period(series: &[i64], most: usize) -> Option<usize> {
    (1..=most).find(|&lag| series.iter().zip(&series[lag..]).all(|(before, after)| before == after))
}

#[cfg(test)]
mod tests {
    use super::linear;

    #[test]
    fn growth_is_linear_only_if_it_is_steady_and_positive() {
        let series =
            |population: fn(i64) -> i64| linear(&(0..100).map(population).collect::<Vec<_>>());
        assert_eq!(series(|t| t / 6 * 5 + t % 2), Some((6, 5)));
        assert_eq!(series(|t| t % 6), None);
        assert_eq!(series(|t| t * t), None);
        assert_eq!(series(|t| 500 - t), None);
        assert_eq!(series(|t| t / 40), None);
    }
}
