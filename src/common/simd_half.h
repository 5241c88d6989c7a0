/* Half a vec, 16 bytes, for CPUs without AVX2: NEON, SSE2, or plain C (which -DFASTGRID_SCALAR forces).
 * half_window(a, b, n) is the 16 bytes that begin n bytes into a followed by b, for a constant n from 0 to 16. */
#ifndef FASTGRID_SIMD_HALF_H
#define FASTGRID_SIMD_HALF_H

#include "bits.h"

#if (defined(__aarch64__) || defined(_M_ARM64)) && !defined(FASTGRID_SCALAR)

#include <arm_neon.h>
#define VECTOR_PATH "neon"
typedef uint8x16_t half;

#define AS_LANES vreinterpretq_u16_u8
#define AS_BYTES vreinterpretq_u8_u16
#define half_load vld1q_u8
#define half_store vst1q_u8
#define half_bytes vdupq_n_u8
#define half_lanes(lane) AS_BYTES(vdupq_n_u16(lane))
#define half_and vandq_u8
#define half_or vorrq_u8
#define half_xor veorq_u8
#define half_without vbicq_u8
#define half_equal vceqq_u8
#define half_min vminq_u8
#define half_add vaddq_u8
#define half_add_capped vqaddq_u8
#define half_mean vrhaddq_u8
#define half_add_lanes(a, b) AS_BYTES(vaddq_u16(AS_LANES(a), AS_LANES(b)))
#define half_multiply_lanes(a, b) AS_BYTES(vmulq_u16(AS_LANES(a), AS_LANES(b)))
#define half_bits_up(h, n) AS_BYTES(vshlq_n_u16(AS_LANES(h), n))
#define half_bits_down(h, n) AS_BYTES(vshrq_n_u16(AS_LANES(h), n))
#define half_window(a, b, n) ((n) == 16 ? (b) : vextq_u8(a, b, (n) & 15))
#define half_zip_first vzip1q_u8
#define half_zip_second vzip2q_u8
#define half_any(h) (vmaxvq_u32(vreinterpretq_u32_u8(h)) != 0)

/* NEON has no movemask. Each byte keeps a bit of its own, and a sum over the lanes gathers them. */
INLINE uint32_t half_true_bits(half h) {
    half bits = vandq_u8(h, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ULL)));
    return vaddvq_u16(AS_LANES(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}
INLINE half half_lookup(const uint8_t *table, half index) {
    uint8x16x2_t both;
    both.val[0] = vld1q_u8(table), both.val[1] = vld1q_u8(table + 16);
    return vqtbl2q_u8(both, index);
}

#else
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(FASTGRID_SCALAR)

#include <emmintrin.h>
#define VECTOR_PATH "sse2"
typedef __m128i half;

#define half_load(from) _mm_loadu_si128((const half *)(from))
#define half_store(to, h) _mm_storeu_si128((half *)(to), h)
#define half_bytes(byte) _mm_set1_epi8((char)(byte))
#define half_lanes(lane) _mm_set1_epi16((short)(lane))
#define half_and _mm_and_si128
#define half_or _mm_or_si128
#define half_xor _mm_xor_si128
#define half_without(a, b) _mm_andnot_si128(b, a)
#define half_equal _mm_cmpeq_epi8
#define half_min _mm_min_epu8
#define half_add _mm_add_epi8
#define half_add_capped _mm_adds_epu8
#define half_mean _mm_avg_epu8
#define half_add_lanes _mm_add_epi16
#define half_multiply_lanes _mm_mullo_epi16
#define half_bits_up _mm_slli_epi16
#define half_bits_down _mm_srli_epi16
#define half_window(a, b, n) _mm_or_si128(_mm_srli_si128(a, n), _mm_slli_si128(b, 16 - (n)))
#define half_zip_first _mm_unpacklo_epi8
#define half_zip_second _mm_unpackhi_epi8
#define half_true_bits(h) ((uint32_t)_mm_movemask_epi8(h))
#define half_any(h) (half_true_bits(half_equal(h, half_bytes(0))) != 0xFFFF)

#else

#define VECTOR_PATH "scalar"
typedef union { uint8_t byte[16]; uint16_t lane[8]; uint64_t word[2]; } half;

#define ELEMENTWISE(name, parameters, field, value) \
    INLINE half half_##name parameters { \
        half out; \
        for (int i = 0; i < (int)(sizeof out / sizeof out.field[0]); i++) out.field[i] = (value); \
        return out; \
    }
ELEMENTWISE(load, (const uint8_t *from), byte, from[i])
ELEMENTWISE(bytes, (uint8_t value), byte, value)
ELEMENTWISE(lanes, (uint16_t value), lane, value)
ELEMENTWISE(and, (half a, half b), word, a.word[i] & b.word[i])
ELEMENTWISE(or, (half a, half b), word, a.word[i] | b.word[i])
ELEMENTWISE(xor, (half a, half b), word, a.word[i] ^ b.word[i])
ELEMENTWISE(without, (half a, half b), word, a.word[i] & ~b.word[i])
ELEMENTWISE(equal, (half a, half b), byte, a.byte[i] == b.byte[i] ? 255 : 0)
ELEMENTWISE(min, (half a, half b), byte, a.byte[i] < b.byte[i] ? a.byte[i] : b.byte[i])
ELEMENTWISE(add, (half a, half b), byte, a.byte[i] + b.byte[i])
ELEMENTWISE(add_capped, (half a, half b), byte, a.byte[i] + b.byte[i] > 255 ? 255 : a.byte[i] + b.byte[i])
ELEMENTWISE(mean, (half a, half b), byte, (a.byte[i] + b.byte[i] + 1) / 2)
ELEMENTWISE(add_lanes, (half a, half b), lane, a.lane[i] + b.lane[i])
ELEMENTWISE(multiply_lanes, (half a, half b), lane, (uint32_t)a.lane[i] * b.lane[i])
ELEMENTWISE(bits_up, (half h, int n), lane, h.lane[i] << n)
ELEMENTWISE(bits_down, (half h, int n), lane, h.lane[i] >> n)
ELEMENTWISE(window, (half a, half b, int n), byte, (i + n < 16 ? a : b).byte[(i + n) & 15])
ELEMENTWISE(zip_first, (half a, half b), byte, (i & 1 ? b : a).byte[i / 2])
ELEMENTWISE(zip_second, (half a, half b), byte, (i & 1 ? b : a).byte[8 + i / 2])

INLINE void half_store(uint8_t *to, half h) { memcpy(to, &h, 16); }
INLINE int half_any(half h) { return (h.word[0] | h.word[1]) != 0; }
INLINE uint32_t half_true_bits(half h) {
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++) bits |= (uint32_t)(h.byte[i] >> 7) << i;
    return bits;
}

#endif

/* SSE2 has no byte shuffle. */
INLINE half half_lookup(const uint8_t *table, half index) {
    uint8_t bytes[16];
    half_store(bytes, index);
    for (int i = 0; i < 16; i++) bytes[i] = table[bytes[i]];
    return half_load(bytes);
}

#endif
#endif
