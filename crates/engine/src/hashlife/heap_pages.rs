//! Zeroed memory from the heap, for a browser, which has no memory maps.

use std::ops::Deref;
use std::sync::atomic::AtomicU32;

pub struct Pages(Vec<AtomicU32>);

impl Pages {
    pub fn zeroed(length: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(length).ok()?;
        words.resize_with(length, AtomicU32::default);
        Some(Self(words))
    }
}

impl Deref for Pages {
    type Target = [AtomicU32];

    fn deref(&self) -> &[AtomicU32] {
        &self.0
    }
}
