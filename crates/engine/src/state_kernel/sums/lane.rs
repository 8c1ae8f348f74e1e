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
        totals += totals.shift_elements_right::<1>(zero);
        totals += totals.shift_elements_right::<2>(zero);
        totals += totals.shift_elements_right::<4>(zero);
        totals += totals.shift_elements_right::<8>(zero);
        (before + totals).store_slice(values);
        before += V::splat(simd, totals.as_slice()[V::LEN - 1]);
    }
}
