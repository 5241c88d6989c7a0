from libc.stdint cimport int32_t

from .window cimport Window


cdef int scan_buckets(Window window, const int32_t* words, Py_ssize_t count) except -1 nogil
