//! What HashLife supports, and how much a trial of it is worth.

use std::sync::Arc;

use life_domain::Halt;

use super::HashLife;
use super::range_leaf::RangeKernel;
use crate::context::{Context, Kernels};
use crate::offer::{Cost, Offer, Outlook};
use crate::stepper::Stepper;

/// In requests for fewer generations than this, it cannot leap.
const LEAST_LEAP: usize = 16;

struct HashLifeOffer(Context<Kernels>);

/// The rule must reach no more than two cells, and leave empty space as it is.
pub fn offer(context: &Context<Kernels>) -> Option<Box<dyn Offer>> {
    let is_near = context.kernel.literal.is_empty() && context.kernel.reach() <= 2;
    is_near.then(|| Box::new(HashLifeOffer(context.clone())) as _)
}

impl Offer for HashLifeOffer {
    fn expect(&self, outlook: &Outlook) -> Cost {
        // Rule tables are mostly for machines, which repeat themselves, and are dear to step.
        let is_table = self.0.kernel.bits.is_none() && self.0.kernel.is_nearest();
        let share = match outlook.trend {
            _ if outlook.is_regular || is_table => 1.0 / 4.0,
            _ if outlook.request < LEAST_LEAP => 1.0 / 1024.0,
            // Soups calm down. Ships, guns and machines keep as busy as they were.
            Some(..0.67) => 0.0,
            Some(..0.875) | None => 1.0 / 64.0,
            Some(_) => 1.0 / 8.0,
        };
        Cost::Unknown { share }
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        let context = self.0.with_memory(max_memory);
        Ok(match (context.for_bytes(), context.for_bits()) {
            (Some(context), _) if context.kernel.is_far_reaching() => {
                let kernel = Arc::new(RangeKernel(context.kernel.clone()));
                Box::new(HashLife::new(&context.with_kernel(&kernel))?)
            }
            (Some(context), _) => Box::new(HashLife::new(&context)?),
            (_, context) => Box::new(HashLife::new(&context.ok_or(Halt::TooFarReaching)?)?),
        })
    }
}
