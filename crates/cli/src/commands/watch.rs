//! The five-argument form.

use std::ffi::OsString;
use std::time::Duration;

use clap::ValueHint;
use life_application::watch::{Watch, WatchError};
use life_domain::{Columns, Rows, Size, Topology};
use life_engine::Simulation;
use life_infrastructure::screen::standard_screen;
use life_infrastructure::sleeper::ThreadSleeper;
use num_bigint::BigUint;

use crate::arguments::{EngineFlags, PATTERN_HELP, ReadFlags, count, values};
use crate::failure::Failure;
use crate::wiring::Wiring;

#[derive(clap::Args)]
pub struct WatchArguments {
    #[arg(help = PATTERN_HELP, value_hint = ValueHint::FilePath)]
    pattern: OsString,

    /// The height of the torus to watch it on
    #[arg(value_parser = values::side)]
    rows: u64,

    /// The width of the torus
    #[arg(value_parser = values::side)]
    columns: u64,

    /// How many frames to show, starting with the pattern as given
    #[arg(value_parser = count::count)]
    generations: BigUint,

    /// Seconds from one frame to the next, such as 1, 0.05 or 0
    #[arg(value_parser = values::seconds)]
    delay: Duration,

    #[command(flatten)]
    read: ReadFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

impl WatchArguments {
    pub fn execute(self, wiring: &Wiring) -> Result<(), Failure> {
        let size = Size::new(Rows(self.rows), Columns(self.columns)).map_err(Failure::failed)?;
        let options = self.engine.options()?;
        let request = self.read.request(Some(Topology::torus(size)), options.max_memory)?;
        let world = wiring.read(&self.pattern, &request)?.world;
        let mut watch = Watch {
            screen: &mut *standard_screen(&wiring.signals),
            sleeper: &ThreadSleeper::default(),
            monitor: wiring.monitor(),
        };
        let shown =
            watch.watch(&mut Simulation::new(world, options), &self.generations, self.delay);
        shown.map_err(|error| match error {
            WatchError::TooLarge(error) => Failure::failed(error),
            WatchError::Halt(halt) => halt.into(),
            WatchError::Output(error) => error.into(),
        })
    }
}
