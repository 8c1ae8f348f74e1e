//! What an engine of the plane costs on another surface.

use life_domain::{Axis, Halt, Topology};

use super::{SHORT_REQUEST, Seamed, clearance, depth};
use crate::context::Context;
use crate::offer::{Cost, Offer, Outlook, roughly};
use crate::stepper::Stepper;
use crate::surface::Surface;

/// Tiles that know the edges take single steps, in which no blinker sleeps.
const EDGED_SLOWNESS: f64 = 4.0;

struct SeamedOffer {
    plane: Box<dyn Offer>,
    topology: Topology,
    reach: u64,
    for_tiles: Option<Context>,
}

/// Beyond a twisted edge only one cell is known, and across an odd side triangles point the other way.
/// So a rule that reaches further than one cell needs dead edges, or even sides that wrap.
pub fn offer(
    plane: Box<dyn Offer>,
    topology: Topology,
    reach: usize,
    for_tiles: Option<Context>,
) -> Option<Box<dyn Offer>> {
    let is_even = |axis| topology.length(axis).is_none_or(|length| length % 2 == 0);
    let is_plain = Surface::new(topology).has_dead_edges()
        || topology.repeats() && is_even(Axis::X) && is_even(Axis::Y);
    let offer = SeamedOffer { plane, topology, reach: reach as u64, for_tiles };
    (reach == 1 || is_plain).then(|| Box::new(offer) as _)
}

impl Offer for SeamedOffer {
    fn expect(&self, outlook: &Outlook) -> Cost {
        let (cost, is_short) = (self.plane.expect(outlook), outlook.request < SHORT_REQUEST);
        let near = self.for_tiles.as_ref().map_or(48, |it| it.thresholds.near_an_edge);
        if clearance(self.topology, &outlook.bounds) >= near {
            return cost;
        }
        let depth = roughly(depth(self.topology, is_short));
        let lengths = [Axis::X, Axis::Y].into_iter().filter_map(|axis| self.topology.length(axis));
        let copies: f64 = lengths.map(|length| 1.0 + 2.0 * depth / roughly(length)).product();
        let redrawing = 2.0 * copies * outlook.seconds_to_move() / depth;
        let has_copies = self.topology.repeats() && !is_short && self.for_tiles.is_some();
        match cost {
            Cost::Seconds(seconds) if has_copies => Cost::Seconds(seconds * copies + redrawing),
            Cost::Seconds(seconds) => Cost::Seconds(seconds * EDGED_SLOWNESS),
            Cost::Unknown { share } if has_copies => {
                Cost::Unknown { share: share / copies.powi(2) }
            }
            Cost::Unknown { .. } => Cost::Unknown { share: 0.0 },
        }
    }

    fn start(&self, max_memory: u64) -> Result<Box<dyn Stepper>, Halt> {
        let for_tiles = self.for_tiles.as_ref().map(|it| it.with_memory(max_memory));
        Ok(Box::new(Seamed::new(
            self.plane.start(max_memory)?,
            self.topology,
            self.reach,
            for_tiles,
        )))
    }
}
