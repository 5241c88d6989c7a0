from libc.stdint cimport int32_t, uint32_t, uint64_t

from ..common.workspace cimport Workspace


cdef enum:
    # A key, from its highest bits down, is the word, the cell and the direction. So keys sort in the public order.
    DIRECTION_BITS = 3
    WORD_SHIFT = 32


cdef class Keys(Workspace):
    cdef uint64_t* items
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t count
    cdef uint32_t first_entry  # added to a word's number, so that a batch's words are numbered on from grid to grid

    cdef int make_room(self, Py_ssize_t more) except -1 nogil


cdef inline int add_key(Keys keys, int32_t word, uint64_t cell, int direction) except -1 nogil:
    cdef uint64_t entry = keys.first_entry + <uint32_t>word
    if keys.count == keys.capacity:
        keys.make_room(1)
    keys.items[keys.count] = entry << WORD_SHIFT | cell << DIRECTION_BITS | direction
    keys.count += 1
    return 0
