//! Tells a pattern's fate: `cargo run -p game_of_life --example fate [FILE]`.

use game_of_life::{Error, Pattern};

const ACORN: &str = "bo$3bo$2o2b3o!";

fn main() -> Result<(), Error> {
    let mut pattern = std::env::args_os().nth(1).map_or_else(|| ACORN.parse(), Pattern::load)?;

    let identity = pattern.identify(100_000)?;
    println!("{:?}", identity.kind());
    if let Some(lifespan) = identity.lifespan() {
        println!("after {lifespan} generations");
    }
    for (apgcode, count) in identity.ash().into_iter().flatten() {
        println!("{count:>6} {apgcode}");
    }

    pattern.advance(1_000_000_000)?;
    println!("{} cells at generation {}", pattern.population(), pattern.generation());
    Ok(())
}
