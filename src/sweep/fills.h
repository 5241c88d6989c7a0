/* The fill in any direction. It is in C because it must be inlined for its shifts to have constant distances. */
#ifndef FASTGRID_FILLS_H
#define FASTGRID_FILLS_H

#include "simd.h"

/* The shifts take only literals, so each distance is spelled out. Inlining leaves the one that is asked for. */
#define MOVE_IF(n) \
    if (across == (n)) cells = vec_lanes_up(cells, n); \
    if (across == -(n)) cells = vec_lanes_down(cells, n); \
    if (down == (n)) cells = vec_bits_up(cells, n); \
    if (down == -(n)) cells = vec_bits_down(cells, n);

INLINE vec moved_by(vec cells, int down, int across) {
    MOVE_IF(1) MOVE_IF(2) MOVE_IF(4) MOVE_IF(8)
    return cells;
}

INLINE vec fill_towards(vec seeds, vec movable, int down, int across) {
    seeds = vec_or(seeds, moved_by(vec_and(seeds, movable), down, across));
    movable = vec_and(movable, moved_by(movable, -down, -across));
    seeds = vec_or(seeds, moved_by(vec_and(seeds, movable), 2 * down, 2 * across));
    movable = vec_and(movable, moved_by(movable, -2 * down, -2 * across));
    seeds = vec_or(seeds, moved_by(vec_and(seeds, movable), 4 * down, 4 * across));
    movable = vec_and(movable, moved_by(movable, -4 * down, -4 * across));
    return vec_or(seeds, moved_by(vec_and(seeds, movable), 8 * down, 8 * across));
}

#endif
