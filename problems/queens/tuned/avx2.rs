//! Eight nodes at a time. Lanes are compacted through a table of permutations.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_andnot_si256 as and_not, _mm256_loadu_si256 as load,
    _mm256_min_epu32 as minimum, _mm256_or_si256 as or, _mm256_set1_epi32 as splat,
    _mm256_sllv_epi32 as shift_left, _mm256_srlv_epi32 as shift_right,
    _mm256_sub_epi32 as subtract,
};

type Vector = __m256i;
const WIDTH: usize = 8;

vector_kernel!("avx2,popcnt", "avx2", "popcnt");

#[repr(align(32))]
struct Permutations([[u32; WIDTH]; 256]);

/// For each set of lanes, their numbers in order.
static CHOSEN_FIRST: Permutations = {
    let mut table = [[0; WIDTH]; 256];
    let mut index = 0;
    while index < 256 * WIDTH {
        let (set, lane) = (index / WIDTH, index % WIDTH);
        if set >> lane & 1 == 1 {
            table[set][(set & ((1 << lane) - 1)).count_ones() as usize] = lane as u32;
        }
        index += 1;
    }
    Permutations(table)
};

#[inline]
#[target_feature(enable = "avx2")]
fn nonzero(vector: Vector) -> u8 {
    !_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(vector, _mm256_setzero_si256())))
        as u8
}

/// Stores the chosen lanes of each vector side by side, and counts them.
///
/// # Safety
/// Each array must be valid for writing a whole vector at `at`.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
unsafe fn store_chosen(
    arrays: [*mut u32; 4],
    at: usize,
    vectors: [Vector; 4],
    chosen: u8,
) -> usize {
    // SAFETY: a row of the table is one whole vector, and the stores are the caller's promise.
    unsafe {
        let order = load(CHOSEN_FIRST.0[usize::from(chosen)].as_ptr().cast());
        for (array, vector) in arrays.into_iter().zip(vectors) {
            _mm256_storeu_si256(array.add(at).cast(), _mm256_permutevar8x32_epi32(vector, order));
        }
    }
    chosen.count_ones() as usize
}
