//! Functions of three bits. AVX-512 has an instruction for every one of them, but the compiler
//! finds few by itself, because it first shares their parts among each other.

use fearless_simd::prelude::*;

/// A formula of `&`, `|`, `^` and `!` on three named vectors, in one instruction if there is one.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {{
        const TRUTH_TABLE: i32 = {
            let ($a, $b, $c) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
            $formula & 0xff
        };
        $crate::kernel::ternary::by_table::<TRUTH_TABLE, _, _>([$a, $b, $c]).unwrap_or($formula)
    }};
}
pub(super) use gate;

/// Whether a gate is one instruction, which is where vectors have 512 bits.
#[inline(always)]
pub const fn is_one_instruction<S: Simd>() -> bool {
    S::u64s::LEN == 8
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn by_table<const TABLE: i32, S: Simd, V: SimdInt<S>>(_: [V; 3]) -> Option<V> {
    None
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn by_table<const TABLE: i32, S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> Option<V> {
    let (simd, a, b, c) = (a.token(), a.to_bytes(), b.to_bytes(), c.to_bytes());
    let (avx512, bytes) = (simd.level().as_avx512()?, [a.as_slice(), b.as_slice(), c.as_slice()]);
    Some(V::from_bytes(match V::ByteVector::LEN {
        32 => V::ByteVector::from_slice(simd, &*avx512::half::<TABLE>(avx512, bytes)),
        64 => V::ByteVector::from_slice(simd, &*avx512::whole::<TABLE>(avx512, bytes)),
        _ => return None,
    }))
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{_mm256_ternarylogic_epi32, _mm512_ternarylogic_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, kernel, u8x32, u8x64};

    kernel!(
        #[inline(always)]
        pub fn half<const TABLE: i32>(simd: Avx512, bytes: [&[u8]; 3]) -> u8x32<Avx512> {
            let load = |index: usize| u8x32::from_slice(simd, bytes[index]).into();
            _mm256_ternarylogic_epi32::<TABLE>(load(0), load(1), load(2)).simd_into(simd)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn whole<const TABLE: i32>(simd: Avx512, bytes: [&[u8]; 3]) -> u8x64<Avx512> {
            let load = |index: usize| u8x64::from_slice(simd, bytes[index]).into();
            _mm512_ternarylogic_epi32::<TABLE>(load(0), load(1), load(2)).simd_into(simd)
        }
    );
}
