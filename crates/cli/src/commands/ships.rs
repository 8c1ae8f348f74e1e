//! `life ships`.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::ValueHint;
use life_application::open::OpenRequest;
use life_application::ports::Console;
use life_application::search::{Answer, SeekShips, ShipRequest, Verdict};
use life_domain::World;
use life_search::{Share, ShipSearch, ShipSymmetry, Speed, Status};

use crate::arguments::{RuleFlag, SearchFlags, values};
use crate::failure::Failure;
use crate::shell::quoted;
use crate::wiring::Wiring;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life ships c/4d
  life ships c/10 --width 5 --symmetry even -o copperhead.rle
  life ships '(2,1)c/8' --rule B2n3/S23-q
  life ships 2c/7 --width 9 --symmetry even --state weekender.state")]
pub struct ShipsArguments {
    /// Such as c/10, 2c/5, c/4d (diagonal) or (2,1)c/6, over the ship's least period
    speed: Speed,

    /// The free columns, which a mirror doubles [default: one width after another]
    #[arg(long, value_name = "W", value_parser = positive)]
    width: Option<NonZeroUsize>,

    /// A symmetry about the ship's way [default: none, or each in turn without --width]
    #[arg(long, value_name = "S", value_parser = values::one_of(ShipSymmetry::NAMED))]
    symmetry: Option<ShipSymmetry>,

    /// Go on from the front of a ship, which has its head upwards
    #[arg(long, value_name = "PARTIAL", value_hint = ValueHint::FilePath)]
    extend: Option<OsString>,

    /// Stop after this many ships
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    count: NonZeroUsize,

    /// Keep the search in this file, from which the same command resumes
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,

    /// Search only one of N independent parts, from 1/N to N/N
    #[arg(long, value_name = "I/N")]
    share: Option<Share>,

    #[command(flatten)]
    search: SearchFlags,

    #[command(flatten)]
    rule: RuleFlag,
}

fn positive(text: &str) -> Result<NonZeroUsize, String> {
    values::small_positive(text).map(|it: NonZeroU32| it.try_into().unwrap_or(NonZeroUsize::MAX))
}

impl ShipsArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let request = self.search.request()?;
        if self.count.get() > 1 {
            self.search.check_list("--count")?;
        }
        let search = self.sought(request.limits.max_memory, wiring)?;
        let ships = ShipRequest { search, state: self.state.clone() };
        let seek = SeekShips { store: &wiring.files };
        let finds = &mut |find| self.search.report(&find, wiring);
        let show = &|Status { width, symmetry, depth, queue, longest }| {
            let symmetry = symmetry.name();
            wiring.progress.describe(format!(
                "width {width}, symmetry {symmetry}: depth {depth}, queue {queue}, longest partial {longest} rows"
            ));
        };
        let answer = wiring.search().ships(&seek, (&ships, self.count), &request, finds, show)?;
        if let Some(note) = self.note(&answer) {
            wiring.console.tell(&format!("{note}\n"));
        }
        self.search.conclude_with(&answer, &none(&ships.search), wiring)
    }

    /// Without `--rule`, the pattern of `--extend` gives the rule too.
    fn sought(&self, max_memory: u64, wiring: &Wiring) -> Result<ShipSearch, Failure> {
        let mut opening = OpenRequest::within(max_memory);
        opening.read.rule = self.rule.on_the_plane(max_memory)?;
        let World { pattern: front, rule, .. } = match &self.extend {
            Some(front) => wiring.read(front, &opening)?.world.seen_through_marks(),
            None => World { rule: opening.read.rule.unwrap_or_default(), ..World::default() },
        };
        let Self { speed, width, symmetry, share, .. } = *self;
        Ok(ShipSearch { rule, speed, width, symmetry, front, share: share.unwrap_or_default() })
    }

    fn note(&self, &Answer { verdict, new, earlier, .. }: &Answer) -> Option<String> {
        let state = self.state.as_ref().map(quoted);
        match verdict {
            Verdict::Unknown => state.map(|it| format!("saved in {it}; the same command goes on from there")),
            Verdict::Found if earlier + new < self.count.get() => {
                Some(format!("the search is complete, with {} in all", earlier + new))
            }
            Verdict::Found if new == 0 => state.map(|it| {
                format!("{it} already holds {earlier}; -o FILE writes its finds, and a higher --count looks further")
            }),
            _ => None,
        }
    }
}

/// What a search without a find has ruled out.
fn none(search: &ShipSearch) -> String {
    let ShipSearch { rule, speed, width, symmetry, front, share } = search;
    if let Some(reason) = search.obstacle() {
        return format!("{rule} has no {speed} ship, because {reason}");
    }
    let parts = [
        Some(format!("there is no {speed} ship")),
        (!front.is_empty()).then(|| "with that front".into()),
        width.map(|width| format!("of width {width}")),
        symmetry.map(|symmetry| format!("in the symmetry {}", symmetry.name())),
        (!share.is_whole()).then(|| format!("in share {share}")),
    ];
    let ruled_out = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
    match width {
        Some(width) => format!("{ruled_out}; --width {} looks further", width.get() + 1),
        None => format!("{ruled_out} within the widths that can be searched"),
    }
}
