//! `life soup`.

use life_application::soup;
use life_domain::Size;
use life_infrastructure::entropy::random_seed;

use crate::arguments::{OutputFlags, ResourceFlags, WorldFlags, count, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life soup 60x30 | life - 30 60 1000 0.05
  life soup 4096x4096 --density 0.35 --seed 1 -o soup.rle")]
pub struct Soup {
    /// The rectangle, such as 60x30
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = values::size, allow_hyphen_values = true)]
    size: Size,

    /// The chance that a cell lives, from 0 to 1
    #[arg(long, default_value = "0.5", value_parser = values::share)]
    density: f64,

    /// Gives the same cells on every machine [default: random, and recorded in a comment]
    #[arg(long, value_name = "N", value_parser = count::word)]
    seed: Option<u64>,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    world: WorldFlags,
}

impl Soup {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.or_standard_output()?;
        let (rule, topology) = self.world.rule_and_topology()?;
        wiring.save().check(&output)?;
        let seed = self.seed.unwrap_or_else(random_seed);
        log::info!("the seed is {seed}");
        let document = soup::Soup { size: self.size, density: self.density, seed }
            .document(rule, topology, ResourceFlags::default().memory_for_cells()?)
            .map_err(Failure::failed)?;
        Ok(wiring.save().save(&document, &output)?)
    }
}
