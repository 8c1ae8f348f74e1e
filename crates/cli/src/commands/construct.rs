//! `life collide`, `life synthesize` and `life catalyze`.

use std::ffi::OsString;

use clap::ValueHint;
use life_application::search::SearchRequest;
use life_construction::{
    Catalyze, Collide, Construction, ConstructionError, Facts, MAX_OBJECTS, MAX_WITHIN, Synthesize,
};
use life_domain::{Halt, World};
use serde::Serialize;

use crate::arguments::{PATTERN_HELP, ReadFlags, SearchFlags, count, values};
use crate::failure::Failure;
use crate::output::Style;
use crate::output::identity::{Answer, Keys};
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life collide glider glider | life gallery - -o collisions.png
  life collide glider block --json
  life collide glider glider glider --make pulsar")]
pub struct CollideArguments {
    /// Spaceships, still lifes and oscillators: files, names, apgcodes or RLE text
    #[arg(value_name = "PATTERN", value_hint = ValueHint::FilePath, num_args = 2.., required = true)]
    patterns: Vec<OsString>,

    /// The most generations from the first contact until the last object joins
    #[arg(long, value_name = "G", default_value_t = Collide::USUAL_WITHIN, value_parser = generations)]
    within: u32,

    /// Keep those that leave exactly this, anywhere and in any orientation
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    make: Option<OsString>,

    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life synthesize pulsar
  life synthesize ship-tie -o ship-tie.rle
  life synthesize block --rule tlife --ship xq5_27 --max-ships 3")]
pub struct SynthesizeArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// The most ships to try
    #[arg(long, value_name = "N", default_value_t = Synthesize::USUAL_MAX_SHIPS, value_parser = objects)]
    max_ships: u32,

    /// The ship to build with [default: the glider]
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    ship: Option<OsString>,

    /// The most generations from the first contact until the last ship joins
    #[arg(long, value_name = "G", default_value_t = Collide::USUAL_WITHIN, value_parser = generations)]
    within: u32,

    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life catalyze queen-bee --with block --count 2 --make queen-bee
  life catalyze herschel --with block --count 3 --make herschel
  life catalyze r-pentomino --with block --with eater --count 2 --recovery 10 -o finds.rle")]
pub struct CatalyzeArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// A still life or an oscillator to add; give it again for each other kind
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath, required = true)]
    with: Vec<OsString>,

    /// The most catalysts to add
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = objects)]
    count: u32,

    /// The generation by which all are whole again
    #[arg(long, value_name = "G", default_value_t = Catalyze::USUAL_WITHIN, value_parser = generations)]
    within: u32,

    /// The most generations in a row that a catalyst is broken; a low one is far faster [default: G]
    #[arg(long, value_name = "R", value_parser = generations)]
    recovery: Option<u32>,

    /// Keep those in which the rest becomes this, apart from ships that are leaving
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    make: Option<OsString>,

    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
struct Flags {
    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    read: ReadFlags,
}

fn generations(text: &str) -> Result<u32, String> {
    let count = values::small_count(text)?;
    Some(count).filter(|&it| it <= MAX_WITHIN).ok_or(format!("it must be at most {MAX_WITHIN}"))
}

fn objects(text: &str) -> Result<u32, String> {
    let count = count::up_to::<{ MAX_OBJECTS as u64 }>(text).map_err(|error| error.to_string())?;
    u32::try_from(count).map_err(|error| error.to_string())
}

impl CollideArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let Self { patterns, within, make, flags } = self;
        flags.search.check_list("collide")?;
        let request = flags.search.request()?;
        let [objects, mut make] = flags.read([&patterns, make.as_slice()], &request, wiring)?;
        let none = match (objects.len(), &make[..]) {
            (2, []) => "these objects cannot meet".into(),
            (2, _) => "no collision of the two leaves that".into(),
            (_, wanted) => format!(
                "no collision{} has all its objects join within {within} generations; a larger \
                 --within looks further",
                if wanted.is_empty() { "" } else { " that leaves that" }
            ),
        };
        let identifies = flags.search.style() == Style::Json;
        let collide = Collide { objects, within, make: make.pop(), identifies };
        flags.seek(&Construction::Collide(collide), &request, &none, wiring)
    }
}

impl SynthesizeArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let Self { pattern, max_ships, ship, within, flags } = self;
        let request = flags.search.request()?;
        let [mut pattern, mut ship] =
            flags.read([&[pattern], ship.as_slice()], &request, wiring)?;
        let synthesize =
            Synthesize { pattern: pattern.remove(0), ship: ship.pop(), max_ships, within };
        let none = match max_ships {
            1 | 2 => {
                format!("it takes more ships than {max_ships}; a higher --max-ships looks further")
            }
            _ => format!(
                "no collision of up to {max_ships} ships makes it, among those {}; a larger --within \
                 or --max-ships looks further",
                synthesize.coverage()
            ),
        };
        flags.seek(&Construction::Synthesize(synthesize), &request, &none, wiring)
    }
}

impl CatalyzeArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let Self { pattern, with, count, within, recovery, make, flags } = self;
        flags.search.check_list("catalyze")?;
        let request = flags.search.request()?;
        let [mut pattern, catalysts, mut make] =
            flags.read([&[pattern], &with, make.as_slice()], &request, wiring)?;
        let none = format!(
            "no catalysts, up to {count} at once, are whole again {}by generation {within}; a higher \
             --count{} or --within looks further",
            if make.is_empty() { "" } else { "beside that pattern " },
            if recovery.is_some() { ", --recovery" } else { "" },
        );
        let (pattern, make) = (pattern.remove(0), make.pop());
        let catalyze = Catalyze { pattern, catalysts, count, within, recovery, make };
        flags.seek(&Construction::Catalyze(catalyze), &request, &none, wiring)
    }
}

/// What `--json` adds to a find.
#[derive(Serialize)]
#[serde(untagged)]
enum JsonFacts<'a> {
    Collision(Option<Keys<'a>>),
    Synthesis { ships: usize, generation: u64 },
    Catalysis { catalysts: usize, generation: u64 },
}

impl Flags {
    /// The worlds for each list of PATTERNs.
    fn read<const N: usize>(
        &self,
        lists: [&[OsString]; N],
        request: &SearchRequest,
        wiring: &Wiring,
    ) -> Result<[Vec<World>; N], Failure> {
        if lists.concat().iter().filter(|&pattern| pattern == "-").count() > 1 {
            return Err(Failure::Usage("only one PATTERN can be standard input".into()));
        }
        let mut opening = self.read.request(None, request.limits.max_memory)?;
        let mut worlds = [const { Vec::new() }; N];
        for (patterns, worlds) in lists.into_iter().zip(&mut worlds) {
            for pattern in patterns {
                worlds.push(wiring.read(pattern, &opening)?.world);
                // These say how to read one file, and the others are mostly names.
                (opening.read.index, opening.read.format) = (None, None);
            }
        }
        Ok(worlds)
    }

    fn seek(
        &self,
        construction: &Construction,
        request: &SearchRequest,
        none: &str,
        wiring: &Wiring,
    ) -> Result<(), Failure> {
        let verdict = wiring.search().construct(construction, request, &mut |find, facts| {
            let answer;
            let facts = match facts {
                Facts::Collision(identity) => {
                    let world = || find.document.world.clone();
                    answer =
                        identity.map(|identity| Answer { world: world(), identity, stats: None });
                    JsonFacts::Collision(answer.as_ref().map(Keys))
                }
                Facts::Synthesis { ships, generation } => {
                    JsonFacts::Synthesis { ships, generation }
                }
                Facts::Catalysis { catalysts, generation } => {
                    JsonFacts::Catalysis { catalysts, generation }
                }
            };
            self.search.report_with(&find, facts, wiring)
        })?;
        self.search.conclude(verdict, none, wiring)
    }
}

impl From<ConstructionError> for Failure {
    fn from(error: ConstructionError) -> Self {
        let cure = match error {
            ConstructionError::Halt(Halt::OutOfMemory) | ConstructionError::TooManyFinds => {
                "; lower --within or --threads, or raise --max-memory"
            }
            ConstructionError::NoGlider(_) => "; name one of its ships with --ship",
            _ => "",
        };
        Self::Failed(format!("{error}{cure}"))
    }
}
