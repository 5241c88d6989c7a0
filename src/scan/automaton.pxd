from .trie cimport Trie
from .window cimport Window


cdef int scan_lines(Trie trie, Window window) except -1 nogil
cdef int scan_through_long_cells(Trie trie, Window window, Py_ssize_t longest) except -1 nogil
cdef bint has_few_long_cells(Window window, Py_ssize_t longest) noexcept nogil
