from libc.stdint cimport int32_t, uint8_t

from .window cimport Grid, Window


cdef bint suits_probe(Grid grid, Py_ssize_t rows) noexcept nogil
cdef bint probe(
    Window window, Grid grid, Py_ssize_t top, Py_ssize_t bottom, const int32_t* words, Py_ssize_t count,
    const uint8_t* source,
) except -1 nogil
