//! Every cell of a finite board, a byte each, for the rules in which empty space does not stay empty.

use life_domain::rule::Literal;
use life_domain::{Cell, Coordinates, Edges, Halt, Pattern, Phase, Size, Topology};
use num_bigint::BigUint;

use crate::context::{Context, Kernels};
use crate::offer::{Cost, Offer, Outlook, roughly};
use crate::stepper::{Stepper, at_most};

/// The cells of a slice of work.
const SLICE: u64 = 1 << 18;

const SECONDS_PER_CELL: f64 = 1e-8;

/// Two generations, one with its border, and two patterns made from them.
const BYTES_PER_CELL: u64 = 6;

#[derive(Clone)]
struct WholeBoard {
    phases: Vec<Literal>,
    size: Size,
    wraps: bool,
    cells: Vec<u8>,
}

pub fn offer(context: &Context<Kernels>, topology: Topology) -> Option<Box<dyn Offer>> {
    let Topology::Finite { size, edges: edges @ (Edges::Dead | Edges::Torus) } = topology else {
        return None;
    };
    let (phases, wraps) = (context.kernel.literal.clone(), edges == Edges::Torus);
    (!phases.is_empty())
        .then(|| Box::new(WholeBoard { phases, size, wraps, cells: Vec::new() }) as _)
}

impl Offer for WholeBoard {
    fn expect(&self, _: &Outlook) -> Cost {
        Cost::Seconds(roughly(self.size.area()) * SECONDS_PER_CELL)
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        let fits = self.size.area() <= max_memory / BYTES_PER_CELL;
        if fits { Ok(Box::new(self.clone())) } else { Err(Halt::OutOfMemory) }
    }
}

impl Stepper for WholeBoard {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.cells = vec![0; self.size.columns() * self.size.rows()];
        let cells = pattern.cell_states(&self.size.centred().corner).map_err(|_| Halt::TooWide)?;
        for (Coordinates { x, y }, Cell(state)) in cells {
            let index = usize::try_from(y * self.size.width() + x).ok();
            *index.and_then(|it| self.cells.get_mut(it)).ok_or(Halt::TooWide)? = state;
        }
        Ok(())
    }

    fn step(&mut self, most: &BigUint, phase: Phase) -> Result<BigUint, Halt> {
        let generations = at_most(most, usize::try_from(SLICE / self.size.area()).unwrap_or(0) + 1);
        for done in 0..generations {
            let rule = &self.phases[phase.after(done).index()];
            self.cells = rule.next_board(&self.cells, self.size.columns(), self.wraps);
        }
        Ok(generations.into())
    }

    fn pattern(&mut self) -> Pattern {
        let cells = self.size.coordinates().zip(self.cells.iter().copied().map(Cell));
        cells
            .filter(|(_, cell)| cell.is_alive())
            .collect::<Pattern>()
            .translated(&self.size.centred().corner)
    }
}
