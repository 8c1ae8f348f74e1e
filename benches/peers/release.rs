//! This build against an earlier release, and two threads against two processes.

use std::path::Path;

use crate::bench::{Bench, geometric_mean};
use crate::contender::Contender;
use crate::plane::REGULAR;
use crate::{Outcome, golly};

const CENSUS: &str = "census --root k_bench";

/// Life, a rule that has a replicator, an isotropic rule, and how many soups to search.
const CENSUSES: [(&str, u32); 3] = [("B3/S23", 20_000), ("B36/S23", 2000), ("B3/S2-i34q", 5000)];

pub fn run(bench: &Bench) -> Outcome {
    for (name, grid) in [("torus", "--torus 4096x4096"), ("plane", "")] {
        if bench.wants(&format!("release soup {name}")) {
            let soup = bench.soup(4096, "B3/S23")?;
            row(bench, &format!("soup {name}"), &format!("run -g 4096 {grid}"), &soup)?;
        }
    }
    for threads in [1, 2].into_iter().filter(|_| bench.wants("release hashlife")) {
        let mut ratios = Vec::new();
        for (file, exponent) in REGULAR {
            let (name, path) =
                (format!("hashlife, threads {threads}"), golly::patterns().join(file));
            let arguments = format!("run -g 2^{exponent} --threads {threads}");
            ratios.extend(row(bench, &format!("{name}, {file}"), &arguments, &path)?);
        }
        if !ratios.is_empty() {
            println!(
                "release hashlife, threads {threads}: {:.2}x in the geometric mean",
                geometric_mean(&ratios)
            );
        }
    }
    for (rule, soups) in CENSUSES.into_iter().filter(|_| bench.wants("release census")) {
        let arguments = format!("{CENSUS} --soups {soups} --rule {rule} --threads 1 -o");
        row(bench, &format!("census {rule}, {soups} soups"), &arguments, "-".as_ref())?;
    }
    if bench.wants("threads") {
        let soup = bench.soup(4096, "B3/S23")?;
        side_by_side(bench, "torus", "run -g 16384 --torus 4096x4096", &soup)?;
        side_by_side(bench, "census", &format!("{CENSUS} --soups 20000"), "-o-".as_ref())?;
    }
    Ok(())
}

/// Prints and returns how many times as fast as the release this build is, if there is one.
fn row(bench: &Bench, name: &str, arguments: &str, file: &Path) -> Outcome<Option<f64>> {
    let Some(release) = Contender::release(arguments, file) else { return Ok(None) };
    let [now, then] = bench.race(&[Contender::life(arguments, file), release])?;
    if now.population != then.population {
        return Err(format!("{name}: the populations do not agree").into());
    }
    let ratio = then.seconds / now.seconds;
    println!(
        "release {name}: {:.3} s, {ratio:.2}x, in {:.0} MiB against {:.0}",
        now.seconds,
        now.mebibytes(),
        then.mebibytes()
    );
    Ok(Some(ratio))
}

fn side_by_side(bench: &Bench, name: &str, arguments: &str, file: &Path) -> Outcome {
    let on = |threads| Contender::life(&format!("{arguments} --threads {threads}"), file);
    let (mut threads, mut processes) = (f64::MAX, f64::MAX);
    for _ in 0..bench.rounds {
        threads = threads.min(on(2).time()?.seconds);
        let [one, other] = std::thread::scope(|scope| {
            let start = || scope.spawn(|| on(1).time().map(|timing| timing.seconds).ok());
            [start(), start()].map(|process| process.join().ok().flatten())
        });
        let (one, other) = one.zip(other).ok_or("life failed")?;
        processes = processes.min(1.0 / (1.0 / one + 1.0 / other));
    }
    println!("threads {name}: {:.0}% of two processes side by side", 100.0 * processes / threads);
    Ok(())
}
