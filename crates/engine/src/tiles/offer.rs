//! What the tiles support and expect to cost.

use life_domain::Halt;
use num_integer::Integer;

use super::alternating::AlternatingTiles;
use super::{STRIDE, Tiles};
use crate::context::{Context, Kernels};
use crate::kernel::SECONDS_PER_CELL;
use crate::offer::{Cost, Offer, Outlook, roughly};
use crate::stepper::Stepper;

/// What a tile's generation costs, in cells of Life on the dense engine: the square that is
/// computed, and gathering and comparing each plane. A sweep itself costs as much as a few tiles.
const SQUARE: f64 = 1024.0;
const HANDLING: f64 = 800.0;
const SWEEP_IN_TILES: f64 = 4.0;

struct TilesOffer(Context);

pub fn offer(context: &Context<Kernels>) -> Option<Box<dyn Offer>> {
    Some(Box::new(TilesOffer(context.for_bits()?)))
}

impl Offer for TilesOffer {
    fn expect(&self, outlook: &Outlook) -> Cost {
        let Context { kernel, threads, thresholds, .. } = &self.0;
        if outlook.activity.occupied / Tiles::AREA > roughly(Tiles::most(&self.0)) {
            return Cost::Seconds(f64::INFINITY);
        }
        let sweeps = match outlook.request {
            // Two copies of the tiles then take turns at sweeps of two.
            1 => 2,
            short @ ..16 => STRIDE / short.gcd(&STRIDE),
            _ => 1,
        };
        let awake = outlook.activity.changing / Tiles::AREA;
        let each = SQUARE * kernel.slowness() + HANDLING * roughly(kernel.planes());
        // Threads gain less here than on a grid.
        let threads = (awake / roughly(8 * thresholds.min_tile_share)).min(0.8 * roughly(*threads));
        let cells = (awake + SWEEP_IN_TILES) * each * roughly(sweeps) / threads.max(1.0);
        Cost::Seconds(cells * SECONDS_PER_CELL)
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        Ok(Box::new(AlternatingTiles::new(&self.0.with_memory(max_memory))))
    }
}
