//! A hash of a world's cells, wherever they lie along the sides that are endless.
//!
//! It is the sum of state · X^x · Y^y over the live cells, modulo 2^64. Moving the cells multiplies that
//! sum by a known factor, so the tree is hashed as it stands and never realigned.

use std::num::Wrapping;
use std::sync::LazyLock;

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, descend};
use life_domain::{Axis, Block, Cell, Node, Position, World};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

type Word = Wrapping<u64>;

/// Both are odd, so their 2^64th powers are one.
const X: Word = Wrapping(0x9e37_79b9_7f4a_7c15);
const Y: Word = Wrapping(0xbf58_476d_1ce4_e5bb);

/// For each byte of a row, the sum for each of its values.
static BYTES: LazyLock<[[Word; 256]; 8]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        std::array::from_fn(|cells| {
            let live = (0..8).filter(|bit| cells >> bit & 1 == 1);
            live.map(|bit| power(X, 8 * byte as u64 + bit)).sum()
        })
    })
});

/// Equal worlds have equal fingerprints.
#[must_use]
pub fn fingerprint(world: &World) -> u64 {
    let pattern = &world.pattern;
    let sum = tree_sum(pattern.root(), pattern.level(), &mut FxHashMap::default());
    let first = pattern.bounds().map_or_else(Position::default, |bounds| bounds.corner);
    let exponent = |axis, tree: &BigInt, first: &BigInt| {
        let offset =
            if world.topology.length(axis).is_none() { tree - first } else { tree.clone() };
        u64::try_from(offset & BigInt::from(u64::MAX)).unwrap_or(0)
    };
    let Position { x, y } = pattern.corner();
    (sum * power(X, exponent(Axis::X, x, &first.x)) * power(Y, exponent(Axis::Y, y, &first.y))).0
}

fn tree_sum(node: &Node, level: u32, known: &mut FxHashMap<NodeId, Word>) -> Word {
    if node.is_empty() {
        return Wrapping(0);
    }
    if let Some(&sum) = known.get(&node.id()) {
        return sum;
    }
    let sum = if level == BLOCK_LEVEL && node.highest_state() > Cell::ALIVE {
        states_sum(node)
    } else if level == BLOCK_LEVEL {
        block_sum(node.block())
    } else {
        let [nw, ne, sw, se] = descend(level, || {
            node.children().each_ref().map(|child| tree_sum(child, level - 1, known))
        });
        let half = 1u64.unbounded_shl(level - 1);
        let (east, south) = (power(X, half), power(Y, half));
        nw + ne * east + (sw + se * east) * south
    };
    known.insert(node.id(), sum);
    sum
}

fn block_sum(block: &Block) -> Word {
    let bytes = &*BYTES;
    let row_sum = |row: u64| -> Word {
        let cells = row.to_le_bytes().into_iter().zip(bytes);
        if row == 0 {
            Wrapping(0)
        } else {
            cells.map(|(cells, sums)| sums[usize::from(cells)]).sum()
        }
    };
    block.iter().rev().fold(Wrapping(0), |below, &row| below * Y + row_sum(row))
}

fn states_sum(leaf: &Node) -> Word {
    let columns: [Word; 64] = std::array::from_fn(|x| BYTES[x / 8][1 << (x % 8)]);
    leaf.states().iter().rev().fold(Wrapping(0), |below, row| {
        let terms = row.iter().zip(columns).map(|(&state, x)| x * Wrapping(u64::from(state)));
        below * Y + terms.sum::<Word>()
    })
}

fn power(base: Word, exponent: u64) -> Word {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(Wrapping(1), |product, bit| {
        product * product * if exponent >> bit & 1 == 1 { base } else { Wrapping(1) }
    })
}

#[cfg(test)]
mod tests {
    use life_domain::drawings::GOSPER_GUN;
    use life_domain::{Coordinates, Pattern, Position, World};

    fn fingerprint(pattern: &Pattern) -> u64 {
        super::fingerprint(&World::of(pattern.clone()))
    }

    #[test]
    fn states_count_and_so_does_the_place_on_a_grid() {
        assert_ne!(fingerprint(&Pattern::drawn("123")), fingerprint(&Pattern::drawn("312")));
        let torus =
            World { topology: ":T9,9".parse().unwrap(), ..World::of(Pattern::drawn("###")) };
        let moved = torus.with_pattern(torus.pattern.translated(&Position::new(1, 0)));
        assert_ne!(super::fingerprint(&torus), super::fingerprint(&moved));
    }

    #[test]
    fn a_shape_has_one_fingerprint_however_it_lies_in_its_tree() {
        let gun = Pattern::drawn(GOSPER_GUN);
        for (x, y) in [(1, 0), (-13, 59), (100_031, -4090)] {
            let moved =
                gun.cells(&Position::default()).unwrap().map(|cell| cell + Coordinates::new(x, y));
            assert_eq!(fingerprint(&moved.collect()), fingerprint(&gun));
        }
        let pair = |x: i64| gun.union(&gun.translated(&Position::new(x, 0)));
        assert_ne!(fingerprint(&pair(1 << 40)), fingerprint(&pair(1 << 41)));
        assert_ne!(fingerprint(&gun.flipped_vertically()), fingerprint(&gun));
    }
}
