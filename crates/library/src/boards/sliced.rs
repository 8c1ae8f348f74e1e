//! 64 boards at once: a word for each cell, and a bit of it for each board.
//!
//! A cell's neighbours are then whole words, so nothing is shifted and no width wastes any bits.
//! The rows lie end to end inside a border, which makes a generation one flat loop that the
//! compiler turns into vectors.

#![expect(
    clippy::inline_always,
    reason = "loops must be inlined where their instructions are enabled"
)]

use fearless_simd::{Level, dispatch};
use life_domain::rule::Counts;
use life_domain::{Halt, Observer, Size, TwoStateRule};

use super::diagram::{Diagram, choose};

pub const BOARDS: usize = 64;

/// Words that are stepped between two questions to the observer.
const SLICE: usize = 1 << 20;

pub struct Slicer {
    width: usize,
    height: usize,
    wraps: bool,
    logic: Logic,
    now: Vec<u64>,
    next: Vec<u64>,
    /// Eight boards, a byte for each cell.
    bytes: Vec<u8>,
}

enum Logic {
    Life,
    /// For each count, a word that is full if it gives birth, and one if it lets a cell survive.
    Totalistic([[u64; 2]; 9]),
    Other(Diagram),
}

impl Slicer {
    pub fn new(
        rule: &TwoStateRule,
        size: Size,
        wraps: bool,
        max_memory: u64,
    ) -> Result<Self, Halt> {
        let (width, height) = (size.columns(), size.rows());
        let words = (width + 2) * (height + 2);
        if 17 * words as u64 > max_memory {
            return Err(Halt::OutOfMemory);
        }
        let logic = match rule.counts() {
            Some(Counts::LIFE) => Logic::Life,
            Some(Counts { birth, survival }) => Logic::Totalistic(std::array::from_fn(|count| {
                [birth, survival].map(|counts| u64::from(counts >> count & 1).wrapping_neg())
            })),
            None => Logic::Other(Diagram::of(rule)),
        };
        let (now, bytes) = (vec![0; words], vec![0; width * height]);
        Ok(Self { width, height, wraps, logic, next: now.clone(), now, bytes })
    }

    /// Advances up to [`BOARDS`] boards.
    pub fn step(
        &mut self,
        boards: &mut [u8],
        generations: u64,
        observer: &dyn Observer,
    ) -> Result<(), Halt> {
        let stride = (SLICE / self.now.len()).max(1) as u64;
        dispatch!(Level::new(), _ => {
            self.pack(boards);
            for generation in 0..generations {
                if generation % stride == 0 && observer.is_cancelled() {
                    return Err(Halt::Cancelled);
                }
                self.fill_border();
                self.advance();
            }
            self.unpack(boards);
            Ok(())
        })
    }

    #[inline(always)]
    fn pack(&mut self, boards: &[u8]) {
        self.now.fill(0);
        let (area, stride) = (self.bytes.len(), self.width + 2);
        for (octet, boards) in boards.chunks(8 * area).enumerate() {
            self.bytes.fill(0);
            for board in boards.chunks(area).rev() {
                for (byte, state) in self.bytes.iter_mut().zip(board) {
                    *byte = byte.wrapping_add(*byte) | state;
                }
            }
            for (words, bytes) in
                self.now[stride + 1..].chunks_mut(stride).zip(self.bytes.chunks(self.width))
            {
                for (word, &byte) in words.iter_mut().zip(bytes) {
                    *word |= u64::from(byte) << (8 * octet);
                }
            }
        }
    }

    #[inline(always)]
    fn unpack(&mut self, boards: &mut [u8]) {
        let (area, stride) = (self.bytes.len(), self.width + 2);
        for (octet, boards) in boards.chunks_mut(8 * area).enumerate() {
            for (words, bytes) in
                self.now[stride + 1..].chunks(stride).zip(self.bytes.chunks_mut(self.width))
            {
                for (word, byte) in words.iter().zip(bytes) {
                    *byte = (word >> (8 * octet)).to_le_bytes()[0];
                }
            }
            for (bit, board) in boards.chunks_mut(area).enumerate() {
                for (state, byte) in board.iter_mut().zip(&self.bytes) {
                    *state = byte >> bit & 1;
                }
            }
        }
    }

    /// A step leaves junk in the side borders, and never writes the top and the bottom.
    #[inline(always)]
    fn fill_border(&mut self) {
        let (width, stride, end) =
            (self.width, self.width + 2, (self.height + 1) * (self.width + 2));
        let kept = if self.wraps { u64::MAX } else { 0 };
        for row in self.now[stride..end].chunks_exact_mut(stride) {
            (row[0], row[width + 1]) = (row[width] & kept, row[1] & kept);
        }
        if self.wraps {
            self.now.copy_within(end - stride..end, 0);
            self.now.copy_within(stride..2 * stride, end);
        }
    }

    #[inline(always)]
    fn advance(&mut self) {
        let stride = self.width + 2;
        let length = self.height * stride - 2;
        let (now, next) = (&self.now, &mut self.next[stride + 1..][..length]);
        let around: [&[u64]; 9] =
            std::array::from_fn(|at| &now[at / 3 * stride + at % 3..][..length]);
        match &mut self.logic {
            // A count of eight has no twos, and so is dead too.
            Logic::Life => by_count(
                around,
                next,
                #[inline(always)]
                |alive, [ones, twos, fours, _]| twos & !fours & (ones | alive),
            ),
            &mut Logic::Totalistic(outcomes) => by_count(
                around,
                next,
                #[inline(always)]
                |alive, [ones, twos, fours, eight]| {
                    let of = |count: usize| choose(alive, outcomes[count][0], outcomes[count][1]);
                    let low = choose(twos, choose(ones, of(0), of(1)), choose(ones, of(2), of(3)));
                    let high = choose(twos, choose(ones, of(4), of(5)), choose(ones, of(6), of(7)));
                    choose(eight, choose(fours, low, high), of(8))
                },
            ),
            Logic::Other(diagram) => diagram.apply(around, next),
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }
}

/// `lives` gets a cell and the binary digits of its count of neighbours, lowest first.
#[inline(always)]
fn by_count(around: [&[u64]; 9], next: &mut [u64], lives: impl Fn(u64, [u64; 4]) -> u64) {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let [nw, n, ne, west, centre, east, sw, s, se] = around;
    let length = next.len();
    let (nw, n, ne) = (&nw[..length], &n[..length], &ne[..length]);
    let (west, centre, east) = (&west[..length], &centre[..length], &east[..length]);
    let (sw, s, se) = (&sw[..length], &s[..length], &se[..length]);
    for at in 0..length {
        let (above, below) = (add(nw[at], n[at], ne[at]), add(sw[at], s[at], se[at]));
        let beside = add(west[at], east[at], 0);
        let (ones, carry) = add(above.0, beside.0, below.0);
        let (twos, fours) = add(above.1, beside.1, below.1);
        next[at] =
            lives(centre[at], [ones, twos ^ carry, fours ^ twos & carry, fours & twos & carry]);
    }
}
