/* Bit counting, and the few other things that each compiler spells its own way. */
#ifndef FASTGRID_BITS_H
#define FASTGRID_BITS_H

#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fastgrid's kernels need a little-endian CPU"
#endif

#if defined(_MSC_VER)
#include <intrin.h>
#define INLINE static __forceinline
#if defined(_M_X64)
#define prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define prefetch(address) ((void)(address))
#endif
INLINE int lowest_bit(uint64_t bits) {
    unsigned long at;
    _BitScanForward64(&at, bits);
    return (int)at;
}
INLINE int highest_bit(uint64_t bits) {
    unsigned long at;
    _BitScanReverse64(&at, bits);
    return (int)at;
}
#else
#define INLINE static inline __attribute__((always_inline))
#define prefetch __builtin_prefetch
#define lowest_bit __builtin_ctzll
#define highest_bit(bits) (63 - __builtin_clzll(bits))
#endif

INLINE int count_bits(uint64_t bits) {
#if defined(_MSC_VER) && defined(__AVX2__)
    return (int)__popcnt64(bits);
#elif defined(_MSC_VER) || (defined(__x86_64__) && !defined(__POPCNT__))
    /* With no instruction for it, add up the bits in pairs, then in fours, then in bytes, and then the bytes. */
    bits -= bits >> 1 & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
#else
    return __builtin_popcountll(bits);
#endif
}

INLINE uint64_t load_word(const uint8_t *from) {
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

/* gcc and MSVC announce AddressSanitizer with a macro, and clang as a feature. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CLANG_SANITIZES_ADDRESSES
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(CLANG_SANITIZES_ADDRESSES)
#include <sanitizer/asan_interface.h>
#define forbid_access ASAN_POISON_MEMORY_REGION
#else
#define forbid_access(address, size) ((void)0)
#endif

#endif
