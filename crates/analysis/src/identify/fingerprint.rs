//! A hash of a pattern's shape, wherever it lies.
//!
//! It is the sum of X^x · Y^y over the live cells, modulo 2^64. Moving the cells multiplies that
//! sum by a known factor, so the tree is hashed as it stands and never realigned.

use std::num::Wrapping;
use std::sync::LazyLock;

use life_domain::block::BLOCK_LEVEL;
use life_domain::pattern::{NodeId, descend};
use life_domain::{Block, Node, Pattern};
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

pub fn fingerprint(pattern: &Pattern) -> u64 {
    let pattern = pattern.at_origin();
    let sum = tree_sum(pattern.root(), pattern.level(), &mut FxHashMap::default());
    // The corner of the tree is not beyond that of the cells, so neither coordinate is positive.
    let exponent = |at: &BigInt| at.iter_u64_digits().next().unwrap_or(0).wrapping_neg();
    (sum * power(X, exponent(&pattern.corner().x)) * power(Y, exponent(&pattern.corner().y))).0
}

fn tree_sum(node: &Node, level: u32, known: &mut FxHashMap<NodeId, Word>) -> Word {
    if node.is_empty() {
        return Wrapping(0);
    }
    if let Some(&sum) = known.get(&node.id()) {
        return sum;
    }
    let sum = if level == BLOCK_LEVEL {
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

fn power(base: Word, exponent: u64) -> Word {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(Wrapping(1), |product, bit| {
        product * product * if exponent >> bit & 1 == 1 { base } else { Wrapping(1) }
    })
}

#[cfg(test)]
mod tests {
    use life_domain::drawings::GOSPER_GUN;
    use life_domain::{Coordinates, Pattern, Position};

    use super::fingerprint;
    use crate::testing::cells_of;

    #[test]
    fn a_shape_has_one_fingerprint_however_it_lies_in_its_tree() {
        let gun = Pattern::drawn(GOSPER_GUN);
        for (x, y) in [(1, 0), (-13, 59), (100_031, -4090)] {
            let moved = cells_of(&gun).into_iter().map(|cell| cell + Coordinates::new(x, y));
            assert_eq!(fingerprint(&moved.collect()), fingerprint(&gun));
        }
        let pair = |x: i64| gun.union(&gun.translated(&Position::new(x, 0)));
        assert_ne!(fingerprint(&pair(1 << 40)), fingerprint(&pair(1 << 41)));
        assert_ne!(fingerprint(&gun.flipped_vertically()), fingerprint(&gun));
    }
}
