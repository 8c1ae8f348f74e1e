//! The whole numbers that sums are kept in.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u8x16, u16x8, u32x4};
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

pub trait Lane: Pod + PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> {
    fn wrapped(number: i64) -> Self;

    /// Replaces each value with the total up to it. They must fill whole vectors.
    fn total_across<S: Simd>(simd: S, values: &mut [Self]);
}

macro_rules! lane {
    ($number:ty, $vector:ident) => {
        impl Lane for $number {
            #[inline(always)]
            fn wrapped(number: i64) -> Self {
                number.as_()
            }

            #[inline(always)]
            fn total_across<S: Simd>(simd: S, values: &mut [Self]) {
                total_across::<S, _, $vector<S>>(simd, values);
            }
        }
    };
}

// Moving lanes is quick only within 128 bits.
lane!(u8, u8x16);
lane!(u16, u16x8);
lane!(u32, u32x4);

#[inline(always)]
fn total_across<S: Simd, T: SimdIntElement, V: SimdInt<S, Element = T>>(simd: S, values: &mut [T]) {
    let zero = T::default();
    let mut before = V::splat(simd, zero);
    for values in values.chunks_exact_mut(V::LEN) {
        let mut totals = V::from_slice(simd, values);
        totals += shifted::<S, V, 8>(simd, totals);
        totals += shifted::<S, V, 12>(simd, totals);
        if const { V::LEN > 4 } {
            totals += shifted::<S, V, 14>(simd, totals);
        }
        if const { V::LEN > 8 } {
            totals += shifted::<S, V, 15>(simd, totals);
        }
        (before + totals).store_slice(values);
        before += V::splat(simd, totals.as_slice()[V::LEN - 1]);
    }
}

/// The first `KEPT` of 16 bytes, moved to the end. `shift_elements_right` is slow to compile.
#[inline(always)]
fn shifted<S: Simd, V: SimdInt<S>, const KEPT: usize>(simd: S, lanes: V) -> V {
    V::from_bytes(V::ByteVector::splat(simd, 0).slide::<KEPT>(lanes.to_bytes()))
}
