//! `life search`.

use std::ffi::OsString;
use std::num::NonZeroU32;

use clap::ValueHint;
use life_application::open::OpenRequest;
use life_application::ports::Source;
use life_application::search::{containing, template};
use life_domain::{Coordinates, Pattern, Size, Topology};
use life_search::{PeriodicSearch, Symmetry, Template};

use crate::arguments::{RuleFlag, SearchFlags, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life search 7x7 --period 4 --move 2,0
  life search 13x13 --period 3 --symmetry D8 -o oscillator.rle
  life search 5x5 --period 1 --all --json
  life search 7x7 --period 1 --with '3o!'
  life search --template rotor.txt --period 3")]
pub struct SearchArguments {
    /// The box that holds every generation of a period, such as 7x7
    #[arg(value_name = "WIDTHxHEIGHT", value_parser = values::size, allow_hyphen_values = true)]
    #[arg(required_unless_present = "template")]
    size: Option<Size>,

    /// The least period, which is 1 for a still life
    #[arg(long, value_name = "P", value_parser = values::small_positive)]
    period: NonZeroU32,

    /// How far it moves right and down in a period
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = movement)]
    #[arg(allow_hyphen_values = true)]
    movement: Coordinates,

    /// A symmetry about the centre of the box
    #[arg(long, value_name = "S", default_value = "C1", value_parser = values::one_of(Symmetry::NAMED))]
    symmetry: Symmetry,

    /// Cells that are alive in generation 0, centred in the box
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    with: Option<OsString>,

    /// A frame for each generation from 0, of O (alive), . (dead) and ? (free); it gives the box
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    template: Option<OsString>,

    /// The most live cells in generation 0
    #[arg(long, value_name = "N", value_parser = values::small_count)]
    max_population: Option<u32>,

    /// Give every such pattern, once each
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    rule: RuleFlag,
}

fn movement(text: &str) -> Result<Coordinates, &'static str> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.map(|(x, y)| Coordinates::new(x, y)).ok_or("write two whole numbers, as in 2,0 or -1,1")
}

impl SearchArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let request = self.search.request()?;
        if self.all {
            self.search.check_list("--all")?;
        }
        let search = self.sought(request.limits.max_memory, wiring)?;
        let PeriodicSearch { size, symmetry, max_population, .. } = search;
        let finds = &mut |find| self.search.report(&find, wiring);
        let answer = wiring.search().periodic(&search, self.all, &request, finds)?;
        let wider = [
            (max_population.is_some(), ", or a higher --max-population,"),
            (symmetry != Symmetry::None, ", or a lesser --symmetry,"),
        ];
        let wider = wider.iter().find(|(applies, _)| *applies).map_or("", |(_, words)| words);
        let none = if search.template.is_some() {
            format!(
                "no such pattern fits the template; one with more free cells{wider} looks further"
            )
        } else {
            format!("no such pattern fits {size}; a larger WIDTHxHEIGHT{wider} looks further")
        };
        self.search.conclude_with(&answer, &none, wiring)
    }

    /// Without `--rule`, the pattern of `--with` gives the rule too.
    fn sought(&self, max_memory: u64, wiring: &Wiring) -> Result<PeriodicSearch, Failure> {
        let Self { period, movement, symmetry, .. } = *self;
        let read = |file: &OsString| template(&wiring.files, &Source::named(file), max_memory);
        let template = self.template.as_ref().map(read).transpose().map_err(Failure::Failed)?;
        let size = self.size.or(template.as_ref().map(Template::size));
        let size =
            size.ok_or_else(|| Failure::Usage("give a WIDTHxHEIGHT or a --template".into()))?;
        let mut opening = OpenRequest::within(max_memory);
        (opening.read.rule, opening.topology) =
            (self.rule.on_the_plane(max_memory)?, Some(Topology::bounded(size)));
        let (rule, with) = (opening.read.rule.clone().unwrap_or_default(), Pattern::default());
        let max_population = self.max_population.map(|most| most as usize);
        let search = PeriodicSearch {
            rule,
            size,
            period,
            movement,
            symmetry,
            with,
            template,
            max_population,
        };
        let Some(with) = &self.with else { return Ok(search) };
        containing(&search, &wiring.read(with, &opening)?).map_err(Failure::failed)
    }
}
