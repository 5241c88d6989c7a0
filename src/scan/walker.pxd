from .prefixes cimport Prefixes
from .trie cimport Trie
from .window cimport Window


cdef int walk(Prefixes prefixes, Trie trie, Window window) except -1 nogil
