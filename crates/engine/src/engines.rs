//! The list of engines. A new one needs a module with an [`Offer`], and a line here.

use life_domain::Topology;

use crate::context::{Context, Kernels};
use crate::offer::Offer;
use crate::options::Engine::{self, Dense, HashLife, Tiles};
use crate::{byte_tiles, dense, hashlife, seams, tiles, whole_board};

/// How an engine makes its offer. It makes none for a rule or a surface that it does not support.
enum Maker {
    /// It knows only the plane, and `seams` makes any other surface of that.
    OnThePlane(fn(&Context<Kernels>) -> Answer),
    WithEdges(fn(&Context<Kernels>, Topology) -> Answer),
}

type Answer = Option<Box<dyn Offer>>;

/// Each with its name, and the choices of a caller that it serves. The first that can serves them.
const ENGINES: [(&str, &[Engine], Maker); 6] = [
    ("dense", &[Dense], Maker::WithEdges(dense::offer)),
    ("expanding dense", &[Dense], Maker::OnThePlane(dense::expanding_offer)),
    ("tiles", &[Tiles], Maker::OnThePlane(tiles::offer)),
    ("byte tiles", &[Dense, Tiles], Maker::WithEdges(byte_tiles::offer)),
    ("whole board", &[Dense, Tiles], Maker::WithEdges(whole_board::offer)),
    ("hashlife", &[HashLife], Maker::OnThePlane(hashlife::offer)),
];

/// The engines that serve a choice and support the rule and the surface, with their names.
pub fn offers(
    choice: Engine,
    context: &Context<Kernels>,
    topology: Topology,
) -> impl Iterator<Item = (&'static str, Box<dyn Offer>)> {
    let serving = ENGINES.iter().filter(move |it| choice == Engine::Auto || it.1.contains(&choice));
    serving.filter_map(move |(name, _, maker)| {
        let offer = match maker {
            Maker::WithEdges(offer) => offer(context, topology)?,
            Maker::OnThePlane(offer) if topology == Topology::Plane => offer(context)?,
            Maker::OnThePlane(offer) => {
                let for_tiles =
                    context.for_bits().filter(|_| matches!(choice, Engine::Auto | Tiles));
                seams::offer(offer(context)?, topology, context.kernel.reach(), for_tiles)?
            }
        };
        Some((*name, offer))
    })
}
