//! `life search` against rlifesrc, and how the time for a predecessor grows with the board.

use crate::Outcome;
use crate::bench::{Bench, geometric_mean};
use crate::contender::{Contender, LIFE};

/// The same search, as each program takes it.
const SEARCHES: [[&str; 2]; 5] = [
    ["16x6 --period 3 --move 0,1", "16 6 3 0 1"],
    ["7x7 --period 4 --move 2,0", "7 7 4 2 0"],
    ["13x13 --period 3 --symmetry D8", "13 13 3 --symmetry D8"],
    ["10x10 --period 2 --move 1,0", "10 10 2 1 0"],
    ["7x7 --period 4 --move 1,1 --all", "7 7 4 1 1 --all"],
];

pub fn run(bench: &Bench) -> Outcome {
    let mut ratios = Vec::new();
    for [ours, theirs] in SEARCHES.into_iter().filter(|_| bench.wants("search")) {
        let mut rlifesrc = Contender::plain("rlifesrc", &format!("{theirs} --no-tui"));
        // That is how it says that there is none.
        rlifesrc.may_fail = true;
        let timings =
            bench.race_all(&[Contender::plain(LIFE, &format!("search {ours}")), rlifesrc]);
        let [Ok(life), peer] = &timings[..] else { return Err("life failed".into()) };
        let ratio = peer.as_ref().ok().map(|peer| peer.seconds / life.seconds);
        let against = ratio.map_or("no".into(), |ratio| format!("{ratio:.1}x"));
        println!("search {ours}: {:.3} s, {against} rlifesrc", life.seconds);
        ratios.extend(ratio);
    }
    if !ratios.is_empty() {
        println!("search: {:.1}x rlifesrc in the geometric mean", geometric_mean(&ratios));
    }
    for side in [12, 16, 20, 24, 28].into_iter().filter(|_| bench.wants("predecessor")) {
        let soup = bench.made_by(&format!("soup {side}x{side} --seed 1 --density 0.35"))?;
        let seconds =
            Contender::life("predecessor --timeout 60", &soup).time().map(|it| it.seconds);
        let time = seconds.map_or("over 60".into(), |seconds| format!("{seconds:.2}"));
        println!("predecessor of a {side}x{side} soup: {time} s");
    }
    Ok(())
}
