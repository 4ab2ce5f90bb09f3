//! Sixteen nodes at a time. Lanes are compressed in a register and then stored whole, since
//! compressing straight to memory is very slow on some CPUs.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm512_and_si512 as and, _mm512_andnot_si512 as and_not, _mm512_loadu_si512 as load,
    _mm512_min_epu32 as minimum, _mm512_or_si512 as or, _mm512_set1_epi32 as splat,
    _mm512_sllv_epi32 as shift_left, _mm512_srlv_epi32 as shift_right,
    _mm512_sub_epi32 as subtract,
};

type Vector = __m512i;
const WIDTH: usize = 16;

vector_kernel!("avx512f,popcnt", "avx512f", "popcnt");

#[inline]
#[target_feature(enable = "avx512f")]
fn nonzero(vector: Vector) -> u16 {
    _mm512_test_epi32_mask(vector, vector)
}

/// Stores the chosen lanes of each vector side by side, and counts them.
///
/// # Safety
/// Each array must be valid for writing a whole vector at `at`.
#[inline]
#[target_feature(enable = "avx512f,popcnt")]
unsafe fn store_chosen(
    arrays: [*mut u32; 4],
    at: usize,
    vectors: [Vector; 4],
    chosen: u16,
) -> usize {
    for (array, vector) in arrays.into_iter().zip(vectors) {
        // SAFETY: the caller's promise.
        unsafe {
            _mm512_storeu_si512(array.add(at).cast(), _mm512_maskz_compress_epi32(chosen, vector))
        };
    }
    chosen.count_ones() as usize
}
