//! Sixteen nodes at a time. Lanes are compressed in a register and then stored whole, since
//! compressing straight to memory is very slow on some CPUs.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

type Vector = __m512i;
const WIDTH: usize = 16;

vector_kernel!("avx512f,popcnt", "avx512f", "popcnt");
primitives!("avx512f":
    and = _mm512_and_si512, or = _mm512_or_si512, and_not = _mm512_andnot_si512, subtract = _mm512_sub_epi32,
    minimum = _mm512_min_epu32, shift_left = _mm512_sllv_epi32, shift_right = _mm512_srlv_epi32
);

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(value: u32) -> Vector {
    _mm512_set1_epi32(value as i32)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn nonzero(vector: Vector) -> u16 {
    _mm512_test_epi32_mask(vector, vector)
}

/// # Safety
/// `from` must be valid for reading a whole vector.
#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn load(from: *const u32) -> Vector {
    // SAFETY: the caller's promise.
    unsafe { _mm512_loadu_si512(from.cast()) }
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
