//! Soups searched in the time of the yardstick, and against apgsearch.

use std::process::Command;

use crate::Outcome;
use crate::bench::Bench;
use crate::contender::{Contender, LIFE};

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
    let programs = std::env::var("APGSEARCH").ok().filter(|_| bench.wants("apgsearch"));
    programs.iter().flat_map(|list| list.split(':')).try_for_each(|it| against_apgsearch(bench, it))
}

fn against_apgsearch(bench: &Bench, program: &str) -> Outcome {
    // In its test mode it searches one haul, and neither verifies nor sends any.
    let arguments = |soups: u32| format!("-n {soups} -s k_bench -t 1 -v 0 -p 1");
    let output = Command::new(program).args(arguments(1).split(' ')).output()?.stdout;
    // It is built for one rule and symmetry, which its lines of progress begin with.
    let output = String::from_utf8_lossy(&output);
    let built_for = output.lines().find_map(|line| line.split_once(": 1 soups completed"));
    let (rule, symmetry) = (built_for.and_then(|(settings, _)| settings.split_once('/')))
        .ok_or_else(|| format!("{program} does not name its rule as apgsearch does"))?;
    let flags = format!("--rule {rule} --symmetry {symmetry} --threads 1");
    let life = Contender::plain(LIFE, &format!("census --root k_bench --soups {SOUPS} {flags}"));
    let [life, apgsearch] = bench.race(&[life, Contender::plain(program, &arguments(SOUPS))])?;
    let (rate, ratio) = (f64::from(SOUPS) / life.seconds, apgsearch.seconds / life.seconds);
    println!("apgsearch {rule}: {rate:.0} soups a second on one thread, {ratio:.2}x apgsearch");
    Ok(())
}
