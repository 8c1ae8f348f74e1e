//! Gives each distinct key a number, which stays the same as the table grows.
//!
//! Entries lie in the order of their making, so those that are used together share cache lines.
//! An open-addressed index, at most half full, finds them. A slot of it holds an entry's number
//! and, in the bits that the number leaves free, part of its hash.
//!
//! Threads add to one table without locks. Each writes a key in a [`Room`] of its own, and only
//! then publishes its number in the index. A published key never changes while the table is shared.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use bytemuck::Pod;

use super::pages::Pages;
use crate::context::Context;
use crate::prefetch::prefetch;

/// The entries in a room. So many may be added after a room says that the table is not yet full.
pub const ROOM: usize = 32;

/// A search starts at a multiple of this many slots, so the likely ones share a cache line.
const BUCKET: usize = 4;

/// What the link of a new entry holds.
pub const UNLINKED: u32 = u32::MAX;

/// Words of 32 bits, not all of them zero.
pub trait Key: Pod + Sync {
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

/// Mixes two words by folding their product.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, reason = "both halves are used")]
pub fn mix(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x243f_6a88_85a3_08d3) * u128::from(other ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

impl Key for [u32; 4] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = halves(self);
        mix(north, south).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        // As one vector, this would wait on the four stores that have just made the key.
        let (ours, theirs) = (halves(self), halves(other));
        (ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1]) == 0
    }
}

#[inline(always)]
fn halves(&[a, b, c, d]: &[u32; 4]) -> [u64; 2] {
    [u64::from(b) << 32 | u64::from(a), u64::from(d) << 32 | u64::from(c)]
}

/// An entry is a key and, if `LINKED`, one word that may change. Entry 0 is all zeros, and is not
/// in the index. Nor are the entries that a room left unused, whose keys are zero too.
pub struct Table<K, const LINKED: bool> {
    words: Pages,
    index: Pages,
    capacity: usize,
    number_mask: u32,
    len: OwnCacheLine<AtomicUsize>,
    key: PhantomData<K>,
}

#[repr(align(128))]
struct OwnCacheLine<T>(T);

/// The numbers that one of some threads gives to its new entries.
pub struct Room {
    next: usize,
    end: usize,
    threads: usize,
    /// Whether the table may have no further room for each thread.
    pub is_last: bool,
}

impl Room {
    /// The table must have a room free for each of the threads.
    pub fn for_one_of(threads: usize) -> Self {
        Self { next: 0, end: 0, threads, is_last: false }
    }
}

impl<K: Key, const LINKED: bool> Table<K, LINKED> {
    const WORDS: usize = {
        assert!(align_of::<K>() == align_of::<u32>());
        size_of::<K>() / size_of::<u32>() + LINKED as usize
    };

    pub const BYTES_PER_ENTRY: usize = (Self::WORDS + 2) * size_of::<u32>();

    /// Numbers leave their top bit free, and a few values below it.
    pub const MAX_CAPACITY: usize = (1 << 31) - 1024;

    pub fn new(capacity: usize) -> Option<Self> {
        Some(Self {
            number_mask: mask_for(capacity)?,
            words: Pages::zeroed(capacity.checked_mul(Self::WORDS)?)?,
            index: index_for(capacity)?,
            capacity,
            len: OwnCacheLine(1.into()),
            key: PhantomData,
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.0.load(Relaxed)
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The memory that the table takes when it is full.
    pub fn bytes(&self) -> u64 {
        self.capacity as u64 * Self::BYTES_PER_ENTRY as u64
    }

    #[inline(always)]
    fn entry(&self, number: usize) -> &[AtomicU32] {
        &self.words[number * Self::WORDS..(number + 1) * Self::WORDS]
    }

    /// `number` must be one that this table has given out.
    #[inline(always)]
    #[expect(unsafe_code, reason = "atomic loads of a key's words are not joined into vectors")]
    pub fn key(&self, number: u32) -> &K {
        // SAFETY: the entry has the size and alignment of a `K`, which any words are. It was written
        // before its number was released, and changes only while the table is borrowed exclusively.
        unsafe { &*self.entry(number as usize).as_ptr().cast() }
    }

    /// `number` must lie in the caller's room, unless the caller has the table to itself.
    #[inline(always)]
    #[expect(unsafe_code, reason = "as for `key`")]
    fn write(&self, number: usize, key: K, link: u32) {
        let entry = self.entry(number);
        // SAFETY: the entry has the size and alignment of a `K`, atomics allow writing through a
        // shared reference, and no other thread knows this number.
        unsafe { entry.as_ptr().cast::<K>().cast_mut().write(key) };
        if LINKED {
            entry[Self::WORDS - 1].store(link, Relaxed);
        }
    }

    #[inline(always)]
    pub fn prefetch_entry(&self, number: u32) {
        let first = self.words.as_ptr().wrapping_add(number as usize * Self::WORDS);
        prefetch(first);
        // With a link, a quarter of the entries lie across two cache lines.
        if LINKED {
            prefetch(first.wrapping_add(Self::WORDS - 1));
        }
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.index.as_ptr().wrapping_add(self.home(hash)));
    }

    /// The entry that most likely has this hash, or else entry 0. Its fetch is begun.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let Some(slots) = self.index[self.home(hash)..].first_chunk::<BUCKET>() else { return 0 };
        let tag = self.tag(hash);
        let nearest =
            slots.iter().fold(u32::MAX, |least, slot| least.min(slot.load(Acquire) ^ tag));
        let number = if nearest <= self.number_mask { nearest } else { 0 };
        self.prefetch_entry(number);
        number
    }

    /// The number of this key, which is added if it is new.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the capacity is below 2^31")]
    pub fn intern(&self, key: &K, hash: u64, room: &mut Room) -> u32 {
        let (index, tag) = (&self.index[..], self.tag(hash));
        let mut slot = self.home(hash);
        loop {
            let held = index[slot].load(Acquire);
            if held == 0 {
                if room.next == room.end {
                    self.take(room);
                }
                let number = room.next as u32;
                self.write(room.next, *key, UNLINKED);
                if !publish(&index[slot], tag | number, room.threads == 1) {
                    continue;
                }
                room.next += 1;
                return number;
            }
            if held ^ tag <= self.number_mask && self.key(held ^ tag).same(key) {
                return held ^ tag;
            }
            slot = self.after(slot);
        }
    }

    /// The same for a caller that has the table to itself. There must be space for an entry.
    pub fn intern_alone(&mut self, key: &K) -> u32 {
        let next = self.len();
        let mut room = Room { next, end: next + 1, threads: 1, is_last: false };
        let number = self.intern(key, key.hash(), &mut room);
        *self.len.0.get_mut() = room.next;
        number
    }

    #[cold]
    fn take(&self, room: &mut Room) {
        room.next = self.len.0.fetch_add(ROOM, Acquire);
        room.end = room.next + ROOM;
        room.is_last = room.end + room.threads * ROOM > self.capacity;
    }

    /// Hands back what is left of a room.
    pub fn give_back(&self, room: &Room) {
        if self.len.0.compare_exchange(room.end, room.next, Release, Relaxed).is_err() {
            (room.next..room.end).for_each(|number| self.write(number, K::zeroed(), 0));
        }
    }

    /// Moves to a table of another capacity, and says whether the system had the memory.
    pub fn resize(&mut self, capacity: usize, threads: &Context<()>) -> bool {
        let Some((mask, index)) = mask_for(capacity).zip(index_for(capacity)) else { return false };
        if !capacity.checked_mul(Self::WORDS).is_some_and(|words| self.words.resize(words)) {
            return false;
        }
        (self.index, self.number_mask, self.capacity) = (index, mask, capacity);
        let (len, least) = (self.len(), threads.thresholds.min_indexed_share);
        let shares = threads.threads.min(len / least).max(1);
        let mut shares: Vec<_> =
            (0..shares).map(|it| len * it / shares..len * (it + 1) / shares).collect();
        let is_alone = shares.len() == 1;
        threads.for_each(&mut shares, |numbers| self.add_to_index(numbers.clone(), is_alone));
        true
    }

    /// Keeps the entries for which `rewrite` gives a key and a link, in order, and renumbers them.
    pub fn compact(&mut self, mut rewrite: impl FnMut(u32, K, u32) -> Option<(K, u32)>) {
        let mut kept = 1;
        for number in (1..).take(self.len() - 1) {
            let link = self.entry(number as usize)[Self::WORDS - 1].load(Relaxed);
            if let Some((key, link)) = rewrite(number, *self.key(number), link) {
                self.write(kept, key, link);
                kept += 1;
            }
        }
        *self.len.0.get_mut() = kept;
        self.index.iter().for_each(|slot| slot.store(0, Relaxed));
        self.add_to_index(0..kept, true);
    }

    #[expect(clippy::cast_possible_truncation, reason = "the capacity is below 2^31")]
    fn add_to_index(&self, numbers: Range<usize>, is_alone: bool) {
        const AHEAD: u32 = 32;
        let (index, end) = (&self.index[..], numbers.end as u32);
        for number in numbers.start as u32..end {
            if number + AHEAD < end {
                self.prefetch_slot(self.key(number + AHEAD).hash());
            }
            if self.key(number).same(&K::zeroed()) {
                continue;
            }
            let hash = self.key(number).hash();
            let mut slot = self.home(hash);
            while index[slot].load(Relaxed) != 0
                || !publish(&index[slot], self.tag(hash) | number, is_alone)
            {
                slot = self.after(slot);
            }
        }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.index.len() as u64) >> 32) as usize / BUCKET * BUCKET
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

fn mask_for(capacity: usize) -> Option<u32> {
    u32::try_from(capacity.checked_next_power_of_two()? - 1).ok()
}

fn index_for(capacity: usize) -> Option<Pages> {
    Pages::zeroed(capacity.checked_mul(2)?)
}

/// Fills a slot that was seen to be empty, unless another thread has done so since.
#[inline(always)]
fn publish(slot: &AtomicU32, value: u32, is_alone: bool) -> bool {
    if is_alone {
        slot.store(value, Release);
    }
    is_alone || slot.compare_exchange(0, value, Release, Relaxed).is_ok()
}

impl<K: Key> Table<K, true> {
    #[inline(always)]
    pub fn link(&self, number: u32) -> &AtomicU32 {
        &self.entry(number as usize)[Self::WORDS - 1]
    }
}
