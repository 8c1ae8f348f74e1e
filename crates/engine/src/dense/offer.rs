//! What the dense engine supports and expects to cost, on a grid and on the plane.

use life_domain::{Edges, Halt, Size, Topology};

use super::Dense;
use super::expanding::Expanding;
use crate::context::{Context, Kernels};
use crate::offer::{Cost, Offer, Outlook, roughly};
use crate::stepper::Stepper;

struct OnAGrid(Context, Size, Edges);

struct OnThePlane(Context);

pub fn offer(context: &Context<Kernels>, topology: Topology) -> Option<Box<dyn Offer>> {
    let Topology::Finite { size, edges } = topology else { return None };
    Some(Box::new(OnAGrid(context.for_bits()?, size, edges)))
}

pub fn expanding_offer(context: &Context<Kernels>) -> Option<Box<dyn Offer>> {
    Some(Box::new(OnThePlane(context.for_bits()?)))
}

/// Each request ends with a look at all the cells, and keeps them from staying in the cache.
fn cost(context: &Context, size: Option<Size>, edges: Edges, outlook: &Outlook) -> Cost {
    Cost::Seconds(size.filter(|&size| Dense::fits(context, size)).map_or(f64::INFINITY, |size| {
        let passes = context.kernel.slowness() + 1.0 / roughly(outlook.request);
        let cells = roughly(Dense::work(size)) * passes / roughly(Dense::band_count(context, size));
        (cells + roughly(Dense::work_on_edges(size, edges))) * crate::kernel::SECONDS_PER_CELL
    }))
}

impl Offer for OnAGrid {
    fn expect(&self, outlook: &Outlook) -> Cost {
        cost(&self.0, Some(self.1), self.2, outlook)
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        Ok(Box::new(Dense::new(&self.0.with_memory(max_memory), self.1, self.2)?))
    }
}

impl Offer for OnThePlane {
    fn expect(&self, outlook: &Outlook) -> Cost {
        cost(&self.0, Expanding::size_for(&self.0, &outlook.bounds), Edges::Dead, outlook)
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        Ok(Box::new(Expanding::new(&self.0.with_memory(max_memory))))
    }
}
