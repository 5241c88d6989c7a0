/* Eight unsigned 32-bit costs side by side. vectors.pxd says what each function does. */
#ifndef FASTGRID_NARROW_H
#define FASTGRID_NARROW_H

#include "pieces.h"

#define PIECES (8 / PIECE_LANES)
typedef struct { piece pieces[PIECES]; } narrow;

#define PIECEWISE(name, parameters, value) \
    INLINE narrow narrow_##name parameters { \
        narrow out; \
        for (int i = 0; i < PIECES; i++) out.pieces[i] = (value); \
        return out; \
    }
PIECEWISE(load, (const uint32_t *from), piece_load(from + i * PIECE_LANES))
PIECEWISE(all, (uint32_t value), piece_all(value))
PIECEWISE(add, (narrow a, narrow b), piece_add(a.pieces[i], b.pieces[i]))
PIECEWISE(min, (narrow a, narrow b), piece_min(a.pieces[i], b.pieces[i]))
PIECEWISE(max, (narrow a, narrow b), piece_max(a.pieces[i], b.pieces[i]))
PIECEWISE(or, (narrow a, narrow b), piece_or(a.pieces[i], b.pieces[i]))
PIECEWISE(xor, (narrow a, narrow b), piece_xor(a.pieces[i], b.pieces[i]))
PIECEWISE(where_less, (narrow a, narrow b, narrow set, narrow clear),
          piece_where_less(a.pieces[i], b.pieces[i], set.pieces[i], clear.pieces[i]))
PIECEWISE(up, (narrow v),
          piece_up(i ? piece_before(v.pieces[i ? i - 1 : 0]) : piece_all(NARROW_UNREACHED), v.pieces[i]))
PIECEWISE(down, (narrow v),
          piece_down(v.pieces[i], i + 1 < PIECES ? piece_after(v.pieces[(i + 1) % PIECES]) : piece_all(NARROW_UNREACHED)))

INLINE int narrow_any(narrow v) {
    for (int i = 1; i < PIECES; i++) v.pieces[0] = piece_or(v.pieces[0], v.pieces[i]);
    return piece_any(v.pieces[0]);
}
INLINE void narrow_transpose(const narrow *from, narrow *to) {
    for (int row = 0; row < PIECES; row++)
        for (int col = 0; col < PIECES; col++)
            piece_transpose((const piece *)from + row * 8 + col, (piece *)to + col * 8 + row, PIECES);
}
INLINE void narrow_store_costs(double *to, narrow v, double divisor) {
    for (int i = 0; i < PIECES; i++) piece_store_costs(to + i * PIECE_LANES, v.pieces[i], divisor);
}

#endif
