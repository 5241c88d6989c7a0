/* Sixteen unsigned 32-bit costs side by side: one line of a block. strip.pxd says what each function does. */
#ifndef FASTGRID_STRIP_H
#define FASTGRID_STRIP_H

#include "pieces.h"

#define STRIP_LANES 16
#define STRIP_PIECES (STRIP_LANES / PIECE_LANES)
typedef struct { piece pieces[STRIP_PIECES]; } strip;

#define STRIPWISE(name, parameters, value) \
    INLINE strip strip_##name parameters { \
        strip out; \
        for (int i = 0; i < STRIP_PIECES; i++) out.pieces[i] = (value); \
        return out; \
    }
STRIPWISE(load, (const uint32_t *from), piece_load(from + i * PIECE_LANES))
STRIPWISE(load_halves, (const uint32_t *low, const uint32_t *high),
          piece_load((2 * i < STRIP_PIECES ? low : high) + i * PIECE_LANES % (STRIP_LANES / 2)))
STRIPWISE(all, (uint32_t value), piece_all(value))
STRIPWISE(add, (strip a, strip b), piece_add(a.pieces[i], b.pieces[i]))
STRIPWISE(min, (strip a, strip b), piece_min(a.pieces[i], b.pieces[i]))
STRIPWISE(max, (strip a, strip b), piece_max(a.pieces[i], b.pieces[i]))
STRIPWISE(or, (strip a, strip b), piece_or(a.pieces[i], b.pieces[i]))
STRIPWISE(xor, (strip a, strip b), piece_xor(a.pieces[i], b.pieces[i]))
STRIPWISE(where_less, (strip a, strip b, strip set, strip clear),
          piece_where_less(a.pieces[i], b.pieces[i], set.pieces[i], clear.pieces[i]))
STRIPWISE(up, (strip v, uint32_t first),
          piece_up(i ? piece_before(v.pieces[i ? i - 1 : 0]) : piece_all(first), v.pieces[i]))
STRIPWISE(down, (strip v, uint32_t last),
          piece_down(v.pieces[i], i + 1 < STRIP_PIECES ? piece_after(v.pieces[(i + 1) % STRIP_PIECES]) : piece_all(last)))

#define strip_first(v) piece_first((v).pieces[0])
#define strip_last(v) piece_last((v).pieces[STRIP_PIECES - 1])

INLINE void strip_store(uint32_t *to, strip v) {
    for (int i = 0; i < STRIP_PIECES; i++) piece_store(to + i * PIECE_LANES, v.pieces[i]);
}
INLINE uint32_t strip_least(strip v) {
    for (int i = 1; i < STRIP_PIECES; i++) v.pieces[0] = piece_min(v.pieces[0], v.pieces[i]);
    return piece_least(v.pieces[0]);
}
INLINE int strip_any(strip v) {
    for (int i = 1; i < STRIP_PIECES; i++) v.pieces[0] = piece_or(v.pieces[0], v.pieces[i]);
    return piece_any(v.pieces[0]);
}
INLINE void strip_transpose(const uint32_t *from, uint32_t *to) {
    for (int row = 0; row < STRIP_LANES; row += PIECE_LANES)
        for (int col = 0; col < STRIP_LANES; col += PIECE_LANES)
            piece_transpose((const piece *)(from + row * STRIP_LANES + col), (piece *)(to + col * STRIP_LANES + row),
                            STRIP_PIECES);
}

#endif
