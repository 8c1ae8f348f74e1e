//! The instruction sets that loops are compiled for, and the memory that they work on.

use fearless_simd::{Level, Simd, dispatch};

/// One cache line, and the widest vector.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Group(pub [u64; WORDS]);

pub const WORDS: usize = 8;

/// The widest vectors of this CPU that the build allows.
pub fn best_level() -> Level {
    dispatch!(Level::new(), simd => simd.level())
}

/// Compiles an expression for each instruction set, and runs the one of `level`. All that it calls
/// must be inlined. Of the older x86 sets only SSE2 is there, as each adds to the time of a build.
#[cfg(target_arch = "x86_64")]
#[macro_export]
macro_rules! vectorized {
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            fearless_simd::Level::Avx512(token) => $crate::vectorized!(@with token, $simd => $work),
            fearless_simd::Level::Avx2(token) => $crate::vectorized!(@with token, $simd => $work),
            _ => $crate::vectorized!($simd => $work),
        }
    };
    ($simd:pat => $work:expr) => {{
        let token = fearless_simd::Level::baseline().as_sse2().expect("every x86-64 has SSE2");
        $crate::vectorized!(@with token, $simd => $work)
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}

#[cfg(not(target_arch = "x86_64"))]
#[macro_export]
macro_rules! vectorized {
    ($level:expr, $simd:pat => $work:expr) => {
        fearless_simd::dispatch!($level, $simd => $work)
    };
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $work)
    };
}

pub(crate) use vectorized;
