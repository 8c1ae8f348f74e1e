//! Looks for work at which bgolly is faster: many patterns, short and long steps, every surface.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use crate::bench::Bench;
use crate::contender::{Contender, Timing};
use crate::{Outcome, golly};

/// The generations, and those between reports.
const STEPS: [(u64, u64); 3] = [(1000, 1), (3000, 30), (16_384, 16_384)];

/// Each kind of grid, where `N` stands for a side.
const GRIDS: [&str; 7] = ["PN,N", "TN,N", "TN+1,N", "KN*,N", "CN,N", "SN", "T0,N"];

/// A loss in less time than this is mostly that of starting a process.
const NOTICED_SECONDS: f64 = 0.05;

const PATIENCE: Duration = Duration::from_secs(3);

pub fn run(bench: &Bench) -> Outcome {
    if !bench.names("sweep") {
        return Ok(());
    }
    let stride: usize = env::var("SWEEP_EVERY").map_or(Ok(1), |stride| stride.parse())?;
    let more = env::var_os("SWEEP_PATTERNS").map(PathBuf::from);
    let mut files = Vec::new();
    for folder in [golly::patterns()].into_iter().chain(more) {
        list(&folder, &mut files)?;
    }
    files.sort();
    let (mut races, mut losses) = (0, 0);
    for (index, file) in files.iter().step_by(stride.max(1)).enumerate() {
        let Some(facts) = Facts::of(file) else { continue };
        let Facts { rule, side, .. } = &facts;
        // The files take the grids in turn.
        let grid = GRIDS[index % GRIDS.len()].replace('N', &(2 * side + 64).to_string());
        let on_grid = format!("run -g 0 --marks {} --rule {rule}:{grid}", file.display());
        let on_grid = (*side < 1 << 14).then(|| bench.made_by(&on_grid).ok()).flatten();
        for (pattern, grid) in
            [(file.clone(), "")].into_iter().chain(on_grid.map(|it| (it, &*grid)))
        {
            for (generations, step) in STEPS {
                let row = format!("{} {grid} -g {generations} --every {step}", file.display());
                races += 1;
                losses += u32::from(loses(&row, &pattern, &facts, generations, step));
            }
        }
    }
    println!("sweep: bgolly is faster in {losses} of {races} races");
    Ok(())
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> Outcome {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            list(&path, files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}

struct Facts {
    /// Without any grid.
    rule: String,
    /// The longer side of the cells.
    side: u64,
    generation: u64,
}

impl Facts {
    /// Those of a pattern that bgolly reads alike: it takes a zip archive for RLE.
    fn of(file: &Path) -> Option<Self> {
        if file.extension().is_some_and(|it| it == "zip") {
            return None;
        }
        let mut life = std::process::Command::new(crate::contender::LIFE);
        let output = life.args(["run", "-g", "0", "--json", "--marks"]).arg(file).output().ok()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        Some(Self {
            rule: report["rule"].as_str()?.split(':').next()?.into(),
            side: report["bounds"]["width"].as_u64().max(report["bounds"]["height"].as_u64())?,
            generation: report["generation"].as_u64()?,
        })
    }
}

fn algorithms(rule: &str) -> &'static [&'static str] {
    match rule.as_bytes() {
        [b'B', b'0'..=b'9' | b'/', ..] | [b'M', b'A', b'P', ..] | [b'W', b'0'..=b'9', ..] => {
            &["QuickLife", "HashLife"]
        }
        [b'R', b'0'..=b'9', ..] => &["Larger than Life"],
        [b'0'..=b'9' | b'/', ..] => &["Generations"],
        _ => &["JvN", "RuleLoader"],
    }
}

/// Prints the row if it is a loss. bgolly gets only as long as `life` took.
fn loses(row: &str, file: &Path, facts: &Facts, generations: u64, step: u64) -> bool {
    let mut life = Contender::life(&format!("run --marks -g {generations} --every {step}"), file);
    life.patience = PATIENCE;
    let ours = life.time().ok();
    let seconds = ours.as_ref().map_or(PATIENCE.as_secs_f64(), |ours| ours.seconds);
    if seconds < NOTICED_SECONDS {
        return false;
    }
    let finished = algorithms(&facts.rule).iter().filter_map(|algorithm| {
        let goal = facts.generation + generations;
        let mut bgolly = Contender::bgolly_with(algorithm, file, goal, step);
        bgolly.patience = Duration::from_secs_f64(seconds);
        bgolly.time().ok()
    });
    let quickest = |one: &Timing, other: &Timing| one.seconds.total_cmp(&other.seconds);
    let Some(theirs) = finished.min_by(quickest).filter(|it| it.seconds < seconds) else {
        return false;
    };
    if ours.is_some_and(|ours| ours.population != theirs.population) {
        println!("sweep {row}: not compared, as the populations differ");
        return false;
    }
    println!("sweep {row}: {seconds:.3} s against bgolly's {:.3}", theirs.seconds);
    true
}
