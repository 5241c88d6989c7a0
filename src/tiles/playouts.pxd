from libc.stdint cimport int32_t, int64_t, uint32_t

from ..common.workspace cimport Workspace
from .sight cimport Move
from .table cimport Table


cdef enum:
    LEVELS = 2


# For each position, `record` has how many moves were offered, the chosen one's weight number, and all of theirs.
cdef struct Game:
    int32_t* record
    Py_ssize_t room
    Py_ssize_t length  # in moves


cdef class Playouts(Workspace):
    cdef Table table
    cdef int64_t max_nodes
    cdef uint32_t random
    cdef Game[LEVELS + 1] best  # by level; level 0 has the game just played
    cdef double* weights  # a set for each level, and one to spare
    cdef Py_ssize_t weight_count
    cdef Move* moves  # those of one position
    cdef Py_ssize_t move_room

    cdef int run(self, int rounds) except -1 nogil
    cdef bint _is_over(self) noexcept nogil
    cdef int _find_best_game(self, int level, int rounds, const double* given) except -1 nogil
    cdef int _play(self, const double* weights) except -1 nogil
    cdef Py_ssize_t _list_moves(self) except -1 nogil
    cdef void _adapt(self, double* weights, const Game* game) noexcept nogil
