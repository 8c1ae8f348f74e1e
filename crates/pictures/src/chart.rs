//! How the population over time is drawn.

use std::collections::BTreeMap;

use life_domain::brief;
use life_domain::picture::{Chart, Point, Stretch, Theme};
use num_bigint::BigUint;

use crate::axis::Axis;
use crate::canvas::{LETTER_WIDTH, LINE_HEIGHT};
use crate::drawing::{Anchor, Drawing, Shape};
use crate::palette::{Colour, Palette};

const TOP: usize = 56;
const BOTTOM: usize = 52;
const RIGHT: usize = 36;

impl<'a> From<&'a Chart> for Drawing<'a> {
    fn from(chart: &'a Chart) -> Self {
        let (width, height) = (chart.size.columns(), chart.size.rows());
        let plot_height = height.saturating_sub(TOP + BOTTOM).max(1);
        let population = population_axis(chart, plot_height / (3 * LINE_HEIGHT));
        let left = 24
            + LETTER_WIDTH
                * population.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
        let plot_width = width.saturating_sub(left + RIGHT).max(1);
        let (time, zero) = time_axis(chart, plot_width / 90);
        let bottom = TOP + plot_height;
        let x_at = |share: f64| left as f64 + share * plot_width as f64;
        let y_at = |share: f64| bottom as f64 - share * plot_height as f64;

        let across =
            |y, colour| Shape::Rectangle { x: left, y, width: plot_width, height: 1, colour };
        let down =
            |x, colour| Shape::Rectangle { x, y: TOP, width: 1, height: plot_height, colour };
        let label = |x, y, anchor, text| Shape::Text { x, y, anchor, colour: Colour::LABEL, text };
        let mut shapes = Vec::new();
        for (share, text) in &population.ticks {
            let y = y_at(*share) as usize;
            shapes.extend([across(y, Colour::GRID), label(left - 8, y, Anchor::End, text.clone())]);
        }
        for (share, text) in &time.ticks {
            let x = x_at(*share) as usize;
            shapes.extend([
                down(x, Colour::GRID),
                label(x, bottom + 14, Anchor::Middle, text.clone()),
            ]);
        }
        let time_name = if zero == BigUint::ZERO {
            "generation".into()
        } else {
            format!("generations after {}", brief(&zero))
        };
        // Zero has no place on a logarithmic axis, and what has died stays dead.
        let points = chart
            .points
            .iter()
            .filter(|point| !chart.logarithmic || point.population != BigUint::ZERO);
        let curve = points.map(|point| {
            (
                x_at(time.place(&(&point.generation - &zero))),
                y_at(population.place(&point.population)),
            )
        });
        shapes.extend(band(
            &chart.points,
            |generation| x_at(time.place(&(generation - &zero))) as usize,
            |count| y_at(population.place(&count.into())) as usize,
        ));
        shapes.extend([
            across(bottom, Colour::AXIS),
            down(left, Colour::AXIS),
            label(16, TOP - 20, Anchor::Start, "population".into()),
            label(left + plot_width / 2, bottom + 36, Anchor::Middle, time_name),
            Shape::Curve(curve.collect()),
        ]);
        shapes.extend(chart.title.as_ref().map(|title| Shape::Text {
            x: width / 2,
            y: 18,
            anchor: Anchor::Middle,
            colour: Colour::INK,
            text: title.chars().take(width / LETTER_WIDTH).collect(),
        }));
        Self {
            width,
            height,
            title: chart.title.as_deref(),
            shapes,
            palette: Palette::of(Theme::default()),
        }
    }
}

/// The ranges of the stretches that were counted, as rectangles that are whole pixels wide.
fn band(
    points: &[Point],
    x_of: impl Fn(&BigUint) -> usize,
    y_of: impl Fn(u64) -> usize,
) -> Vec<Shape> {
    let mut columns = BTreeMap::new();
    for Point { generation, stretch, .. } in points {
        let varying = stretch.as_ref().filter(|it| it.range.start() < it.range.end());
        let Some(Stretch { generations, range }) = varying else { continue };
        let (top, bottom, left) = (y_of(*range.end()), y_of(*range.start()), x_of(generation));
        for x in left..x_of(&(generation + generations + 1u8)).max(left + 1) {
            let column = columns.entry(x).or_insert((top, bottom));
            *column = (column.0.min(top), column.1.max(bottom));
        }
    }
    let columns: Vec<_> = columns.into_iter().collect();
    let runs = columns.chunk_by(|one, next| (one.0 + 1, one.1) == *next);
    runs.map(|run| {
        let (x, (top, bottom)) = run[0];
        let colour = Colour::LIFE.faded(0.5);
        Shape::Rectangle { x, y: top, width: run.len(), height: bottom - top + 1, colour }
    })
    .collect()
}

fn population_axis(chart: &Chart, most_ticks: usize) -> Axis {
    let populations = || {
        let ranges = chart.points.iter().filter_map(|point| Some(&point.stretch.as_ref()?.range));
        let ends = ranges.flat_map(|range| [*range.start(), *range.end()].map(BigUint::from));
        chart.points.iter().map(|point| point.population.clone()).chain(ends)
    };
    let highest = populations().max().unwrap_or_default();
    if chart.logarithmic {
        Axis::logarithmic(&populations().min().unwrap_or_default(), &highest, most_ticks)
    } else {
        Axis::from_zero(&highest, most_ticks)
    }
}

/// The axis, and the generation that it counts from: not zero where the labels would all look alike.
fn time_axis(chart: &Chart, most_ticks: usize) -> (Axis, BigUint) {
    let generation =
        |point: Option<&Point>| point.map(|point| point.generation.clone()).unwrap_or_default();
    let (first, last) = (generation(chart.points.first()), generation(chart.points.last()));
    let zero = if first > (&last - &first) * 100u8 { first.clone() } else { BigUint::ZERO };
    (Axis::linear(&(first - &zero), &(last - &zero), most_ticks), zero)
}
