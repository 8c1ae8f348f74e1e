//! The plane: `life` with no engine named, against each peer and against its own named engines.

use std::path::Path;
use std::time::Duration;

use crate::bench::{Bench, check_populations, geometric_mean};
use crate::contender::{Contender, Timing};
use crate::{Outcome, golly};

/// Each with the power of two that is its generation.
const SOUPS: [(u32, u32); 2] = [(4096, 12), (1024, 15)];
const METHUSELAHS: [(&str, u32); 2] =
    [("Life/Methuselahs/lidka-predecessor.rle", 15), ("Life/Methuselahs/ark1.rle", 20)];
pub const REGULAR: [(&str, u32); 6] = [
    ("Life/Miscellaneous/twinprimes.rle", 20),
    ("HashLife/metapixel-p216-gun.mc.gz", 22),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("HashLife/linear-propagator-p237228340.mc.gz", 23),
    ("HashLife/metacatacryst.mc", 32),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 30),
];

/// Up to this power of two, QuickLife may be bgolly's better algorithm.
const QUICKLIFE_EXPONENT: u32 = 15;

pub fn run(bench: &Bench) -> Outcome {
    for (side, exponent) in SOUPS {
        let name = format!("plane soup {side}");
        if bench.wants(&name) {
            let soup = bench.soup(side, "B3/S23")?;
            let (_, bgolly) = row(
                bench,
                &name,
                &soup,
                exponent,
                vec![Contender::quicklife(&soup, 1 << exponent)],
                Vec::new(),
            )?;
            if side == 4096 {
                bench.remember_yardstick(&bgolly);
            }
        }
    }
    let mut ratios = Vec::new();
    for (file, exponent) in METHUSELAHS.into_iter().chain(REGULAR) {
        let path = golly::patterns().join(file);
        let name = format!("plane {}", path.file_prefix().unwrap_or_default().display());
        if bench.wants(&name) {
            let quicklife = (exponent <= QUICKLIFE_EXPONENT)
                .then(|| Contender::quicklife(&path, 1 << exponent));
            let bgolly = quicklife
                .into_iter()
                .chain([Contender::bgolly_hashlife(&path, 1 << exponent)])
                .collect();
            // Not every peer reads every file, so they get a plain macrocell.
            let copy = bench.scratch("copy.mc");
            Contender::life(&format!("convert {}", path.display()), &copy).time()?;
            // lifelib compiles itself on first use, which must not count as its time.
            drop(Contender::lifelib(&copy, 0).time());
            let others = vec![
                ("gol_engines", Contender::gol_engines(&copy, exponent, &bench.scratch("out.mc"))),
                ("lifelib", Contender::lifelib(&copy, exponent)),
            ];
            let (ratio, _) = row(bench, &name, &path, exponent, bgolly, others)?;
            ratios.extend(REGULAR.contains(&(file, exponent)).then_some(ratio));
        }
    }
    if ratios.len() == REGULAR.len() {
        println!(
            "plane, the last six: {:.1}x bgolly in the geometric mean",
            geometric_mean(&ratios)
        );
    }
    Ok(())
}

/// Prints a row, and returns its ratio to bgolly's better algorithm, with that one's timing.
#[expect(clippy::cast_precision_loss, reason = "a ratio")]
fn row(
    bench: &Bench,
    name: &str,
    file: &Path,
    exponent: u32,
    bgolly: Vec<Contender>,
    others: Vec<(&str, Contender)>,
) -> Outcome<(f64, Timing)> {
    let life =
        |engine: &str| Contender::life(&format!("run -g 2^{exponent} --engine {engine}"), file);
    // A named engine that takes twice as long as the automatic choice is not the best.
    let patience = Duration::from_secs_f64(2.0 * life("auto").time()?.seconds + 0.1);
    let named = ["dense", "tiles", "hashlife"].map(|engine| {
        let mut contender = life(engine);
        contender.patience = patience;
        contender
    });
    let (peers, others): (Vec<_>, Vec<_>) = others.into_iter().unzip();
    let algorithms = bgolly.len();
    let all: Vec<_> = [life("auto")].into_iter().chain(named).chain(bgolly).chain(others).collect();
    let timings = bench.race_all(&all);
    let population = check_populations(name, timings.iter().flatten())?.to_owned();

    let mut timings = timings.into_iter();
    let mut best_of = |count| {
        timings
            .by_ref()
            .take(count)
            .flatten()
            .min_by(|one: &Timing, other| one.seconds.total_cmp(&other.seconds))
    };
    let (auto, named) = (best_of(1).ok_or("life failed")?, best_of(3));
    let bgolly = best_of(algorithms).ok_or("bgolly failed; is it installed?")?;
    let ratio = bgolly.seconds / auto.seconds;
    print!(
        "{name} 2^{exponent}: population {population}, {:.3} s, {ratio:.1}x bgolly",
        auto.seconds
    );
    print!(" in {:.2} of its memory", auto.peak_bytes as f64 / bgolly.peak_bytes as f64);
    for name in peers {
        match best_of(1) {
            Some(peer) => print!(", {:.1}x {name}", peer.seconds / auto.seconds),
            None => print!(", no {name}"),
        }
    }
    match named {
        Some(named) => {
            println!(", {:.2} of the best named engine's time", auto.seconds / named.seconds);
        }
        None => println!(", over twice as fast as any named engine"),
    }
    Ok((ratio, bgolly))
}
