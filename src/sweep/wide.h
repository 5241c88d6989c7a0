/* Unsigned arithmetic on a vec's 16 lanes of 16 bits, for distances that are too long for a byte. */
#ifndef FASTGRID_WIDE_H
#define FASTGRID_WIDE_H

#include "simd.h"

#if defined(__AVX2__) && !defined(FASTGRID_SCALAR)

#define wide_min _mm256_min_epu16
#define wide_add_capped _mm256_adds_epu16
INLINE int wide_least(vec v) {
    __m128i both = _mm_min_epu16(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    return _mm_cvtsi128_si32(_mm_minpos_epu16(both)) & 0xFFFF;
}

#else

/* Compilers turn each of these loops into a few of the CPU's own vector instructions. */
typedef union { vec whole; uint16_t lane[16]; } wide;

INLINE vec wide_min(vec a, vec b) {
    wide x, y;
    x.whole = a, y.whole = b;
    for (int i = 0; i < 16; i++) x.lane[i] = x.lane[i] < y.lane[i] ? x.lane[i] : y.lane[i];
    return x.whole;
}
INLINE vec wide_add_capped(vec a, vec b) {
    vec room = vec_xor(a, vec_bytes(255));
    return vec_add_lanes(a, wide_min(b, room));
}
INLINE int wide_least(vec v) {
    wide x;
    uint16_t least = 0xFFFF;
    x.whole = v;
    for (int i = 0; i < 16; i++) least = x.lane[i] < least ? x.lane[i] : least;
    return least;
}

#endif
#endif
