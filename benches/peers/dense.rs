//! Loading, tori and threads.

use crate::Outcome;
use crate::bench::{Bench, check_populations};
use crate::contender::{Contender, Timing};

pub fn run(bench: &Bench) -> Outcome {
    if bench.wants("load") {
        let soup = bench.soup(4096, "B3/S23")?;
        let [life, bgolly] =
            bench.race(&[Contender::life("run -g 0", &soup), Contender::bgolly("-m 0", &soup)])?;
        let [quiet] = bench.race(&[Contender::bgolly("-q -q -m 0", &soup)])?;
        check_populations("load", [&life, &bgolly])?;
        println!("load 4096: {:.3} s, {:.1}x bgolly", life.seconds, quiet.seconds / life.seconds);
    }
    if bench.wants("torus") {
        tori(bench)?;
    }
    Ok(())
}

/// For each set of flags, the whole run and its billions of cells a second without loading.
fn stepping<const N: usize>(
    bench: &Bench,
    side: u32,
    generations: u32,
    flags: [&str; N],
) -> Outcome<[(f64, Timing); N]> {
    let soup = bench.soup(side, "B3/S23")?;
    let run = |generations, flags| {
        Contender::life(&format!("run --torus {side}x{side} -g {generations} {flags}"), &soup)
    };
    let contenders: Vec<_> =
        flags.into_iter().map(|flags| run(generations, flags)).chain([run(0, "")]).collect();
    let mut timings = bench.race_all(&contenders).into_iter().collect::<Outcome<Vec<_>>>()?;
    let loading = timings.pop().ok_or("a timing is missing")?.seconds;
    let timings: [Timing; N] = timings.try_into().map_err(|_| "a timing is missing")?;
    let cells = f64::from(side).powi(2) * f64::from(generations);
    Ok(timings.map(|whole| (cells / (whole.seconds - loading) / 1e9, whole)))
}

#[expect(clippy::cast_precision_loss, reason = "a ratio")]
fn tori(bench: &Bench) -> Outcome {
    // bgolly's torus is too slow for the whole run, so it checks a short one.
    let soup = bench.soup(4096, "B3/S23:T4096,4096")?;
    let short =
        [Contender::life("run -g 64", &soup).time()?, Contender::quicklife(&soup, 64).time()?];
    check_populations("torus", &short)?;

    let mut first_rate = None;
    for (side, generations) in [(4096, 4096), (16384, 1024)] {
        let [(rate, all), (one, alone), (two, pair)] =
            stepping(bench, side, generations, ["", "--threads 1", "--threads 2"])?;
        check_populations("torus", [&all, &alone, &pair])?;
        print!(
            "torus {side}: {:.2} s, {rate:.0} Gcell/s, two threads {:.2}x one, ",
            all.seconds,
            two / one
        );
        match first_rate.replace(rate) {
            None => println!("{:.1}x the yardstick", bench.yardstick()? / all.seconds),
            Some(first) => {
                let bits = 8.0 * all.peak_bytes as f64 / f64::from(side).powi(2);
                println!(
                    "{:.0}% of the smaller torus, {bits:.1} bits a cell",
                    100.0 * rate / first
                );
            }
        }
    }
    Ok(())
}
