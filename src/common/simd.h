/* The vector primitives: a `vec` is 32 bytes, or 16 lanes of 16 bits. simd.pxd says what each one does.
 *
 * AVX2 holds a vec in one register. Everything else holds it in two halves, so a new CPU need only supply
 * the half_* functions in simd_half.h. */
#ifndef FASTGRID_SIMD_H
#define FASTGRID_SIMD_H

#include "bits.h"

#if defined(__AVX2__) && !defined(FASTGRID_SCALAR)

#include <immintrin.h>
#define VECTOR_PATH "avx2"
typedef __m256i vec;

#define vec_load(from) _mm256_loadu_si256((const vec *)(from))
#define vec_store(to, v) _mm256_storeu_si256((vec *)(to), v)
#define vec_bytes(byte) _mm256_set1_epi8((char)(byte))
#define vec_lanes(lane) _mm256_set1_epi16((short)(lane))
#define vec_and _mm256_and_si256
#define vec_or _mm256_or_si256
#define vec_xor _mm256_xor_si256
#define vec_without(a, b) _mm256_andnot_si256(b, a)
#define vec_equal _mm256_cmpeq_epi8
#define vec_min _mm256_min_epu8
#define vec_add _mm256_add_epi8
#define vec_add_capped _mm256_adds_epu8
#define vec_mean _mm256_avg_epu8
#define vec_add_lanes _mm256_add_epi16
#define vec_multiply_lanes _mm256_mullo_epi16
#define vec_bits_up _mm256_slli_epi16
#define vec_bits_down _mm256_srli_epi16
#define vec_true_bits(v) ((uint32_t)_mm256_movemask_epi8(v))

/* AVX2 shifts and interleaves bytes only within each half of a register, so these also move whole halves. */
#define LOW_HALF_UP(v) _mm256_permute2x128_si256(v, v, 0x08)
#define HIGH_HALF_DOWN(v) _mm256_permute2x128_si256(v, v, 0x81)
#define vec_lanes_up(v, n) _mm256_alignr_epi8(v, LOW_HALF_UP(v), 16 - 2 * (n))
#define vec_lanes_down(v, n) _mm256_alignr_epi8(HIGH_HALF_DOWN(v), v, 2 * (n))
#define vec_last_lane_first(v) _mm256_srli_si256(HIGH_HALF_DOWN(v), 14)
#define vec_first_lane_last(v) _mm256_slli_si256(LOW_HALF_UP(v), 14)

INLINE int vec_any(vec v) { return !_mm256_testz_si256(v, v); }
INLINE vec vec_zip_first(vec a, vec b) {
    return _mm256_permute2x128_si256(_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b), 0x20);
}
INLINE vec vec_zip_second(vec a, vec b) {
    return _mm256_permute2x128_si256(_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b), 0x31);
}
/* A shuffle looks up 16 entries. Bit 4 of the index, moved to the top of its byte, chooses between two shuffles. */
INLINE vec vec_lookup(const uint8_t *table, vec index) {
    vec both = vec_load(table), nibble = vec_and(index, vec_bytes(15));
    vec low = _mm256_shuffle_epi8(_mm256_permute2x128_si256(both, both, 0x00), nibble);
    vec high = _mm256_shuffle_epi8(_mm256_permute2x128_si256(both, both, 0x11), nibble);
    return _mm256_blendv_epi8(low, high, vec_bits_up(index, 3));
}

#else

#include "simd_half.h"
typedef struct { half low, high; } vec;

INLINE vec vec_of(half low, half high) {
    vec v;
    v.low = low, v.high = high;
    return v;
}
#define ON_BOTH_HALVES(name) \
    INLINE vec vec_##name(vec a, vec b) { return vec_of(half_##name(a.low, b.low), half_##name(a.high, b.high)); }
ON_BOTH_HALVES(and)
ON_BOTH_HALVES(or)
ON_BOTH_HALVES(xor)
ON_BOTH_HALVES(without)
ON_BOTH_HALVES(equal)
ON_BOTH_HALVES(min)
ON_BOTH_HALVES(add)
ON_BOTH_HALVES(add_capped)
ON_BOTH_HALVES(mean)
ON_BOTH_HALVES(add_lanes)
ON_BOTH_HALVES(multiply_lanes)

#define vec_bits_up(v, n) vec_of(half_bits_up((v).low, n), half_bits_up((v).high, n))
#define vec_bits_down(v, n) vec_of(half_bits_down((v).low, n), half_bits_down((v).high, n))
#define vec_lanes_up(v, n) \
    vec_of(half_window(half_bytes(0), (v).low, 16 - 2 * (n)), half_window((v).low, (v).high, 16 - 2 * (n)))
#define vec_lanes_down(v, n) \
    vec_of(half_window((v).low, (v).high, 2 * (n)), half_window((v).high, half_bytes(0), 2 * (n)))

INLINE vec vec_load(const uint8_t *from) { return vec_of(half_load(from), half_load(from + 16)); }
INLINE void vec_store(uint8_t *to, vec v) { half_store(to, v.low), half_store(to + 16, v.high); }
INLINE vec vec_bytes(uint8_t byte) { return vec_of(half_bytes(byte), half_bytes(byte)); }
INLINE vec vec_lanes(uint16_t lane) { return vec_of(half_lanes(lane), half_lanes(lane)); }
INLINE uint32_t vec_true_bits(vec v) { return half_true_bits(v.low) | half_true_bits(v.high) << 16; }
INLINE int vec_any(vec v) { return half_any(half_or(v.low, v.high)); }
INLINE vec vec_last_lane_first(vec v) { return vec_of(half_window(v.high, half_bytes(0), 14), half_bytes(0)); }
INLINE vec vec_first_lane_last(vec v) { return vec_of(half_bytes(0), half_window(half_bytes(0), v.low, 2)); }
INLINE vec vec_zip_first(vec a, vec b) { return vec_of(half_zip_first(a.low, b.low), half_zip_second(a.low, b.low)); }
INLINE vec vec_zip_second(vec a, vec b) {
    return vec_of(half_zip_first(a.high, b.high), half_zip_second(a.high, b.high));
}
INLINE vec vec_lookup(const uint8_t *table, vec index) {
    index = vec_and(index, vec_bytes(31));
    return vec_of(half_lookup(table, index.low), half_lookup(table, index.high));
}

#endif
#endif
