//! Soups searched in the time of the yardstick, and against apgsearch.

use crate::Outcome;
use crate::bench::Bench;
use crate::contender::Contender;

const SOUPS: u32 = 20_000;

pub fn run(bench: &Bench) -> Outcome {
    let census = |threads| {
        Contender::life(
            &format!("census --root k_bench --soups {SOUPS} --threads {threads} -o"),
            "-".as_ref(),
        )
    };
    if bench.wants("census") {
        let [one, two] = bench.race(&[census(1), census(2)])?;
        let rate = f64::from(SOUPS) / one.seconds;
        println!(
            "census: {rate:.0} soups a second on one thread, {:.0} in the yardstick's time, two threads {:.2}x one",
            rate * bench.yardstick()?,
            one.seconds / two.seconds
        );
    }
    if let Ok(program) = std::env::var("APGSEARCH")
        && bench.wants("apgsearch")
    {
        // In its test mode it searches one haul, and neither verifies nor sends any.
        let apgsearch =
            Contender::plain(&program, &format!("-n {SOUPS} -s k_bench -t 1 -v 0 -p 1"));
        let [life, apgsearch] = bench.race(&[census(1), apgsearch])?;
        let (rate, ratio) = (f64::from(SOUPS) / life.seconds, apgsearch.seconds / life.seconds);
        println!("apgsearch: {rate:.0} soups a second on one thread, {ratio:.2}x apgsearch");
    }
    Ok(())
}
