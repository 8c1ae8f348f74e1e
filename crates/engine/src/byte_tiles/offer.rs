//! What the tiles of bytes support and expect to cost.

use std::sync::Arc;

use life_domain::{Halt, Topology};

use super::ByteTiles;
use crate::context::{Context, Kernels};
use crate::offer::{Cost, Offer, Outlook, roughly};
use crate::state_kernel::StateKernel;
use crate::stepper::Stepper;

struct BytesOffer(Context<Arc<StateKernel>>, Topology);

/// Any rule that cannot run on bits.
pub fn offer(context: &Context<Kernels>, topology: Topology) -> Option<Box<dyn Offer>> {
    let context = context.for_bytes().filter(|_| context.kernel.bits.is_none())?;
    Some(Box::new(BytesOffer(context, topology)))
}

impl Offer for BytesOffer {
    fn expect(&self, outlook: &Outlook) -> Cost {
        let cells = outlook.activity.changing + 1024.0;
        Cost::Seconds(1e-3 * cells / roughly(self.0.kernel.cells_per_millisecond()))
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        Ok(Box::new(ByteTiles::new(&self.0.with_memory(max_memory), self.1)))
    }
}
