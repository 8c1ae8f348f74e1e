//! A report after every generation, and a sparse pattern that meets the edge of a huge grid.

use crate::Outcome;
use crate::bench::{Bench, compare};
use crate::contender::Contender;

/// A name, the command that makes the pattern, the generations, and those between reports.
const ROWS: [(&str, &str, u64, u64); 3] = [
    ("steps acorn", "run acorn -g 0", 20_000, 1),
    ("steps soup", "soup 1024x1024 --seed 1", 2000, 1),
    ("steps bounded", "run acorn -g 0 --bounded 100000x100000", 300_000, 300_000),
];

pub fn run(bench: &Bench) -> Outcome {
    for (row, command, generations, step) in ROWS.into_iter().filter(|row| bench.wants(row.0)) {
        let file = bench.made_by(command)?;
        let life = Contender::life(&format!("run -g {generations} --every {step}"), &file);
        let bgolly = Contender::bgolly_with("QuickLife", &file, generations, step);
        compare(bench, row, life, vec![bgolly])?;
    }
    Ok(())
}
