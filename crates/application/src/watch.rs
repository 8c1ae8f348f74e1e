//! Showing a pattern a generation at a time.

use std::time::Duration;

use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::{Grid, Halt, Observer, TooLarge};
use num_bigint::BigUint;

use crate::ports::{Monitor, OutputError, Screen, Sleeper};
use life_engine::Simulation;

/// The longest sleep between looks at the user and the screen.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WatchError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Plays patterns at a steady pace.
pub struct Watch<'a> {
    pub screen: &'a mut dyn Screen,
    pub sleeper: &'a dyn Sleeper,
    pub monitor: Monitor<'a>,
}

impl Watch<'_> {
    /// Shows `frames` generations, `delay` apart, starting with the one given.
    ///
    /// # Errors
    /// When the grid is beyond memory, the screen fails, or the user interrupts.
    pub fn watch(
        &mut self,
        simulation: &mut Simulation,
        frames: &BigUint,
        delay: Duration,
    ) -> Result<(), WatchError> {
        check_grid(simulation)?;
        let mut shown = BigUint::ZERO;
        let mut due = self.sleeper.now();
        while shown < *frames {
            if shown > BigUint::ZERO {
                simulation.advance(&1u8.into(), &self.monitor)?;
                // Work counts towards the delay, and a late frame does not hurry the next ones.
                due = due.saturating_add(delay).max(self.sleeper.now());
                self.wait_until(due)?;
            }
            self.screen.show(simulation.world())?;
            shown += 1u8;
        }
        Ok(self.screen.finish()?)
    }

    fn wait_until(&mut self, due: Duration) -> Result<(), WatchError> {
        loop {
            let left = due.saturating_sub(self.sleeper.now());
            if left.is_zero() {
                return Ok(());
            }
            self.sleeper.sleep(left.min(LONGEST_SLEEP));
            if self.monitor.is_cancelled() {
                return Err(Halt::Cancelled.into());
            }
            self.screen.refresh()?;
        }
    }
}

/// A frame spells out the whole grid, however few cells live, and shares the memory with the engine.
fn check_grid(simulation: &mut Simulation) -> Result<(), TooLarge> {
    let room = (simulation.options().max_memory / 4).min(MAX_PACKED_BYTES);
    match simulation.world().topology.size() {
        Some(size) if Grid::bytes(size) + size.columns() as u64 > room => {
            Err(TooLarge::Grid { columns: size.columns() as u64, rows: size.rows() as u64 })
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use life_domain::Topology;
    use life_engine::Options;

    use super::*;
    use crate::fixtures::{Record, cancellation, glider, monitor, size};
    use crate::ports::{MockCancellation, MockScreen, MockSleeper};

    fn glider_on_torus(side: u64) -> Simulation {
        let world = glider().placed_on(Topology::torus(size(side, side)), None).unwrap();
        Simulation::new(world, Options::default())
    }

    /// The milliseconds at which frames appear, 200 apart, when drawing each takes as long as given.
    fn times(drawing: &'static [u64]) -> Vec<u128> {
        let (spent, times) = (Record::<Duration>::new(), Record::new());
        let mut sleeper = MockSleeper::new();
        let clock = spent.clone();
        sleeper.expect_now().returning(move || clock.items().iter().sum());
        let clock = spent.clone();
        sleeper.expect_sleep().returning(move |duration| clock.push(duration));

        let mut screen = MockScreen::new();
        let record = times.clone();
        screen.expect_finish().once().return_const(Ok(()));
        screen.expect_refresh().return_const(Ok(()));
        screen.expect_show().returning(move |world| {
            let frame = record.items().len();
            assert_eq!(world.generation, frame.into());
            record.push(spent.items().iter().sum::<Duration>().as_millis());
            spent.push(Duration::from_millis(drawing[frame]));
            Ok(())
        });
        let monitor = monitor(cancellation(false));
        let result = Watch { screen: &mut screen, sleeper: &sleeper, monitor }.watch(
            &mut glider_on_torus(8),
            &drawing.len().into(),
            Duration::from_millis(200),
        );
        assert_eq!(result, Ok(()));
        times.items()
    }

    #[test]
    fn frames_keep_to_the_delay_whatever_drawing_takes() {
        assert_eq!(times(&[30, 70, 0]), [0, 200, 400]);
    }

    #[test]
    fn a_late_frame_does_not_hurry_the_rest() {
        assert_eq!(times(&[900, 0, 0]), [0, 900, 1100]);
    }

    #[test]
    fn no_generations_show_no_frames() {
        assert_eq!(times(&[]), []);
    }

    #[test]
    fn an_interruption_cuts_a_sleep_short() {
        let slept = Record::new();
        let (mut sleeper, mut cancellation) = (MockSleeper::new(), MockCancellation::new());
        let record = slept.clone();
        sleeper.expect_now().return_const(Duration::ZERO);
        sleeper.expect_sleep().once().returning(move |duration| record.push(duration));
        cancellation.expect_is_cancelled().returning(move || slept.items() == [LONGEST_SLEEP]);
        let mut screen = MockScreen::new();
        screen.expect_show().once().return_const(Ok(()));
        let result =
            Watch { screen: &mut screen, sleeper: &sleeper, monitor: monitor(cancellation) }.watch(
                &mut glider_on_torus(8),
                &2u8.into(),
                Duration::MAX,
            );
        assert_eq!(result, Err(Halt::Cancelled.into()));
    }

    #[test]
    fn a_grid_beyond_memory_is_refused_before_any_frame() {
        let (screen, sleeper) = (&mut MockScreen::new(), &MockSleeper::new());
        let result = Watch { screen, sleeper, monitor: monitor(cancellation(false)) }.watch(
            &mut glider_on_torus(1_000_000),
            &1u8.into(),
            Duration::ZERO,
        );
        assert_eq!(result, Err(TooLarge::Grid { columns: 1_000_000, rows: 1_000_000 }.into()));
    }
}
