//! Any rule of the nearest neighbours, through a cache of the neighbourhoods that have been met.
//!
//! A machine meets a few thousand at most, so a cell costs one multiplication and one load, however
//! large the rule's table is. Only cells beside a change are looked at.

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x64};
use life_domain::rule::CENTRE;
use life_domain::{Rect, Rule};

use super::canvas::{Canvas, MARGIN, MAX_WIDTH};
use crate::bits::set_bits;
use crate::vectors::vectorized;

const SLOT_BITS: u32 = 17;

/// Odd, so that multiplying by it loses nothing.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Eight cells make a word, which is mixed. Its top bits and the ninth cell choose the slot. The
/// slot holds its other bits, a set bit, the ninth cell and the result, and so is never mistaken.
pub struct Memo {
    rule: Rule,
    /// For each of three rows, the bytes that the rule looks at.
    masks: [u32; 3],
    slots: Box<[AtomicU64]>,
}

impl Memo {
    pub fn new(rule: &Rule) -> Self {
        let seen = rule.neighbourhood().mask() | CENTRE;
        let mask = |row: usize| (0..3).filter(move |x| seen << (3 * row + x) & 256 != 0);
        let masks = [0, 1, 2].map(|row| mask(row).map(|x| 0xff << (8 * x)).sum());
        let slots = std::iter::repeat_with(AtomicU64::default).take(1 << SLOT_BITS).collect();
        Self { rule: rule.clone(), masks, slots }
    }

    /// The next state of the middle cell of three rows, each in the low three bytes of a word.
    #[inline(always)]
    pub fn next(&self, above: u32, own: u32, below: u32) -> u8 {
        let [above, own, below] =
            [above & self.masks[0], own & self.masks[1], below & self.masks[2]];
        let eight = u64::from(above) | u64::from(own) << 24 | u64::from(below) << 48;
        let (mixed, ninth) = (eight.wrapping_mul(MIXER), u64::from(below >> 16));
        let slot = &self.slots[(mixed >> (64 - SLOT_BITS)) as usize ^ (below >> 16) as usize];
        let key = mixed << SLOT_BITS | 1 << 16 | ninth << 8;
        u8::try_from(slot.load(Ordering::Relaxed) ^ key).unwrap_or_else(|_| {
            let state = self.ask_the_rule([above, own, below]);
            slot.store(key | u64::from(state), Ordering::Relaxed);
            state
        })
    }

    #[cold]
    fn ask_the_rule(&self, rows: [u32; 3]) -> u8 {
        self.rule.next_state(std::array::from_fn(|at| rows[at / 3].to_le_bytes()[at % 3]))
    }

    pub(super) fn advance(
        &self,
        level: Level,
        canvas: &mut Canvas,
        generations: usize,
        open: Rect,
    ) {
        let (frame, height) = (canvas.frame, canvas.frame.rows());
        let (cells, next) = (&mut canvas.cells[MARGIN..], &mut canvas.spare[MARGIN..]);
        // A bit a cell. At first, every live cell counts as changed from an empty past.
        let mut changed = [0u128; MAX_WIDTH + 1];
        vectorized!(level, simd => {
            for (changed, row) in changed.iter_mut().zip(cells.as_chunks::<MAX_WIDTH>().0) {
                let dead = |half| u128::from(u8x64::from_slice(simd, half).simd_eq(0).to_bitmask());
                *changed = !(dead(&row[..64]) | dead(&row[64..]) << 64);
            }
        });
        for done in (1..).take(generations) {
            let (columns, rows) = frame.grown(-done).within(open).indices_in(frame);
            let in_reach =
                (u128::MAX << columns.start) & !u128::MAX.unbounded_shl(shift(columns.end));
            let before = std::mem::replace(&mut changed, [0; MAX_WIDTH + 1]);
            for y in rows {
                let near = before[y - 1] | before[y] | before[y + 1];
                for x in each_bit((near << 1 | near | near >> 1) & in_reach) {
                    let at = y * MAX_WIDTH + x;
                    let row = |at: usize| u32::from_le_bytes(cells[at - 1..].as_chunks().0[0]);
                    next[at] = self.next(row(at - MAX_WIDTH), row(at), row(at + MAX_WIDTH));
                    changed[y] |= u128::from(next[at] != cells[at]) << x;
                }
            }
            for (y, &changed) in changed[..height].iter().enumerate() {
                each_bit(changed).map(|x| y * MAX_WIDTH + x).for_each(|at| cells[at] = next[at]);
            }
        }
    }
}

fn shift(columns: usize) -> u32 {
    u32::try_from(columns).unwrap_or(u32::MAX)
}

#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "both halves are used")]
fn each_bit(bits: u128) -> impl Iterator<Item = usize> {
    set_bits(bits as u64).chain(set_bits((bits >> 64) as u64).map(|bit| bit + 64))
}
