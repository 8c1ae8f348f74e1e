//! On a grid: an engine that knows its edges while the cells fill it or are near them, and
//! otherwise the engines of the plane.

use std::time::Duration;

use life_domain::{Edges, Halt, Pattern, Summary, Topology};
use num_bigint::BigUint;
use web_time::Instant;

use super::plane::PlaneChooser;
use crate::byte_tiles::ByteTiles;
use crate::context::{AnyKernel, Context};
use crate::dense::Dense;
use crate::seams::{Seamed, clearance};
use crate::stepper::Stepper;

pub struct GridChooser {
    context: Context<AnyKernel>,
    topology: Topology,
    inner: Box<dyn Stepper>,
    /// Whether the engine knows the edges itself.
    is_direct: bool,
    until_review: Duration,
    spent: Duration,
}

impl GridChooser {
    pub fn new(context: &Context<AnyKernel>, topology: Topology) -> Self {
        Self {
            context: context.clone(),
            topology,
            inner: seamed(context, topology),
            is_direct: false,
            until_review: context.thresholds.first_grid_review,
            spent: Duration::ZERO,
        }
    }

    fn review_gap(&self, review_started: Instant) -> Duration {
        self.context.thresholds.grid_review_gap * review_started.elapsed()
    }

    fn prefers_direct(&self, pattern: &Pattern) -> bool {
        let thresholds = self.context.thresholds;
        match (self.context.for_bits(), self.topology) {
            (Some(context), Topology::Finite { size, edges }) => {
                // Away from the dense engine, all edges but a torus's mean short sweeps of tiles.
                let (block_cost, least) = match edges {
                    Edges::Torus => (16 << 12, thresholds.small_grid),
                    _ => (64 << 12, thresholds.small_grid / 8),
                };
                let affordable = pattern.live_blocks().saturating_mul(block_cost).max(least);
                Dense::fits(&context, size) && Dense::work_with(size, edges) <= affordable
            }
            (Some(_), _) => false,
            (None, topology) => pattern
                .bounds()
                .is_some_and(|bounds| clearance(topology, &bounds) < thresholds.clear_of_edges),
        }
    }

    fn direct(&self) -> Option<Box<dyn Stepper>> {
        let context = &self.context;
        match (&context.kernel, self.topology) {
            (AnyKernel::Bytes(kernel), topology) => {
                Some(Box::new(ByteTiles::new(&context.with_kernel(kernel), topology)))
            }
            (AnyKernel::Bits(kernel), Topology::Finite { size, edges }) => {
                log::debug!("running on dense");
                Some(Box::new(Dense::new(&context.with_kernel(kernel), size, edges).ok()?))
            }
            _ => None,
        }
    }
}

fn seamed(context: &Context<AnyKernel>, topology: Topology) -> Box<dyn Stepper> {
    Box::new(Seamed::new(Box::new(PlaneChooser::new(context)), topology, context.for_bits()))
}

impl Stepper for GridChooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let started = Instant::now();
        if self.prefers_direct(pattern) != self.is_direct {
            let was_direct = std::mem::take(&mut self.is_direct);
            self.inner = seamed(&self.context, self.topology);
            if !was_direct && let Some(direct) = self.direct() {
                (self.inner, self.is_direct) = (direct, true);
            }
        }
        if self.is_direct && self.inner.load(pattern).is_ok() {
            self.until_review = self.until_review.max(self.review_gap(started));
            return Ok(());
        }
        if std::mem::take(&mut self.is_direct) {
            self.inner = seamed(&self.context, self.topology);
        }
        self.inner.load(pattern)
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        let started = Instant::now();
        if self.until_review.is_zero() {
            let pattern = self.inner.pattern();
            if self.prefers_direct(&pattern) != self.is_direct {
                self.load(&pattern)?;
            }
            self.until_review = self.spent.max(self.review_gap(started));
        }
        let done = self.inner.step(most, odd);
        self.spent += started.elapsed();
        self.until_review = self.until_review.saturating_sub(started.elapsed());
        done
    }

    fn pattern(&mut self) -> Pattern {
        self.inner.pattern()
    }

    fn summary(&mut self) -> Summary {
        self.inner.summary()
    }
}
