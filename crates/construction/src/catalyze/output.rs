//! The pattern that a catalysed reaction is to become, apart from ships that are leaving.

use life_domain::{Coordinates, Phase, Rect, Rule, World};
use life_objects::{Cells, Object, Separator};

use super::reaction::Reaction;
use crate::ConstructionError;
use crate::bits::Bits;
use crate::board::Board;
use crate::form::{MAX_PERIOD, Shape};
use crate::input::listed;
use crate::stepper::Stepper;

/// The longest period of a ship that is known to be leaving.
const MAX_SHIP_PERIOD: usize = 64;

pub struct Output {
    /// One for each different orientation, and none if it is empty.
    images: Vec<Shape>,
    phase: Phase,
}

impl Output {
    pub fn new(world: &World, rule: &Rule) -> Result<Self, ConstructionError> {
        let ((cells, phase), mut images) = (listed(world, rule)?, Vec::<Shape>::new());
        for image in rule.orientations().into_iter().map(|to| cells.oriented(to)) {
            if !image.is_empty() && images.iter().all(|known| known.cells != image) {
                images.push(Shape::new(image, rule));
            }
        }
        Ok(Self { images, phase })
    }
}

/// A thread's means of looking for the output.
pub struct Outputs<'a> {
    output: &'a Output,
    separator: Separator,
    rest: Board,
    live: Bits,
}

impl<'a> Outputs<'a> {
    pub fn new(output: &'a Output, rule: &Rule) -> Self {
        let (rest, live) = (Board::empty(rule), Bits::default());
        Self { output, separator: Separator::new(rule), rest, live }
    }

    /// The reaction's catalysts must be whole.
    pub fn is_made_by(&mut self, reaction: &Reaction, stepper: &mut Stepper) -> bool {
        let Self { output, separator, rest, live } = self;
        if stepper.phase(reaction.time) != output.phase {
            return false;
        }
        reaction.without_catalysts(rest);
        let mut is_all_beside = |shape: Option<(&Shape, Coordinates)>| {
            let mut others = reaction.board.clone();
            shape.inspect(|&(shape, by)| others.toggle(&shape.board, by));
            let bounds = shape.map(|(shape, by)| shape.bounds.moved(by));
            are_leaving(&others.cells(), bounds, reaction, separator, stepper)
        };
        if output.images.is_empty() {
            return is_all_beside(None);
        }
        rest.live_cells(live);
        live.cells().any(|first| {
            let mut images = output.images.iter().map(|it| (it, first - it.cells[0]));
            images.any(|(it, by)| it.is_whole_on(rest, by) && is_all_beside(Some((it, by))))
        })
    }
}

/// Whether the cells are the catalysts, and ships that will never meet them or each other, and that
/// are moving away from the output's bounds.
fn are_leaving(
    cells: &Cells,
    output: Option<Rect>,
    reaction: &Reaction,
    separator: &mut Separator,
    stepper: &mut Stepper,
) -> bool {
    let catalysts = || reaction.catalysts.iter().map(|it| it.object);
    let standing: usize = catalysts().map(|it| it.at(reaction.time).0.cells.len()).sum();
    if cells.len() == standing {
        return true;
    }
    let periods = catalysts().map(|it| it.form.period() as usize);
    let max_period = periods.fold(1, usize::saturating_mul).clamp(MAX_SHIP_PERIOD, MAX_PERIOD);
    let phase = stepper.phase(reaction.time);
    stepper.sandbox.load(cells, phase);
    let is_leaving = |ship: &Object| {
        let cells = ship.cells_after(0).map(|(at, _)| Rect::of(at));
        let (bounds, shift) =
            (cells.fold(Rect::default(), Rect::including), ship.species.track.shift());
        output.is_none_or(|output| bounds.has_left(output, shift, 0))
    };
    separator.settled(&mut *stepper.sandbox, 4, max_period).is_some_and(|objects| {
        let (ships, still): (Vec<_>, Vec<_>) =
            objects.iter().partition(|it| it.species.track.moves());
        still.iter().map(|it| it.cells_after(0).count()).sum::<usize>() == standing
            && ships.into_iter().all(is_leaving)
    })
}
