//! Memory straight from the system: zeroed, taken only when touched, returned when dropped, and
//! in huge pages where there are any, since tables that are read at random miss the TLB.

use std::ops::Deref;
use std::sync::atomic::AtomicU32;

use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

pub struct Pages {
    map: MmapRaw,
    length: usize,
}

impl Pages {
    pub fn zeroed(length: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes_for(length)?).ok()?;
        #[cfg(target_os = "linux")]
        // Only a hint: without huge pages the table is slower, and still right.
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self { map: map.into(), length })
    }

    /// Keeps the words that still fit, and says whether the system had the memory.
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "moving pages saves clearing new ones and copying into them")]
    pub fn resize(&mut self, length: usize) -> bool {
        let anywhere = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: the map has no file whose end it could pass, and nothing borrows it.
        let has_moved =
            bytes_for(length).is_some_and(|it| unsafe { self.map.remap(it, anywhere) }.is_ok());
        if has_moved {
            self.length = length;
        }
        has_moved
    }

    #[cfg(not(target_os = "linux"))]
    pub fn resize(&mut self, length: usize) -> bool {
        use std::sync::atomic::Ordering::Relaxed;
        let Some(resized) = Self::zeroed(length) else { return false };
        resized
            .iter()
            .zip(self.iter())
            .for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        *self = resized;
        true
    }
}

/// Only a map of whole huge pages is placed so that they can move with it.
fn bytes_for(length: usize) -> Option<usize> {
    let bytes = length.max(1).checked_mul(size_of::<AtomicU32>())?;
    if bytes < 4 * HUGE_PAGE { Some(bytes) } else { bytes.checked_next_multiple_of(HUGE_PAGE) }
}

impl Deref for Pages {
    type Target = [AtomicU32];

    #[inline(always)]
    #[expect(unsafe_code, reason = "there is no safe view of a map as atomics")]
    #[expect(clippy::cast_ptr_alignment, reason = "a map starts at a page")]
    fn deref(&self) -> &[AtomicU32] {
        // SAFETY: the map has `length` words, and nothing else can reach them.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().cast::<AtomicU32>(), self.length)
        }
    }
}
