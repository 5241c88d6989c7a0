"""Cache lines that are handed out in order, and all taken back at once. A large pool lies on huge pages."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from .workspace cimport CACHE_LINE, Workspace, poll_interrupt

cdef extern from "pages.h" nogil:
    const size_t HUGE_PAGE
    void advise_huge_pages(void* aligned, size_t size)


cdef enum:
    FIRST_LINES = 512  # 32 KiB, for the blocks around a short route
    GROWTH = 8  # little is copied then, and memory that is not touched costs nothing
    LARGEST_FAST_GROWTH = 1 << 18  # past 16 MiB it only doubles, to spare the address space


@cython.final
cdef class Pool(Workspace):
    def __dealloc__(self):
        free(self.memory)
        free(self.next_memory)

    cdef int expect(self, Py_ssize_t most, bint all_of_them) except -1 nogil:
        """Make room before any line is taken, since growing copies them. A short search must not touch a huge page."""
        cdef Py_ssize_t wanted = most if all_of_them else min(most, <Py_ssize_t>(HUGE_PAGE // CACHE_LINE - 1))
        return self.grow(wanted) if self.capacity < wanted else 0

    cdef int grow(self, Py_ssize_t needed) except -1 nogil:
        cdef Py_ssize_t capacity = self.capacity * (GROWTH if self.capacity < LARGEST_FAST_GROWTH else 2)
        capacity = max(capacity, needed, <Py_ssize_t>FIRST_LINES)
        cdef size_t size = <size_t>capacity * CACHE_LINE, alignment = HUGE_PAGE if size >= HUGE_PAGE else CACHE_LINE
        cdef void* memory = malloc(size + alignment)
        if memory == NULL:
            with gil:
                raise MemoryError(f"fastgrid could not allocate {size:,} bytes")
        cdef char* lines = <char*>((<uintptr_t>memory + alignment - 1) & ~<uintptr_t>(alignment - 1))
        if size >= HUGE_PAGE:
            advise_huge_pages(lines, size)
        free(self.next_memory)  # of a copy that was interrupted
        self.next_memory = memory
        cdef size_t copied = 0, piece, held = <size_t>self.used * CACHE_LINE
        while copied < held:  # a gigabyte takes too long to copy with no look for Ctrl-C
            piece = min(held - copied, HUGE_PAGE)
            memcpy(lines + copied, self.lines + copied, piece)
            copied += piece
            poll_interrupt(self, piece // 8)
        free(self.memory)
        self.memory, self.next_memory, self.lines, self.capacity = memory, NULL, lines, capacity
        return 0
