//! `life soup`.

use life_analysis::census::{Fill, Lattice, Settings};
use life_analysis::soup::{Soup, catagolue_soup, with_random_states};
use life_domain::{Cell, Size, Unobserved};
use life_infrastructure::entropy::random_seed;

use crate::arguments::{OutputFlags, ResourceFlags, SymmetryFlag, WorldFlags, count, values};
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
}

impl SoupArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let output = self.output.or_standard_output()?;
        let (rule, topology) = self.world.rule_and_topology()?;
        let last_state = u8::try_from(self.states - 1).ok();
        let last_state = last_state.filter(|&last| usize::from(last) < rule.states());
        let last_state = last_state.map(Cell).ok_or_else(|| {
            Failure::Usage(format!(
                "invalid --states: {rule} has only {} states; name a rule with more in --rule",
                rule.states()
            ))
        })?;
        let rule = if last_state == Cell::ALIVE { rule.without_history() } else { rule };
        wiring.save().check(&output)?;
        let options = ResourceFlags::default().options()?;
        let document = if let Some(size) = self.size {
            let seed = self.seed.unwrap_or_else(random_seed);
            log::info!("the seed is {seed}");
            let density = self.density;
            let mut document = Soup { size, density, seed }
                .document(rule, topology, options.max_memory)
                .map_err(Failure::failed)?;
            let cells = &mut document.world.pattern;
            *cells = with_random_states(cells, last_state, seed, options.max_memory)
                .map_err(Failure::failed)?;
            let states =
                if self.states > 2 { format!(" --states {}", self.states) } else { String::new() };
            document.metadata.comments =
                vec![format!("life soup {size} --density {density}{states} --seed {seed}")];
            document
        } else {
            let (symmetry, lattice) =
                (self.symmetry.symmetry.unwrap_or_default(), Lattice::of(rule.neighbourhood()));
            let settings = Fill::new(self.census_size, Some(self.density))
                .and_then(|fill| Settings::new(life_domain::TwoStateRule::life(), symmetry, fill))
                .map_err(|error| Failure::Usage(format!("invalid --size or --density: {error}")))?;
            let seed = self.catagolue.unwrap_or_default();
            catagolue_soup(&seed, &Settings { lattice, ..settings }, rule, topology)
                .map_err(Failure::failed)?
        };
        Ok(wiring.save().save(&document, &output, &options, &Unobserved)?)
    }
}
