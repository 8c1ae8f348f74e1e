//! `life soup`.

use life_analysis::census::Fill;
use life_application::open::Misfit;
use life_application::soup::{self, Soup, SoupError};
use life_domain::Size;
use life_infrastructure::entropy::random_seed;

use crate::arguments::{MemoryFlag, OutputFlags, SymmetryFlag, WorldFlags, count, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(override_usage = "\
life soup [OPTIONS] <WIDTHxHEIGHT>
       life soup [OPTIONS] --catagolue <SEED>")]
#[command(after_help = "\
Examples:
  life soup 60x30 | life - 30 60 1000 0.05
  life soup 4096x4096 --density 0.35 --seed 1 -o soup.rle
  life soup --catagolue k_mine42 --symmetry D8_1 | life identify -")]
pub struct SoupArguments {
    /// The rectangle, such as 60x30
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = values::size, allow_hyphen_values = true)]
    #[arg(required_unless_present = "catagolue", conflicts_with = "symmetry")]
    size: Option<Size>,

    /// The chance that a cell lives, from 0 to 1
    #[arg(long, default_value = "0.5", value_parser = values::share)]
    density: f64,

    /// Give each live cell a state from 1 to N - 1, evenly
    #[arg(long, value_name = "N", default_value = "2")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=256))]
    states: u16,

    /// Gives the same cells on every machine [default: random, and recorded in a comment]
    #[arg(long, value_name = "N", value_parser = count::word)]
    seed: Option<u64>,

    /// Make the soup of this seed, from a census or from Catagolue
    #[arg(long, value_name = "SEED", conflicts_with_all = ["size", "seed", "states"])]
    catagolue: Option<String>,

    /// With --catagolue, the --size of the census [default: 16x16]
    #[arg(long = "size", value_name = "WxH", value_parser = values::size, conflicts_with = "size")]
    census_size: Option<Size>,

    #[command(flatten)]
    symmetry: SymmetryFlag,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    world: WorldFlags,

    #[command(flatten)]
    memory: MemoryFlag,
}

impl SoupArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.or_standard_output()?;
        let options = self.memory.options()?;
        let request = self.world.request(options.max_memory)?;
        wiring.save().check(&output)?;
        let Self { density, states, .. } = self;
        let document = if let Some(size) = self.size {
            let seed = self.seed.unwrap_or_else(random_seed);
            log::info!("the seed is {seed}");
            let mut document = soup::random(Soup { size, density, seed }, states.into(), &request)?;
            let states = if states > 2 { format!(" --states {states}") } else { String::new() };
            document.metadata.comments =
                vec![format!("life soup {size} --density {density}{states} --seed {seed}")];
            document
        } else {
            let fill = Fill::new(self.census_size, Some(density)).map_err(SoupError::Fill)?;
            let symmetry = self.symmetry.symmetry.unwrap_or_default();
            soup::of_seed(&self.catagolue.unwrap_or_default(), symmetry, fill, &request)?
        };
        wiring.write(&document, &output, &options)
    }
}

impl From<SoupError> for Failure {
    fn from(error: SoupError) -> Self {
        match error {
            SoupError::Fill(error) => Self::Usage(format!("invalid --size or --density: {error}")),
            SoupError::Misfit(Misfit::State { rule, states, .. }) => Self::Usage(format!(
                "invalid --states: {rule} has only {states} states; name a rule with more in --rule"
            )),
            error => Self::failed(error),
        }
    }
}
