//! Gives each distinct entry a number, which stays the same as the table grows.
//!
//! Entries lie in the order of their making, so those that are used together share cache lines.
//! An open-addressed index, at most half full, finds them. A slot of it holds an entry's number
//! and, in the bits that the number leaves free, part of its hash.

use bytemuck::Pod;

use super::pages::Pages;
use crate::prefetch::prefetch;

pub trait Entry: Pod {
    fn hash(&self) -> u64;
    fn same_key(&self, other: &Self) -> bool;
}

/// Mixes two words by folding their product.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "both halves are used")]
pub fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x243f_6a88_85a3_08d3) * u128::from(other ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// Entry 0 is all zeros, and is not in the index.
pub struct Table<T> {
    entries: Pages<T>,
    len: usize,
    index: Pages<u32>,
    number_mask: u32,
}

impl<T: Entry> Table<T> {
    pub const BYTES_PER_ENTRY: usize = size_of::<T>() + 2 * size_of::<u32>();

    /// Numbers leave their top bit free.
    pub const MAX_CAPACITY: usize = (1 << 31) - 2;

    pub fn new(capacity: usize) -> Option<Self> {
        let number_mask = u32::try_from(capacity.next_power_of_two() - 1).ok()?;
        Some(Self {
            entries: Pages::zeroed(capacity)?,
            len: 1,
            index: Pages::zeroed(2 * capacity)?,
            number_mask,
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.entries.len()
    }

    /// The memory that the table takes when it is full.
    pub fn bytes(&self) -> u64 {
        (self.capacity() * Self::BYTES_PER_ENTRY) as u64
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &T {
        &self.entries[number as usize]
    }

    /// An entry, of which the key must stay as it is.
    #[inline(always)]
    pub fn get_mut(&mut self, number: u32) -> &mut T {
        &mut self.entries[number as usize]
    }

    #[inline(always)]
    pub fn prefetch_entry(&self, number: u32) {
        prefetch(self.entries.as_ptr().wrapping_add(number as usize));
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.index.as_ptr().wrapping_add(self.home(hash)));
    }

    /// The entry that most likely has this hash, or else entry 0. Its fetch is begun.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let Some(slots) = self.index[self.home(hash)..].first_chunk::<4>() else { return 0 };
        let nearest = slots.iter().fold(u32::MAX, |least, slot| least.min(slot ^ self.tag(hash)));
        let number = if nearest <= self.number_mask { nearest } else { 0 };
        self.prefetch_entry(number);
        number
    }

    /// The number of the entry with this key, which is added if it is new. There must be room.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the capacity is below 2^31")]
    pub fn intern(&mut self, entry: &T, hash: u64) -> u32 {
        let (mut slot, tag) = (self.home(hash), self.tag(hash));
        while self.index[slot] != 0 {
            let candidate = self.index[slot] ^ tag;
            if candidate <= self.number_mask && self.get(candidate).same_key(entry) {
                return candidate;
            }
            slot = self.after(slot);
        }
        let number = self.len as u32;
        self.entries[self.len] = *entry;
        self.index[slot] = tag | number;
        self.len += 1;
        number
    }

    /// Moves to a table of another capacity, and says whether the system had the memory.
    pub fn resize(&mut self, capacity: usize) -> bool {
        let Some(mut resized) = Self::new(capacity) else { return false };
        // The old index goes first, so that the move takes no more than the full new table will.
        std::mem::swap(&mut self.index, &mut resized.index);
        drop(resized.index);
        resized.entries[..self.len].copy_from_slice(&self.entries[..self.len]);
        (self.entries, self.number_mask) = (resized.entries, resized.number_mask);
        self.fill_index();
        true
    }

    /// Keeps the entries for which `rewrite` gives a value, in their order, and renumbers them.
    pub fn compact(&mut self, mut rewrite: impl FnMut(u32, T) -> Option<T>) {
        let count = std::mem::replace(&mut self.len, 1);
        for number in (1..).take(count - 1) {
            if let Some(entry) = rewrite(number, *self.get(number)) {
                self.entries[self.len] = entry;
                self.len += 1;
            }
        }
        self.index.fill(0);
        self.fill_index();
    }

    fn fill_index(&mut self) {
        const AHEAD: usize = 16;
        for number in (1..).take(self.len - 1) {
            if let Some(entry) = self.entries[..self.len].get(number as usize + AHEAD) {
                self.prefetch_slot(entry.hash());
            }
            let hash = self.get(number).hash();
            let mut slot = self.home(hash);
            while self.index[slot] != 0 {
                slot = self.after(slot);
            }
            self.index[slot] = self.tag(hash) | number;
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.index.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.index.len() { 0 } else { slot + 1 }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the high half chose the slot")]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.number_mask
    }
}
