//! Soups searched in the time of the yardstick.

use crate::Outcome;
use crate::bench::Bench;
use crate::contender::Contender;

const SOUPS: u32 = 20_000;

pub fn run(bench: &Bench) -> Outcome {
    if bench.wants("census") {
        let census = |threads| {
            Contender::life(
                &format!("census --root k_bench --soups {SOUPS} --threads {threads} -o"),
                "-".as_ref(),
            )
        };
        let [one, two] = bench.race(&[census(1), census(2)])?;
        let rate = f64::from(SOUPS) / one.seconds;
        println!(
            "census: {rate:.0} soups a second on one thread, {:.0} in the yardstick's time, two threads {:.2}x one",
            rate * bench.yardstick()?,
            one.seconds / two.seconds
        );
    }
    Ok(())
}
