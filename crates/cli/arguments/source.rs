//! The flags that say how to read a pattern, and on what rule and grid to put it.

use life_application::open::OpenRequest;
use life_domain::rule::RuleSpec;
use life_domain::{Rule, Size, Topology};
use life_engine::Options;
use life_formats::{InputFormat, ReadOptions};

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
    /// The rule keeps any marks.
    pub fn rule_and_topology(&self) -> Result<(Rule, Topology), Failure> {
        let rule = self.rule.rule().unwrap_or_default();
        let topology = self.rule.topology(self.grid.topology())?.unwrap_or_default();
        let topology = rule.grid_for(topology).map_err(Failure::failed)?;
        Ok((rule, topology))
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

    #[command(flatten)]
    rule: RuleFlag,

    /// Keep the marks and trails of a History rule, and do not run it as a two-state rule
    #[arg(long, help_heading = "Pattern")]
    marks: bool,
}

impl ReadFlags {
    pub fn request(&self, grid: Option<Topology>, max_memory: u64) -> Result<OpenRequest, Failure> {
        let read = ReadOptions {
            format: self.from,
            rule: self.rule.rule(),
            max_memory,
            keeps_marks: self.marks,
            ..ReadOptions::default()
        };
        Ok(OpenRequest { read, topology: self.rule.topology(grid)? })
    }
}

#[derive(clap::Args)]
pub struct RuleFlag {
    /// A rule such as B36/S23, WireWorld or my.rule, with any suffix for a grid (B3/S23:T10,8)
    #[arg(long, help_heading = "Pattern", value_parser = life_storage::parse_rule)]
    rule: Option<RuleSpec>,
}

impl RuleFlag {
    /// For a command that has no use for a grid.
    pub fn on_the_plane(&self) -> Result<Option<Rule>, Failure> {
        match self.topology(None)? {
            None | Some(Topology::Plane) => Ok(self.rule().map(|rule| rule.without_history())),
            Some(grid) => Err(Failure::Usage(format!(
                "invalid --rule: this command runs on the infinite plane; leave out {grid}"
            ))),
        }
    }

    pub fn rule(&self) -> Option<Rule> {
        self.rule.as_ref().map(|spec| spec.rule.clone())
    }

    /// The suffix's grid or the other arguments', which must agree if both are given.
    fn topology(&self, grid: Option<Topology>) -> Result<Option<Topology>, Failure> {
        match (self.rule.as_ref().and_then(|spec| spec.topology), grid) {
            (Some(suffix), Some(grid)) if suffix != grid => Err(Failure::Usage(
                "the suffix of --rule conflicts with the grid that --torus, --bounded or ROWS and \
                 COLUMNS give; leave one of them out"
                    .into(),
            )),
            (suffix, grid) => Ok(suffix.or(grid)),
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
