//! On a finite grid: every cell while the grid is small or well filled, else only the live ones.

use std::time::{Duration, Instant};

use life_domain::{Edges, Halt, Pattern, Size, Topology};
use num_bigint::BigUint;

use super::plane::PlaneChooser;
use crate::context::Context;
use crate::dense::Dense;
use crate::seams::Seamed;
use crate::stepper::Stepper;

pub struct GridChooser {
    context: Context,
    size: Size,
    edges: Edges,
    inner: Box<dyn Stepper>,
    is_dense: bool,
    until_review: Duration,
    spent: Duration,
}

impl GridChooser {
    pub fn new(context: &Context, size: Size, edges: Edges) -> Self {
        let inner = seamed(context, size, edges);
        Self {
            context: context.clone(),
            size,
            edges,
            inner,
            is_dense: false,
            until_review: context.thresholds.first_grid_review,
            spent: Duration::ZERO,
        }
    }

    fn review_gap(&self, review_started: Instant) -> Duration {
        self.context.thresholds.grid_review_gap * review_started.elapsed()
    }

    fn prefers_dense(&self, pattern: &Pattern) -> bool {
        // A torus redraws its seams rarely. Other edges may do so every generation.
        let block_cost = 4096 * if self.edges == Edges::Torus { 16 } else { 256 };
        Dense::fits(&self.context, self.size)
            && Dense::work(self.size)
                <= pattern
                    .live_blocks()
                    .saturating_mul(block_cost)
                    .max(self.context.thresholds.small_grid)
    }
}

fn seamed(context: &Context, size: Size, edges: Edges) -> Box<dyn Stepper> {
    Box::new(Seamed::new(Box::new(PlaneChooser::new(context)), Topology::Finite { size, edges }))
}

impl Stepper for GridChooser {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        let (started, wants_dense) = (Instant::now(), self.prefers_dense(pattern));
        if wants_dense != self.is_dense {
            (self.inner, self.is_dense) = (seamed(&self.context, self.size, self.edges), false);
            if wants_dense && let Ok(dense) = Dense::new(&self.context, self.size, self.edges) {
                log::debug!("running on dense");
                (self.inner, self.is_dense) = (Box::new(dense), true);
            }
        }
        self.inner.load(pattern)?;
        if self.is_dense {
            self.until_review = self.until_review.max(self.review_gap(started));
        }
        Ok(())
    }

    fn step(&mut self, most: &BigUint, odd: bool) -> Result<BigUint, Halt> {
        let started = Instant::now();
        if self.until_review.is_zero() {
            let pattern = self.inner.pattern();
            if self.prefers_dense(&pattern) != self.is_dense {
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
}
