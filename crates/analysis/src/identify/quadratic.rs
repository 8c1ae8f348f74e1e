//! Whether a world grows with the square of its age, as a breeder or a spacefiller does.
//!
//! Chaos that spreads does so too, but cannot be followed far enough to tell.

use life_domain::{Halt, Pattern, World};
use num_bigint::BigUint;

use super::linear::FORESIGHT;
use crate::runner::Runner;

/// The last doublings of the age, each of which must multiply the population by about four.
const DOUBLINGS: usize = 3;

/// Follows a world of this age as far as linear growth is checked.
pub fn holds(runner: &Runner, world: &World, age: u64, max_generations: u64) -> Result<bool, Halt> {
    if !is_regular(&world.pattern) {
        return Ok(false);
    }
    let Some(mut run) = runner.leaping(world)? else { return Ok(false) };
    let horizon = max_generations.saturating_mul(FORESIGHT);
    let ages = std::iter::successors(age.checked_mul(2), |age| age.checked_mul(2));
    let mut populations = Vec::new();
    for later in ages.take_while(|&later| later <= horizon) {
        let pattern = run.at(later - age)?.pattern;
        if !is_regular(&pattern) {
            return Ok(false);
        }
        populations.push(pattern.population());
    }
    let is_fourfold =
        |pair: &[BigUint]| (&pair[0] * 38u8..&pair[0] * 42u8).contains(&(&pair[1] * 10u8));
    Ok(populations.len() > DOUBLINGS
        && populations.windows(2).rev().take(DOUBLINGS).all(is_fourfold))
}

/// Whether most of its blocks are copies, so that HashLife can leap.
fn is_regular(pattern: &Pattern) -> bool {
    pattern.distinct_blocks() <= pattern.live_blocks() / 3
}
