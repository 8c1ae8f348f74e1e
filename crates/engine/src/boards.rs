//! 64 boards at once: a word for each cell, and a bit of it for each board.
//!
//! Word w of group j is column w·n + j of a row of n groups. So a cell's neighbours are the same
//! word of the groups around its own, which is how the kernel takes its [rows](crate::kernel::rows).

use life_domain::{Halt, Observer, Size, TwoStateRule};

use crate::kernel::Kernel;
use crate::thresholds::Thresholds;
use crate::vectors::{Group, WORDS, best_level, vectorized};

/// Groups that are stepped between two questions to the observer.
const SLICE: usize = 1 << 17;

/// Steps boards of one size in a two-state rule. Under B0 a board holds the cells themselves, not
/// those that differ from the background.
pub struct BoardStepper {
    size: Size,
    wraps: bool,
    /// A kernel gives no birth out of nothing, so for B0 it has the opposite of the rule.
    kernel: Kernel,
    is_opposite: bool,
    /// The groups in a row, with one more at each end, and the group and the word of each column.
    stride: usize,
    places: Vec<(usize, usize)>,
    now: Vec<Group>,
    next: Vec<Group>,
    /// The cells in reading order: of all the boards, and of eight.
    words: Vec<u64>,
    bytes: Vec<u8>,
}

impl BoardStepper {
    /// The most boards that are stepped together.
    pub const BOARDS: usize = 64;

    /// For tori if `wraps` is true, and otherwise for boards with dead edges.
    ///
    /// # Errors
    /// When the boards do not fit in memory.
    pub fn new(
        rule: &TwoStateRule,
        size: Size,
        wraps: bool,
        max_memory: u64,
    ) -> Result<Self, Halt> {
        let (groups, area) = (size.columns().div_ceil(WORDS), size.rows() * size.columns());
        let length = (groups + 2) * (size.rows() + 3);
        if (2 * length * size_of::<Group>() + 9 * area) as u64 > max_memory {
            return Err(Halt::OutOfMemory);
        }
        let is_opposite = rule.lives(0);
        let rule = TwoStateRule::from_fn(|index| rule.lives(index) != is_opposite);
        Ok(Self {
            size,
            wraps,
            kernel: Kernel::new(&rule, best_level(), Thresholds::SHIPPED.groups_before_code),
            is_opposite,
            stride: groups + 2,
            places: (0..size.columns()).map(|x| (1 + x % groups, x / groups)).collect(),
            now: vec![Group::default(); length],
            next: vec![Group::default(); length],
            words: vec![0; area],
            bytes: vec![0; area],
        })
    }

    /// Advances up to [`Self::BOARDS`] boards, which lie one after another, a byte a cell.
    ///
    /// # Errors
    /// When the observer cancels it. The boards are then as they were.
    pub fn step(
        &mut self,
        boards: &mut [u8],
        generations: u64,
        observer: &dyn Observer,
    ) -> Result<(), Halt> {
        let (slice, level) = ((SLICE / self.now.len()).max(1) as u64, self.kernel.level());
        vectorized!(level, _ => self.pack(boards));
        for generation in 0..generations {
            if generation % slice == 0 && observer.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            vectorized!(level, _ => self.advance());
        }
        vectorized!(level, _ => self.unpack(boards));
        Ok(())
    }

    #[inline(always)]
    fn pack(&mut self, boards: &[u8]) {
        self.words.fill(0);
        for (octet, boards) in boards.chunks(8 * self.bytes.len()).enumerate() {
            self.bytes.fill(0);
            for board in boards.chunks(self.bytes.len()).rev() {
                for (byte, state) in self.bytes.iter_mut().zip(board) {
                    *byte = byte.wrapping_add(*byte) | state;
                }
            }
            for (word, &byte) in self.words.iter_mut().zip(&self.bytes) {
                *word |= u64::from(byte) << (8 * octet);
            }
        }
        let rows = self.now.chunks_mut(self.stride).skip(1);
        for (row, words) in rows.zip(self.words.chunks(self.places.len())) {
            for (&(group, word), &cells) in self.places.iter().zip(words) {
                row[group].0[word] = cells;
            }
        }
    }

    #[inline(always)]
    fn unpack(&mut self, boards: &mut [u8]) {
        let rows = self.now.chunks(self.stride).skip(1);
        for (row, words) in rows.zip(self.words.chunks_mut(self.places.len())) {
            for (&(group, word), cells) in self.places.iter().zip(words) {
                *cells = row[group].0[word];
            }
        }
        for (octet, boards) in boards.chunks_mut(8 * self.bytes.len()).enumerate() {
            for (word, byte) in self.words.iter().zip(&mut self.bytes) {
                *byte = (word >> (8 * octet)).to_le_bytes()[0];
            }
            for (bit, board) in boards.chunks_mut(self.bytes.len()).enumerate() {
                for (state, byte) in board.iter_mut().zip(&self.bytes) {
                    *state = byte >> bit & 1;
                }
            }
        }
    }

    /// The rows above and below stay dead unless the boards wrap.
    #[inline(always)]
    fn advance(&mut self) {
        let (stride, end) = (self.stride, (self.size.rows() + 1) * self.stride);
        let (last_group, last_word) = self.places[self.places.len() - 1];
        let kept = if self.wraps { u64::MAX } else { 0 };
        for row in self.now[stride..end].chunks_exact_mut(stride) {
            let (first, last) = (row[1].0, row[stride - 2].0);
            row[0].0 = std::array::from_fn(|word| last[(word + WORDS - 1) % WORDS]);
            row[stride - 1].0 = std::array::from_fn(|word| first[(word + 1) % WORDS]);
            row[0].0[0] = row[last_group].0[last_word] & kept;
            row[last_group + 1].0[last_word] = first[0] & kept;
        }
        if self.wraps {
            self.now.copy_within(end - stride..end, 0);
            self.now.copy_within(stride..2 * stride, end);
        }
        let next = &mut self.next[stride..end];
        self.kernel.step_rows(&self.now, next, stride, self.kernel.first_phase());
        if self.is_opposite {
            next.iter_mut().flat_map(|group| &mut group.0).for_each(|cells| *cells = !*cells);
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}
