//! The inputs, and the turn-about timing that every row uses.

use std::cell::OnceCell;
use std::env;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::Outcome;
use crate::contender::{Contender, Timing};

/// A command that takes this long is steady enough to be timed once.
const LONG_SECONDS: f64 = 10.0;

pub struct Bench {
    filters: Vec<String>,
    pub rounds: usize,
    scratch: TempDir,
    yardstick: OnceCell<f64>,
}

impl Bench {
    pub fn new() -> Outcome<Self> {
        Ok(Self {
            filters: env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect(),
            rounds: env::var("ROUNDS").map_or(Ok(3), |rounds| rounds.parse())?,
            scratch: TempDir::new()?,
            yardstick: OnceCell::new(),
        })
    }

    pub fn wants(&self, row: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| row.contains(filter))
    }

    /// Whether a row that is too long to run unasked was named.
    pub fn names(&self, row: &str) -> bool {
        self.filters.iter().any(|filter| filter == row)
    }

    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// A square soup of half density, made on first use.
    pub fn soup(&self, side: u32, rule: &str) -> Outcome<PathBuf> {
        let path = self.scratch(&format!("soup-{side}-{}.rle", rule.replace('/', "")));
        if !path.exists() {
            Contender::life(&format!("soup {side}x{side} --seed 1 --rule {rule} -o"), &path)
                .time()?;
        }
        Ok(path)
    }

    /// The file that a command of `life` writes, given all of it but `-o`.
    pub fn made_by(&self, command: &str) -> Outcome<PathBuf> {
        let path = self.scratch("made.rle");
        Contender::life(&format!("{command} -o"), &path).time().map(|_| path)
    }

    /// Seconds for bgolly to run the soup of 4096x4096 for 4096 generations on the plane.
    pub fn yardstick(&self) -> Outcome<f64> {
        if let Some(&seconds) = self.yardstick.get() {
            return Ok(seconds);
        }
        let [bgolly] = self.race(&[Contender::quicklife(&self.soup(4096, "B3/S23")?, 4096)])?;
        self.remember_yardstick(&bgolly);
        Ok(bgolly.seconds)
    }

    pub fn remember_yardstick(&self, bgolly: &Timing) {
        self.yardstick.get_or_init(|| bgolly.seconds);
    }

    /// Each contender's best time. They take turns, so that a slow spell falls on all alike.
    pub fn race<const N: usize>(&self, contenders: &[Contender; N]) -> Outcome<[Timing; N]> {
        let timings = self.race_all(contenders).into_iter().collect::<Outcome<Vec<_>>>()?;
        timings.try_into().map_err(|_| "a timing is missing".into())
    }

    /// The same, where some may be missing or may fail.
    pub fn race_all(&self, contenders: &[Contender]) -> Vec<Outcome<Timing>> {
        let mut best: Vec<_> = contenders.iter().map(Contender::time).collect();
        for _ in 1..self.rounds {
            for (contender, best) in contenders.iter().zip(&mut best) {
                if let Some(best) = best.as_mut().ok().filter(|best| best.seconds < LONG_SECONDS) {
                    best.seconds = contender
                        .time()
                        .map_or(best.seconds, |again| again.seconds.min(best.seconds));
                }
            }
        }
        best
    }
}

/// Fails unless all who gave a population gave the same.
pub fn check_populations<'a>(
    row: &str,
    timings: impl IntoIterator<Item = &'a Timing>,
) -> Outcome<&'a str> {
    let populations: Vec<&str> =
        timings.into_iter().filter_map(|timing| timing.population.as_deref()).collect();
    match populations[..] {
        [first, _, ..] if populations.iter().all(|&other| other == first) => Ok(first),
        _ => Err(format!("{row}: the populations do not agree: {populations:?}").into()),
    }
}

#[expect(clippy::cast_precision_loss, reason = "a short list")]
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

/// Races `life` against the better of some peers, and prints the row.
pub fn compare(bench: &Bench, row: &str, life: Contender, peers: Vec<Contender>) -> Outcome {
    let all: Vec<_> = [life].into_iter().chain(peers).collect();
    let timings = bench.race_all(&all).into_iter().collect::<Outcome<Vec<_>>>()?;
    check_populations(row, &timings)?;
    let peer = timings[1..].iter().min_by(|one, other| one.seconds.total_cmp(&other.seconds));
    let (life, peer) = (&timings[0], peer.ok_or("no peer")?);
    println!(
        "{row}: {:.3} s, {:.1}x bgolly, in {:.0} MiB against its {:.0}",
        life.seconds,
        peer.seconds / life.seconds,
        life.mebibytes(),
        peer.mebibytes()
    );
    Ok(())
}
