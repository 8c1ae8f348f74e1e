//! `life ships` against qfind, `life search` against rlifesrc, and how the time for a predecessor
//! grows with the board.

use crate::Outcome;
use crate::bench::{Bench, geometric_mean};
use crate::contender::{Contender, LIFE};

/// Rule, speed and width, all with even symmetry.
const STRIPS: [(&str, &str, u32); 8] = [
    ("B3/S23", "c/10", 5),
    ("B3/S23", "2c/5", 9),
    ("B3/S23", "c/4", 8),
    ("B3/S23", "c/5", 8),
    ("B3/S23", "2c/7", 7),
    ("B3/S23", "c/6", 7),
    ("B36/S23", "c/4", 8),
    ("B3678/S34678", "c/5", 7),
];

/// Width, height, period, and the movement right and down.
const BOXES: [([u32; 5], &str); 10] = [
    ([26, 8, 4, 0, 1], "C1"),
    ([15, 14, 5, 0, 2], "D2|"),
    ([20, 7, 4, 0, 1], "C1"),
    ([9, 12, 4, 0, 1], "C1"),
    ([14, 13, 5, 0, 1], "D2|"),
    ([11, 12, 6, 0, 1], "D2|"),
    ([7, 7, 4, 0, 0], "C1"),
    ([6, 6, 5, 0, 0], "C1"),
    ([5, 5, 6, 0, 0], "C1"),
    ([15, 15, 5, 0, 0], "D8"),
];

/// Races a search on one thread and on two against a peer, and gives both ratios.
fn race(bench: &Bench, search: &str, peer: &str, arguments: &str) -> Outcome<[Option<f64>; 2]> {
    let on = |threads: u8| Contender::plain(LIFE, &format!("{search} --threads {threads}"));
    let mut other = Contender::plain(peer, arguments);
    // That is how rlifesrc says that there is none.
    other.may_fail = true;
    let [Ok(one), Ok(two), other] = &bench.race_all(&[on(1), on(2), other])[..] else {
        return Err("life failed".into());
    };
    let ratio = other.as_ref().ok().map(|other| other.seconds / one.seconds);
    let against = ratio.map_or("no".into(), |ratio| format!("{ratio:.1}x the"));
    let gain = one.seconds / two.seconds;
    println!("{search}: {:.2} s, {against} peer, {gain:.1}x on two threads", one.seconds);
    Ok([ratio, Some(gain)])
}

fn sum_up(name: &str, peer: &str, rows: &[[Option<f64>; 2]]) {
    let [ratios, gains] =
        [0, 1].map(|it| rows.iter().filter_map(|row| row[it]).collect::<Vec<_>>());
    if !ratios.is_empty() {
        let [ratio, gain] = [ratios, gains].map(|it| geometric_mean(&it));
        println!("{name}: {ratio:.1}x {peer} in the geometric mean, and {gain:.1}x on two threads");
    }
}

pub fn run(bench: &Bench) -> Outcome {
    let qfind = std::env::var("QFIND").unwrap_or_else(|_| "qfind".into());
    let strip = |&(rule, speed, width): &(&str, &str, u32)| {
        let ours = format!("ships {speed} --width {width} --symmetry even --rule {rule}");
        let theirs =
            format!("-t 1 -f 1 --dump-mode disabled -r {rule} -v {speed} -w {width} -s even");
        race(bench, &ours, &qfind, &theirs)
    };
    let rows = STRIPS.iter().filter(|_| bench.wants("ships")).map(strip);
    sum_up("ships", "qfind", &rows.collect::<Outcome<Vec<_>>>()?);
    let in_box = |&([width, height, period, x, y], symmetry): &([u32; 5], &str)| {
        let ours = format!(
            "search {width}x{height} --period {period} --move {x},{y} --symmetry {symmetry}"
        );
        let theirs = format!("{width} {height} {period} {x} {y} --symmetry {symmetry}");
        race(bench, &ours, "rlifesrc", &theirs)
    };
    let rows = BOXES.iter().filter(|_| bench.wants("search")).map(in_box);
    sum_up("search", "rlifesrc", &rows.collect::<Outcome<Vec<_>>>()?);
    for side in [12, 16, 20, 24, 28].into_iter().filter(|_| bench.wants("predecessor")) {
        let soup = bench.made_by(&format!("soup {side}x{side} --seed 1 --density 0.35"))?;
        let seconds =
            Contender::life("predecessor --timeout 60", &soup).time().map(|it| it.seconds);
        let time = seconds.map_or("over 60".into(), |seconds| format!("{seconds:.2}"));
        println!("predecessor of a {side}x{side} soup: {time} s");
    }
    Ok(())
}
