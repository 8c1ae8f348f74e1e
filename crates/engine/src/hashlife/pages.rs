//! Memory straight from the system: zeroed, taken only when touched, returned when dropped, and
//! in huge pages where there are any, since tables that are read at random miss the TLB.

use std::ops::Deref;
use std::sync::atomic::AtomicU32;

use memmap2::{MmapMut, MmapRaw};

pub struct Pages {
    map: MmapRaw,
    length: usize,
}

impl Pages {
    pub fn zeroed(length: usize) -> Option<Self> {
        let map = MmapMut::map_anon(length.max(1).checked_mul(size_of::<AtomicU32>())?).ok()?;
        #[cfg(target_os = "linux")]
        // Only a hint: without huge pages the table is slower, and still right.
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self { map: map.into(), length })
    }
}

impl Deref for Pages {
    type Target = [AtomicU32];

    #[inline(always)]
    #[expect(unsafe_code, reason = "there is no safe view of a map as atomics")]
    #[expect(clippy::cast_ptr_alignment, reason = "a map starts at a page")]
    fn deref(&self) -> &[AtomicU32] {
        // SAFETY: `zeroed` mapped `length` words, and nothing else can reach them.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().cast::<AtomicU32>(), self.length)
        }
    }
}
