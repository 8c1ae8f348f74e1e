//! Loading, tori, threads and other rules.

use crate::Outcome;
use crate::bench::{Bench, check_populations};
use crate::contender::{Contender, Timing};

/// One close to Life and one far from it. In both, a soup soon thins out.
const ISOTROPIC: [&str; 2] = ["B3/S2-i34q", "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"];

/// An arbitrary table, in which nothing settles.
const MAP: &str =
    "MAPKmZ3xQpL0vYt9aHcE2sWb7NfU4dJgR1oCiX8ykT5wMzA6hBqDnGeVlPuSrIjOFK3mZ9xQpL2vYt0aHcE5sWb7A";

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
    if bench.wants("rules") {
        rules(bench)?;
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

fn rules(bench: &Bench) -> Outcome {
    let flags = ["--rule Life", "--rule HighLife", "--rule B3678/S34678"];
    let [(life, _), (highlife, _), (day_and_night, _)] = stepping(bench, 4096, 2048, flags)?;
    println!(
        "rules HighLife: {:.2}, Day & Night: {:.2} of Life's speed",
        highlife / life,
        day_and_night / life
    );
    for rule in ISOTROPIC.into_iter().chain([MAP]) {
        let soup = bench.soup(1024, rule)?;
        let [life, bgolly] = bench
            .race(&[Contender::life("run -g 1024", &soup), Contender::quicklife(&soup, 1024)])?;
        check_populations(rule, [&life, &bgolly])?;
        println!(
            "rules {rule:.24}: {:.2} s, {:.1}x bgolly",
            life.seconds,
            bgolly.seconds / life.seconds
        );
    }
    Ok(())
}
