# Costs in a unit that is coarse enough for 32 bits, and that still puts routes in the same order as ticks do.
#
# A route's cost in ticks is `a * grain + b * diagonal`, where b counts its diagonal steps, and the grain divides both
# a straight step and a turn. Let p / q be a convergent of the continued fraction of `diagonal / grain`. No fraction
# with a denominator under q lies between the two, so `a * q + b * p` compares in the same way, ties included, for as
# long as b is under q. And b can be read back from that number, by modular arithmetic.

from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef enum:
    UNREACHED = (1 << 30) - 1  # also the cost of a step that cannot be taken; two of it and a turn fit a lane
    MOST_UNITS = 1 << 29  # in a cost
    MOST_UNITS_IN_A_STEP = 1 << 20  # so that `in_ticks` rounds rightly
    MOST_UNITS_IN_A_TURN = 1 << 24
    MOST_BITS_OF_TICKS = 48  # in a cost, for the same reason


cdef struct Units:
    uint32_t straight, diagonal, turn
    uint32_t exact_below  # the costs that compare as their ticks do; 0 if no unit will serve
    # In ticks, a cost is `cost * unit_ticks`, and `error * b / q` more. b / q is the fraction of `cost * inverse`.
    double unit_ticks, error, inverse, q


cdef inline Units units_for(uint64_t straight, uint64_t diagonal, uint64_t turn) noexcept nogil:
    """The unit that reaches furthest. The arguments are ticks, and the steps cost from 1 to 2**33 of them."""
    cdef Units best = Units(0, 1, 0, 0, 0, 0, 0, 0)
    cdef uint64_t grain = straight, rest = turn, whole, diagonals, most_diagonals = 0
    while rest:
        grain, rest = rest, grain % rest
    cdef uint64_t above = diagonal, below = grain, p = 1, q = 0, last_p = 0, last_q = 1
    cdef double sign = 1
    while below:  # Euclid's algorithm
        whole, above, below = above // below, below, above % below
        p, q, last_p, last_q, sign = whole * p + last_p, whole * q + last_q, p, q, -sign
        if p > MOST_UNITS_IN_A_STEP or turn // grain > MOST_UNITS_IN_A_TURN // q:
            break
        diagonals = min(MOST_UNITS // p, (<uint64_t>1 << MOST_BITS_OF_TICKS) // diagonal)
        if below:  # p / q is not the very ratio
            diagonals = min(diagonals, q - 1)
        if diagonals > most_diagonals:
            best.straight, best.diagonal, best.turn = straight // grain * q, p, turn // grain * q
            best.exact_below, best.unit_ticks, best.q, most_diagonals = diagonals * p, grain / <double>q, q, diagonals
            best.error, best.inverse = <int64_t>(diagonal * q) - <int64_t>(p * grain), sign * last_q / q
    return best


cdef inline double _nearest_whole(double value) noexcept nogil:
    """For a value within 2**51 of zero. Adding 1.5 * 2**52 rounds it without a call."""
    return value + 6755399441055744.0 - 6755399441055744.0


cdef inline double in_ticks(const Units* units, double cost) noexcept nogil:
    """Exact for a cost under `exact_below`, and otherwise within one unit."""
    cdef double multiple = cost * units.inverse
    cdef double fraction = multiple - _nearest_whole(multiple - (0.5 - 0.5 / units.q))
    return _nearest_whole(cost * units.unit_ticks + fraction * units.error)
