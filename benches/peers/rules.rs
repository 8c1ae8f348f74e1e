//! Each kind of rule as a share of Life's speed, and against bgolly.

use crate::Outcome;
use crate::bench::{Bench, check_populations};
use crate::contender::Contender;

/// Far from any B/S rule. A soup soon thins out in it.
const ISOTROPIC: &str = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";

/// An arbitrary table, in which nothing settles.
const MAP: &str =
    "MAPKmZ3xQpL0vYt9aHcE2sWb7NfU4dJgR1oCiX8ykT5wMzA6hBqDnGeVlPuSrIjOFK3mZ9xQpL2vYt0aHcE5sWb7A";

/// Each with the generations that it runs, fewer for the slow ones. Life comes first.
const RULES: [(&str, u32); 14] = [
    ("B3/S23", 4096),
    ("B36/S23", 4096),
    ("B3678/S34678", 4096),
    ("B2/S34H", 4096),
    ("B13/S012V", 4096),
    ("B3/S2-i34q", 4096),
    ("B2n3/S23-q", 4096),
    (ISOTROPIC, 1024),
    (MAP, 1024),
    ("345/2/4", 2048),
    ("345/2/8", 2048),
    ("LifeHistory", 2048),
    ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 2048),
    ("M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0", 2048),
];

pub fn run(bench: &Bench) -> Outcome {
    if bench.wants("rules shares") {
        shares(bench)?;
    }
    for rule in ["B3/S2-i34q", ISOTROPIC, MAP].into_iter().filter(|_| bench.wants("rules bgolly")) {
        let soup = bench.soup(1024, rule)?;
        let [life, bgolly] = bench
            .race(&[Contender::life("run -g 1024", &soup), Contender::quicklife(&soup, 1024)])?;
        check_populations(rule, [&life, &bgolly])?;
        let ratio = bgolly.seconds / life.seconds;
        println!("rules {rule:.24}: {:.2} s, {ratio:.1}x bgolly", life.seconds);
    }
    Ok(())
}

/// On a torus and on one thread, without loading. The engine is named, since no other engine's
/// speed would be the kernel's in a rule whose soup dies out.
fn shares(bench: &Bench) -> Outcome {
    let soup = bench.soup(4096, "B3/S23")?;
    let run = |(rule, generations)| {
        let flags = "--torus 4096x4096 --threads 1 --engine dense --marks";
        Contender::life(&format!("run {flags} --rule {rule} -g {generations}"), &soup)
    };
    let contenders: Vec<_> = [("B3/S23", 0)].into_iter().chain(RULES).map(run).collect();
    let timings = bench.race_all(&contenders).into_iter().collect::<Outcome<Vec<_>>>()?;
    let speed = |at: usize| f64::from(RULES[at].1) / (timings[at + 1].seconds - timings[0].seconds);
    for (at, (rule, _)) in RULES.iter().enumerate().skip(1) {
        println!("rules {rule:.24}: {:.2} of Life's speed", speed(at) / speed(0));
    }
    Ok(())
}
