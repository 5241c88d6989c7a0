from ..board.bitboard cimport Bitboard
from ..board.engine cimport Grid
from .hubs cimport HubIndex


cdef class Sweep:
    cdef Grid grid
    cdef Bitboard board
    cdef HubIndex _index
    cdef list _idle_searchers
    cdef object _building
    cdef double _seconds_searched, _seconds_to_build

    cdef HubIndex index(self)
    cdef object _searcher(self)
    cdef _build_index(self, double worth, int threads)
