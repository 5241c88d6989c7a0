from .bitboard cimport Bitboard
from .byteboard cimport Byteboard
from .step_masks cimport StepMasks


cdef class Grid:
    cdef Bitboard bits
    cdef object exits  # a C-ordered uint8 array that nobody else can write to, or None
    cdef bint cut_corners, blocked_ends
    cdef Byteboard _bytes
    cdef StepMasks _masks

    cdef Byteboard byteboard(self)
    cdef StepMasks step_masks(self)
