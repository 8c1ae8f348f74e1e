//! A chart of the population over time.

mod ranges;

use std::num::NonZeroUsize;

use life_domain::picture::{Chart, Point};
use life_domain::{Document, Size};
use life_engine::Options;
use num_bigint::BigUint;

use crate::ports::{PictureOutput, PictureWriter};
use crate::render::share_memory;
use crate::timeline::{PictureError, Sampler, Timeline};
use ranges::RangeFinder;

const USUAL_POINTS: u64 = 2000;
const MAX_POINTS: u64 = 1_000_001;
const MAX_MEMORY_FOR_RANGES: u64 = 256 << 20;

/// What to plot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlotRequest {
    pub generations: BigUint,
    pub every: Option<BigUint>,
    pub size: Size,
    pub logarithmic: bool,
    pub output: PictureOutput,
}

/// Runs a pattern and charts it.
pub struct Plot<'a> {
    pub pictures: &'a dyn PictureWriter,
    pub sampler: Sampler<'a>,
}

impl Plot<'_> {
    /// # Errors
    /// When there would be too many points, the run stops early, or the picture cannot be written.
    pub fn plot(&self, document: Document, request: &PlotRequest) -> Result<(), PictureError> {
        let mut sampler = share_memory(self.sampler, request.size)?;
        let point_bytes = 160 + request.generations.bits() / 2;
        let most = MAX_POINTS.min(sampler.options.max_memory / 4 / point_bytes);
        let timeline = Timeline::new(
            &request.generations,
            request.every.as_ref(),
            USUAL_POINTS,
            most,
            "points",
        )?;
        self.pictures.check(&request.output)?;
        let for_ranges = MAX_MEMORY_FOR_RANGES.min(sampler.options.max_memory / 8);
        sampler.options.max_memory -= for_ranges;
        let options =
            Options { max_memory: for_ranges, ..Options::with_threads(NonZeroUsize::MIN) };
        let mut ranges = RangeFinder::new(timeline.steps(), options);
        let end = &document.world.generation + &request.generations;
        let mut points = Vec::new();
        sampler.sample(document.world, &timeline, |world| {
            let step = (&end - &world.generation).min(timeline.every().clone());
            let step = step.try_into().unwrap_or(u64::MAX);
            points.push(Point {
                generation: world.generation.clone(),
                population: world.pattern.population(),
                stretch: ranges.stretch(world, step, &sampler.monitor)?,
            });
            Ok(())
        })?;
        let chart = Chart {
            size: request.size,
            title: document.metadata.name,
            points,
            logarithmic: request.logarithmic,
        };
        Ok(self.pictures.chart(&chart, &request.output)?)
    }
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, World};

    use super::*;
    use crate::fixtures::{cancellation, monitor, size};
    use crate::ports::{Destination, MockPictureWriter};

    #[test]
    fn the_chart_has_the_start_each_step_and_the_end() {
        let mut pictures = MockPictureWriter::new();
        pictures.expect_check().once().return_const(Ok(()));
        pictures.expect_chart().once().returning(|chart, _| {
            let points = chart
                .points
                .iter()
                .map(|point| format!("{}:{}", point.generation, point.population));
            assert_eq!(points.collect::<Vec<_>>(), ["0:5", "2:7", "4:8", "5:9"]);
            Ok(())
        });
        let output = PictureOutput::new(Destination::StandardOutput, None).unwrap();
        let request = PlotRequest {
            generations: 5u8.into(),
            every: Some(2u8.into()),
            size: size(80, 50),
            logarithmic: false,
            output,
        };
        let r_pentomino = Document::of(World::of(Pattern::drawn(".## ##. .#.")));
        let sampler =
            Sampler { options: Options::default(), monitor: monitor(cancellation(false)) };
        Plot { pictures: &pictures, sampler }.plot(r_pentomino, &request).unwrap();
    }

    #[test]
    fn a_range_stands_only_for_the_generations_that_were_counted() {
        for (generations, counted, is_whole) in [(4000u64, 1, true), (1 << 40, 256, false)] {
            let mut pictures = MockPictureWriter::new();
            pictures.expect_check().return_const(Ok(()));
            pictures.expect_chart().once().returning(move |chart, _| {
                let stretches: Vec<_> = chart.points.iter().flat_map(|it| &it.stretch).collect();
                assert!(
                    stretches.iter().all(|it| it.range == (6..=8) && it.generations == counted)
                );
                assert!(!stretches.is_empty());
                assert_eq!(stretches.len() == chart.points.len() - 1, is_whole);
                Ok(())
            });
            let request = PlotRequest {
                generations: generations.into(),
                every: None,
                size: size(80, 50),
                logarithmic: false,
                output: PictureOutput::new(Destination::StandardOutput, None).unwrap(),
            };
            let beacon = Document::of(World::of(Pattern::drawn("##.. ##.. ..## ..##")));
            let sampler =
                Sampler { options: Options::default(), monitor: monitor(cancellation(false)) };
            Plot { pictures: &pictures, sampler }.plot(beacon, &request).unwrap();
        }
    }
}
