//! A gallery as one pattern, in which the objects never touch.
//!
//! Objects that move upwards faster lie in higher bands, and within a band those that move leftwards
//! faster lie further left. So the gap between two objects never shrinks.

use std::cmp::Ordering;

use life_analysis::{Identity, Motion, Settled};
use life_domain::{Bounds, Document, Halt, Metadata, Observer, Pattern, Position, Topology};
use life_engine::{Options, Simulation};
use life_formats::Warning;

use super::exhibit::Exhibit;
use super::{Gallery, GalleryError, Unreported};

/// Wide enough for a label, and the width that a row of objects may reach before it wraps.
const NARROWEST_PLOT: i64 = 30;
const USUAL_WIDTH: i64 = 300;

/// How long a pattern is given room for, if it never settles, and at most.
const UNSETTLED_SPAN: u64 = 256;
const LONGEST_SPAN: u64 = 1 << 15;

const STILL: Motion = Motion { period: 1, dx: 0, dy: 0 };

/// An object, and the room that it needs.
struct Plot {
    /// With the top-left corner of the room at the origin.
    cells: Pattern,
    width: i64,
    height: i64,
    motion: Motion,
    name: String,
}

impl Gallery {
    /// The objects in one pattern, with a `LifeViewer` label for each among its comments. There is a
    /// warning if some grow, or send out ships, and so may reach others in the end.
    ///
    /// # Errors
    /// When their rules differ or they are not on the plane, or a run stops early.
    pub fn document(
        &self,
        options: Options,
        observer: &dyn Observer,
    ) -> Result<(Document, Option<Warning>), GalleryError> {
        let mut world = self.common_world()?;
        if world.topology != Topology::Plane {
            return Err(GalleryError::Grid(world.rule_text()));
        }
        let plots = self.exhibits.iter().map(|it| Plot::of(it, options, &Unreported(observer)));
        let mut plots = plots.collect::<Result<Vec<_>, _>>()?;
        plots.sort_by(|one, other| one.down(other).then(one.across(other)));
        let (places, mut labels) = (places(&plots), Vec::new());
        for (plot, &(x, y)) in plots.iter().zip(&places) {
            world.pattern = world.pattern.union(&plot.cells.translated(&Position::new(x, y)));
        }
        let corner = world.pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
        for (plot, &(x, y)) in plots.iter().zip(&places) {
            let Position { x, y } =
                &Position::new(x + plot.width / 2, y + plot.height - 4) - &corner;
            labels.push(format!("[[ LABEL {x} {y} 4 \"{}\" ]]", plot.name.replace('"', "'")));
        }
        let comments = self.notes.iter().cloned().chain(labels).collect();
        let metadata = Metadata { name: Some(self.title.clone()), comments, ..Metadata::default() };
        let spreading = self.exhibits.iter().filter(|it| spreads(&it.identity)).count();
        let text =
            format!("{spreading} of the patterns keep spreading, and may reach others in the end");
        let warning = (spreading > 0).then_some(Warning { text, advice: None });
        Ok((Document { world, metadata, frame: None }, warning))
    }
}

fn spreads(identity: &Identity) -> bool {
    match identity {
        Identity::Periodic(_) | Identity::Dies { .. } => false,
        Identity::Settles(Settled { ash: Some(ash), .. }) => {
            ash.keys().any(|code| code.starts_with("xq") || code.starts_with("ov_q"))
        }
        Identity::Settles(settled) => settled.period.is_none(),
        _ => true,
    }
}

/// The top-left corner of each plot.
fn places(plots: &[Plot]) -> Vec<(i64, i64)> {
    let area: i64 = plots.iter().map(|plot| plot.width * plot.height).sum();
    let (widest, mut top, mut places) = (USUAL_WIDTH.max(area.isqrt()), 0, Vec::new());
    for band in plots.chunk_by(|one, next| one.down(next).is_eq()) {
        let (mut right, mut bottom) = (0, top);
        for fleet in band.chunk_by(|one, next| one.across(next).is_eq()) {
            let (left, mut x, mut y, mut next_row) = (right, right, top, top);
            for plot in fleet {
                if x - left + plot.width > widest {
                    (x, y) = (left, next_row);
                }
                places.push((x, y));
                (x, next_row) = (x + plot.width, next_row.max(y + plot.height));
                right = right.max(x);
            }
            bottom = bottom.max(next_row);
        }
        top = bottom;
    }
    places
}

impl Plot {
    fn of(
        exhibit: &Exhibit,
        options: Options,
        observer: &dyn Observer,
    ) -> Result<Self, GalleryError> {
        let mut simulation = Simulation::new(exhibit.world.clone(), options);
        let phase = exhibit.world.phase();
        simulation
            .advance(&((phase.period() - phase.index()) % phase.period()).into(), observer)?;
        let cells = simulation.world().pattern.clone();
        let span = match &exhibit.identity {
            Identity::Periodic(periodic) => periodic.motion.period,
            Identity::Settles(Settled { lifespan, .. }) => lifespan + UNSETTLED_SPAN / 4,
            Identity::Dies { lifespan } => *lifespan,
            _ => UNSETTLED_SPAN,
        };
        let envelope = envelope(&mut simulation, span.min(LONGEST_SPAN), observer)?;
        // A ship strays from a steady flight by at most the move of one period.
        let motion = exhibit.motion().unwrap_or(STILL);
        let stray = motion.dx.unsigned_abs().max(motion.dy.unsigned_abs());
        let room = envelope.grown(&(stray + exhibit.world.rule.reach() as u64 + 4).into());
        let size = room.size().filter(|it| it.area() < 1 << 40).ok_or(GalleryError::TooLarge)?;
        let width = size.width().max(NARROWEST_PLOT);
        // Triangles keep their direction only if they move by even numbers.
        let even = |length: i64| length + length % 2;
        let by = &Position::new((width - size.width()) / 2, 0) - &room.corner;
        let by = Position::new((by.x + 1) >> 1 << 1, (by.y + 1) >> 1 << 1);
        let (width, height) = (even(width), even(size.height() + 4));
        Ok(Self { cells: cells.translated(&by), width, height, motion, name: exhibit.name() })
    }

    /// Compares how fast two move rightwards.
    fn across(&self, other: &Self) -> Ordering {
        self.compared(other, |motion| motion.dx)
    }

    fn down(&self, other: &Self) -> Ordering {
        self.compared(other, |motion| motion.dy)
    }

    fn compared(&self, other: &Self, part: fn(Motion) -> i64) -> Ordering {
        let scaled = |a: &Self, b: &Self| i128::from(part(a.motion)) * i128::from(b.motion.period);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

/// The rectangle that holds this generation and the next `span`.
fn envelope(
    simulation: &mut Simulation,
    span: u64,
    observer: &dyn Observer,
) -> Result<Bounds, Halt> {
    let mut all = simulation.summary().bounds.unwrap_or(Bounds::new(Position::default(), 1u8, 1u8));
    for _ in 0..span {
        simulation.advance(&1u8.into(), observer)?;
        all = simulation.summary().bounds.iter().fold(all, |all, now| all.including(now));
    }
    Ok(all)
}
