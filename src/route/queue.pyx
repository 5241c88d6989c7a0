"""The open list of A*. Its operations are inline, in queue.pxd.

Many keys equal the one taken last. They go on a stack beside the heap, which is quicker and follows the newest first.
"""

cimport cython

from ..common.workspace cimport Workspace
from .heap cimport Heap


@cython.final
cdef class StateQueue(Workspace):
    def __cinit__(self):
        self.heap = Heap()
