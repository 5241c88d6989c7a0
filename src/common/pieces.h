/* A piece is one register of unsigned 32-bit costs: eight for AVX2, four for SSE2 and NEON, and one for plain C.
 * Vectors of a fixed length are made of pieces, so a new CPU need only supply these functions.
 *
 * piece_up and piece_down move each cost by one lane, and take one in from a neighbouring piece. That piece must have
 * one value in every lane, or have been through piece_before or piece_after. */
#ifndef FASTGRID_PIECES_H
#define FASTGRID_PIECES_H

#include <math.h>

#include "bits.h"

#define NARROW_UNREACHED 0x7FFFFFFF

#if defined(__AVX2__) && !defined(FASTGRID_SCALAR)

#include <immintrin.h>
#define PIECE_LANES 8
typedef __m256i piece;
#define piece_load(from) _mm256_loadu_si256((const piece *)(from))
#define piece_store(to, p) _mm256_storeu_si256((piece *)(to), p)
#define piece_all(value) _mm256_set1_epi32((int)(value))
#define piece_add _mm256_add_epi32
#define piece_min _mm256_min_epu32
#define piece_max _mm256_max_epu32
#define piece_or _mm256_or_si256
#define piece_xor _mm256_xor_si256
#define piece_any(p) (!_mm256_testz_si256(p, p))
#define piece_where_less(a, b, set, clear) _mm256_blendv_epi8(clear, set, _mm256_cmpgt_epi32(b, a))
#define piece_before(p) _mm256_permutevar8x32_epi32(p, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
#define piece_after(p) _mm256_permutevar8x32_epi32(p, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
#define piece_up(before, p) _mm256_blend_epi32(piece_before(p), before, 0x01)
#define piece_down(p, after) _mm256_blend_epi32(piece_after(p), after, 0x80)
#define piece_first(p) ((uint32_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(p)))
#define piece_last(p) piece_first(piece_before(p))
INLINE uint32_t piece_least(piece p) {
    __m128i four = _mm_min_epu32(_mm256_castsi256_si128(p), _mm256_extracti128_si256(p, 1));
    __m128i two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0x4E));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 0xB1)));
}
INLINE void piece_transpose(const piece *from, piece *to, int stride) {
    for (int half = 0; half < 2; half++) {
        piece rows[4]; /* half of a row, and of the fourth below it; loading them so saves a third of the shuffles */
        for (int i = 0; i < 4; i++) {
            piece upper = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)(from + i * stride) + half));
            __m128i lower = _mm_loadu_si128((const __m128i *)(from + (i + 4) * stride) + half);
            rows[i] = _mm256_inserti128_si256(upper, lower, 1);
        }
        for (int pair = 0; pair < 2; pair++) {
            piece top = pair ? _mm256_unpackhi_epi32(rows[0], rows[1]) : _mm256_unpacklo_epi32(rows[0], rows[1]);
            piece bottom = pair ? _mm256_unpackhi_epi32(rows[2], rows[3]) : _mm256_unpacklo_epi32(rows[2], rows[3]);
            piece_store(to + (4 * half + 2 * pair) * stride, _mm256_unpacklo_epi64(top, bottom));
            piece_store(to + (4 * half + 2 * pair + 1) * stride, _mm256_unpackhi_epi64(top, bottom));
        }
    }
}
INLINE void piece_store_costs(double *to, piece p, double divisor) {
    for (int half = 0; half < 2; half++) {
        __m256d ticks = _mm256_cvtepi32_pd(half ? _mm256_extracti128_si256(p, 1) : _mm256_castsi256_si128(p));
        __m256d unreached = _mm256_cmp_pd(ticks, _mm256_set1_pd(NARROW_UNREACHED), _CMP_EQ_OQ);
        __m256d costs = _mm256_div_pd(ticks, _mm256_set1_pd(divisor));
        _mm256_storeu_pd(to + 4 * half, _mm256_blendv_pd(costs, _mm256_set1_pd(INFINITY), unreached));
    }
}

#elif (defined(__SSE2__) || defined(_M_X64)) && !defined(FASTGRID_SCALAR)

#include <emmintrin.h>
#define PIECE_LANES 4
typedef __m128i piece;
#define piece_load(from) _mm_loadu_si128((const piece *)(from))
#define piece_store(to, p) _mm_storeu_si128((piece *)(to), p)
#define piece_all(value) _mm_set1_epi32((int)(value))
#define piece_add _mm_add_epi32
#define piece_or _mm_or_si128
#define piece_xor _mm_xor_si128
#define piece_any(p) (_mm_movemask_epi8(_mm_cmpeq_epi8(p, _mm_setzero_si128())) != 0xFFFF)
INLINE piece piece_where_less(piece a, piece b, piece set, piece clear) {
    return piece_xor(clear, _mm_and_si128(_mm_cmplt_epi32(a, b), piece_xor(set, clear)));
}
#define AS_SIGNED(p) piece_xor(p, piece_all(INT32_MIN)) /* SSE2 compares only those */
#define piece_min(a, b) piece_where_less(AS_SIGNED(a), AS_SIGNED(b), a, b)
#define piece_max(a, b) piece_where_less(AS_SIGNED(a), AS_SIGNED(b), b, a)
#define piece_up(before, p) piece_or(_mm_srli_si128(before, 12), _mm_slli_si128(p, 4))
#define piece_down(p, after) piece_or(_mm_srli_si128(p, 4), _mm_slli_si128(after, 12))
#define piece_zip_first _mm_unpacklo_epi32
#define piece_zip_second _mm_unpackhi_epi32
#define piece_first(p) ((uint32_t)_mm_cvtsi128_si32(p))
#define piece_last(p) piece_first(_mm_srli_si128(p, 12))
INLINE uint32_t piece_least(piece p) {
    piece two = piece_min(p, _mm_shuffle_epi32(p, 0x4E));
    return piece_first(piece_min(two, _mm_shuffle_epi32(two, 0xB1)));
}
INLINE void piece_store_costs(double *to, piece p, double divisor) {
    for (int half = 0; half < 2; half++) {
        __m128d ticks = _mm_cvtepi32_pd(half ? _mm_srli_si128(p, 8) : p);
        __m128d unreached = _mm_cmpeq_pd(ticks, _mm_set1_pd(NARROW_UNREACHED));
        __m128d costs = _mm_div_pd(ticks, _mm_set1_pd(divisor));
        _mm_storeu_pd(to + 2 * half, _mm_add_pd(costs, _mm_and_pd(unreached, _mm_set1_pd(INFINITY))));
    }
}

#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(FASTGRID_SCALAR)

#include <arm_neon.h>
#define PIECE_LANES 4
typedef uint32x4_t piece;
#define piece_load vld1q_u32
#define piece_store vst1q_u32
#define piece_all vdupq_n_u32
#define piece_add vaddq_u32
#define piece_min vminq_u32
#define piece_max vmaxq_u32
#define piece_or vorrq_u32
#define piece_xor veorq_u32
#define piece_any(p) (vmaxvq_u32(p) != 0)
#define piece_where_less(a, b, set, clear) vbslq_u32(vcltq_u32(a, b), set, clear)
#define piece_up(before, p) vextq_u32(before, p, 3)
#define piece_down(p, after) vextq_u32(p, after, 1)
#define piece_zip_first vzip1q_u32
#define piece_zip_second vzip2q_u32
#define piece_first(p) vgetq_lane_u32(p, 0)
#define piece_last(p) vgetq_lane_u32(p, 3)
#define piece_least vminvq_u32
INLINE void piece_store_costs(double *to, piece p, double divisor) {
    for (int half = 0; half < 2; half++) {
        float64x2_t ticks = vcvtq_f64_u64(vmovl_u32(half ? vget_high_u32(p) : vget_low_u32(p)));
        uint64x2_t unreached = vceqq_f64(ticks, vdupq_n_f64(NARROW_UNREACHED));
        vst1q_f64(to + 2 * half, vbslq_f64(unreached, vdupq_n_f64(INFINITY), vdivq_f64(ticks, vdupq_n_f64(divisor))));
    }
}

#else

#define PIECE_LANES 1
typedef uint32_t piece;
#define piece_load(from) (*(from))
#define piece_store(to, p) (*(to) = (p))
#define piece_all(value) (value)
#define piece_add(a, b) ((a) + (b))
#define piece_min(a, b) ((a) < (b) ? (a) : (b))
#define piece_max(a, b) ((a) > (b) ? (a) : (b))
#define piece_or(a, b) ((a) | (b))
#define piece_xor(a, b) ((a) ^ (b))
#define piece_any(p) ((p) != 0)
#define piece_where_less(a, b, set, clear) ((a) < (b) ? (set) : (clear))
#define piece_up(before, p) (before)
#define piece_down(p, after) (after)
#define piece_first(p) (p)
#define piece_last(p) (p)
#define piece_least(p) (p)
#define piece_transpose(from, to, stride) (*(to) = *(from))
#define piece_store_costs(to, p, divisor) (*(to) = (p) == NARROW_UNREACHED ? INFINITY : (p) / (divisor))

#endif

#if PIECE_LANES < 8
#define piece_before(p) (p)
#define piece_after(p) (p)
#endif

#if PIECE_LANES == 4
INLINE void piece_transpose(const piece *from, piece *to, int stride) {
    for (int half = 0; half < 2; half++) {
        piece even = half ? piece_zip_second(from[0], from[2 * stride]) : piece_zip_first(from[0], from[2 * stride]);
        piece odd = half ? piece_zip_second(from[stride], from[3 * stride])
                         : piece_zip_first(from[stride], from[3 * stride]);
        to[2 * half * stride] = piece_zip_first(even, odd);
        to[(2 * half + 1) * stride] = piece_zip_second(even, odd);
    }
}
#endif

#endif
