//! Zeroed memory from the heap, for a browser, which has no memory maps.

use std::ops::Deref;
use std::sync::atomic::AtomicU32;

pub struct Pages(Vec<AtomicU32>);

impl Pages {
    pub fn zeroed(length: usize) -> Option<Self> {
        let mut pages = Self(Vec::new());
        pages.resize(length).then_some(pages)
    }

    /// Keeps the words that still fit, and says whether there was the memory.
    pub fn resize(&mut self, length: usize) -> bool {
        let fits = self.0.try_reserve_exact(length.saturating_sub(self.0.len())).is_ok();
        if fits {
            self.0.resize_with(length, AtomicU32::default);
            self.0.shrink_to_fit();
        }
        fits
    }
}

impl Deref for Pages {
    type Target = [AtomicU32];

    fn deref(&self) -> &[AtomicU32] {
        &self.0
    }
}
