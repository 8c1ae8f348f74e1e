//! The flags that say how to read a pattern, and on what rule and grid to put it.

use life_application::open::OpenRequest;
use life_domain::printable::inline;
use life_domain::{Rule, Size, Topology};
use life_engine::Options;
use life_formats::InputFormat;

use super::{EngineFlags, values};
use crate::failure::Failure;

/// For commands that read a pattern and run it.
#[derive(clap::Args)]
pub struct SimulationFlags {
    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    pub engine: EngineFlags,
}

impl SimulationFlags {
    pub fn request(&self) -> Result<(OpenRequest, Options), Failure> {
        let options = self.engine.options()?;
        Ok((self.source.request(options.max_memory)?, options))
    }
}

/// For commands that read a pattern.
#[derive(clap::Args)]
pub struct SourceFlags {
    #[command(flatten)]
    read: ReadFlags,

    #[command(flatten)]
    grid: GridFlags,
}

impl SourceFlags {
    pub fn request(&self, max_memory: u64) -> Result<OpenRequest, Failure> {
        self.read.request(self.grid.topology(), max_memory)
    }
}

/// For commands that make a pattern.
#[derive(clap::Args)]
pub struct WorldFlags {
    #[command(flatten)]
    rule: RuleFlag,

    #[command(flatten)]
    grid: GridFlags,
}

impl WorldFlags {
    pub fn request(&self, max_memory: u64) -> Result<OpenRequest, Failure> {
        self.rule.request(self.grid.topology(), max_memory)
    }
}

/// For a command whose grid comes from elsewhere.
#[derive(clap::Args)]
pub struct ReadFlags {
    /// Read PATTERN as this format, where its content leaves doubt
    #[arg(long, value_name = "FORMAT", help_heading = "Pattern", value_parser = values::one_of(
        InputFormat::ALL.map(|format| (format.name(), format))
    ))]
    from: Option<InputFormat>,

    /// Take this pattern of a file that holds many, counting from 0
    #[arg(long, value_name = "N", help_heading = "Pattern", value_parser = values::small_count)]
    index: Option<u32>,

    #[command(flatten)]
    rule: RuleFlag,

    /// With no, run a History or Super rule as the two-state rule under its marks
    #[arg(long, help_heading = "Pattern", value_parser = values::one_of([("yes", true), ("no", false)]))]
    #[arg(require_equals = true, num_args = 0..=1, default_value = "yes", default_missing_value = "yes")]
    #[arg(action = clap::ArgAction::Set, value_name = "yes|no", hide_possible_values = true)]
    marks: bool,
}

impl ReadFlags {
    pub fn request(&self, grid: Option<Topology>, max_memory: u64) -> Result<OpenRequest, Failure> {
        let mut request = self.rule.request(grid, max_memory)?;
        (request.read.format, request.read.keeps_marks) = (self.from, self.marks);
        request.read.index = self.index.map(|index| index as usize);
        Ok(request)
    }
}

/// It is read after the other flags, since a rule table has to stay within `--max-memory`.
#[derive(clap::Args)]
pub struct RuleFlag {
    /// A rule such as B36/S23, WireWorld or my.rule, with any suffix for a grid (B3/S23:T10,8)
    #[arg(long, help_heading = "Pattern")]
    rule: Option<String>,
}

impl RuleFlag {
    /// For a command that has no use for a grid or for marks.
    pub fn on_the_plane(&self, max_memory: u64) -> Result<Option<Rule>, Failure> {
        let OpenRequest { read, topology } = self.request(None, max_memory)?;
        match topology {
            None | Some(Topology::Plane) => Ok(read.rule.map(|rule| rule.without_marks())),
            Some(grid) => Err(Failure::Usage(format!(
                "invalid --rule: this command runs on the infinite plane; leave out {grid}"
            ))),
        }
    }

    /// The grid is the suffix's or the other arguments', which must agree if both are given.
    fn request(&self, grid: Option<Topology>, max_memory: u64) -> Result<OpenRequest, Failure> {
        let mut request = OpenRequest::within(max_memory);
        if let Some(text) = &self.rule {
            request =
                request.with_rule(life_storage::parse_rule(text, max_memory).map_err(|error| {
                    Failure::Usage(format!(
                        "invalid value '{}' for '--rule <RULE>': {error}",
                        inline(text)
                    ))
                })?);
        }
        match (request.topology, grid) {
            (Some(suffix), Some(grid)) if suffix != grid => Err(Failure::Usage(
                "the suffix of --rule conflicts with the grid that --torus, --bounded or ROWS and \
                 COLUMNS give; leave one of them out"
                    .into(),
            )),
            (suffix, grid) => Ok(OpenRequest { topology: suffix.or(grid), ..request }),
        }
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct GridFlags {
    /// Centre the pattern on a grid whose edges wrap
    #[arg(long, value_name = "WxH", value_parser = values::size, allow_hyphen_values = true)]
    #[arg(help_heading = "Pattern")]
    torus: Option<Size>,

    /// Centre the pattern on a grid with dead edges
    #[arg(long, value_name = "WxH", value_parser = values::size, allow_hyphen_values = true)]
    #[arg(help_heading = "Pattern")]
    bounded: Option<Size>,
}

impl GridFlags {
    fn topology(&self) -> Option<Topology> {
        self.torus.map(Topology::torus).or(self.bounded.map(Topology::bounded))
    }
}
