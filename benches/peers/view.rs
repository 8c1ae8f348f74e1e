//! Sampling a full screen at every zoom, which is what a front end does for each frame.

use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::time::{Duration, Instant};

use life_domain::{Pattern, Position, Viewport};
use life_formats::ReadOptions;
use num_bigint::BigInt;

use crate::bench::Bench;
use crate::{Outcome, golly};

const WIDTH: usize = 1920;
const HEIGHT: usize = 1080;

pub fn run(bench: &Bench) -> Outcome {
    if !bench.wants("view") {
        return Ok(());
    }
    for (name, path) in [
        ("soup 4096", bench.soup(4096, "B3/S23")?),
        ("metapixel-p216-gun", golly::patterns().join("HashLife/metapixel-p216-gun.mc.gz")),
    ] {
        let reading =
            life_formats::read(BufReader::new(File::open(path)?), &ReadOptions::default());
        let pattern = reading.map_err(|error| error.render(name))?.document.world.pattern;
        let centre = pattern.bounds().ok_or("an empty pattern")?.centre();
        let times: Vec<Duration> =
            (0..=pattern.level()).map(|scale| frame_time(&pattern, &centre, scale)).collect();
        let (scale, slowest) =
            times.iter().enumerate().max_by_key(|&(_, time)| time).ok_or("no zooms")?;
        println!(
            "view {name}: at most {slowest:.1?} over {} zooms, at 2^{scale} cells a pixel",
            times.len()
        );
    }
    Ok(())
}

/// The median of several frames.
fn frame_time(pattern: &Pattern, centre: &Position, scale: u32) -> Duration {
    let corner = centre
        - &Position::new(BigInt::from(WIDTH / 2) << scale, BigInt::from(HEIGHT / 2) << scale);
    let viewport = Viewport { corner, scale, width: WIDTH, height: HEIGHT };
    let mut times = [(); 9].map(|()| {
        let started = Instant::now();
        black_box(pattern.sample(&viewport));
        started.elapsed()
    });
    times.sort();
    times[times.len() / 2]
}
