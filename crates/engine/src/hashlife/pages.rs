//! Memory straight from the system: zeroed, taken only when touched, returned when dropped, and
//! in huge pages where there are any, since tables that are read at random miss the TLB.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

pub struct Pages<T> {
    map: MmapMut,
    length: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(length: usize) -> Option<Self> {
        let map =
            MmapMut::map_anon(length.checked_mul(size_of::<T>())?.max(size_of::<T>())).ok()?;
        #[cfg(target_os = "linux")]
        // Only a hint: without huge pages the table is slower, and still right.
        let _ = map.advise(memmap2::Advice::HugePage);
        map.as_ptr().cast::<T>().is_aligned().then_some(Self { map, length, element: PhantomData })
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    #[expect(unsafe_code, reason = "a checked cast would divide on every access")]
    fn deref(&self) -> &[T] {
        // SAFETY: `zeroed` mapped `length` aligned elements, and any bytes are a valid `Pod`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.length) }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    #[expect(unsafe_code, reason = "a checked cast would divide on every access")]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the map is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.length) }
    }
}
