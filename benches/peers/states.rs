//! Rules with more states or a wider neighbourhood, against bgolly's best algorithm for each.

use crate::bench::{Bench, compare};
use crate::contender::Contender;
use crate::{Outcome, golly};

const RANGE: &str = "Larger than Life";

/// A name, the soup and its rule, the generations, and bgolly's algorithm.
const SOUPS: [(&str, &str, u64, &str); 4] = [
    ("Brian's Brain", "256x256 --density 0.35 --rule /2/3", 768, "Generations"),
    ("Star Wars", "512x512 --rule R1,C4,M0,S3..5,B2..2,NM:T512,512", 3000, RANGE),
    ("Bugs", "2048x2048 --rule R5,C0,M1,S34..58,B34..45,NM:T2048,2048", 300, RANGE),
    ("range 10", "256x256 --density 0.3 --rule R10,C0,M1,S100..180,B90..140,NM", 400, RANGE),
];

const MACHINES: [(&str, u64, &str); 4] = [
    ("WireWorld/primes.mc", 1 << 22, "RuleLoader"),
    ("Loops/Evoloop.rle", 12_288, "RuleLoader"),
    ("Self-Rep/JvN/codon5-auto-retract.rle", 1 << 25, "JvN"),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 17, "RuleLoader"),
];

pub fn run(bench: &Bench) -> Outcome {
    let race = |row: &str, file: &std::path::Path, generations, algorithm| {
        let life = Contender::life(&format!("run --marks -g {generations}"), file);
        let bgolly = Contender::bgolly_with(algorithm, file, generations, generations);
        compare(bench, row, life, vec![bgolly])
    };
    for (name, soup, generations, algorithm) in SOUPS {
        let row = format!("states {name}");
        if bench.wants(&row) {
            race(&row, &bench.made_by(&format!("soup --seed 1 {soup}"))?, generations, algorithm)?;
        }
    }
    for (file, generations, algorithm) in MACHINES {
        let row = format!("states {file}");
        if bench.wants(&row) {
            race(&row, &golly::patterns().join(file), generations, algorithm)?;
        }
    }
    Ok(())
}
