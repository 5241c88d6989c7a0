"""Aho-Corasick along every line. It is slower than the filters, but its time is linear whatever the input.

It takes the windows with cells of several letters, and those on which verifying has run out of budget.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from ..common.compass cimport distance
from ..common.workspace cimport Workspace, poll_interrupt
from .spellings cimport HOLE, SEVERAL_LETTERS, length_of, symbols_of
from .trie cimport HAS_WORD, ROOT, UNUSUAL, Trie, advance, report_words
from .window cimport Window


@cython.final
cdef class Automaton(Workspace):
    cdef int scan(self, Trie trie, Window window) except -1 nogil:
        cdef int direction
        self.states = <uint32_t*>self.reserve(self.states, &self.capacity, window.stride + 1, sizeof(uint32_t))
        for direction in range(8):
            if window.directions >> direction & 1:
                _scan_lines(self.states, trie, window, direction)
        return 0


cdef int _scan_lines(uint32_t* states, Trie trie, Window window, int direction) except -1 nogil:
    """Visit the cells in memory order or its reverse. Each line has a state, and the lines take turns."""
    cdef Py_ssize_t lines = max(1, distance(window.step[direction], 0)), left = window.size, line, taken
    cdef Py_ssize_t onward = -1 if direction & 1 else 1, cell = window.size - 1 if direction & 1 else 0
    cdef const uint8_t* cells = window.cells
    cdef uint32_t node
    memset(states, ROOT, lines * sizeof(uint32_t))
    line = 0
    while left:
        taken = min(left, 4096)
        for _ in range(taken):
            if cells[cell] == SEVERAL_LETTERS:
                node = _advance_by_cell(trie, window, states[line], cell)
            else:
                node = advance(trie, states[line], cells[cell])
            states[line] = node
            if trie.nodes[node].children & HAS_WORD or trie.links[node].shorter_word != ROOT:
                _report_endings(trie, window, node, cell, direction)
            line, cell = line + 1 if line + 1 < lines else 0, cell + onward
        left -= taken
        poll_interrupt(window, 2 * taken)
    return 0


cdef uint32_t _advance_by_cell(Trie trie, Window window, uint32_t node, Py_ssize_t cell) except? 0 nogil:
    cdef const uint8_t* symbols = symbols_of(window.alphabet, window.code_at(cell))
    cdef Py_ssize_t at = 0
    while symbols[at] != HOLE:
        node = advance(trie, node, symbols[at])
        at += 1
    poll_interrupt(window, at)
    return node


cdef int _report_endings(Trie trie, Window window, uint32_t node, Py_ssize_t last, int direction) except -1 nogil:
    """Report the words that end with a cell, and that begin where a cell does."""
    cdef Py_ssize_t step = window.step[direction], letters, start
    if not trie.nodes[node].children & HAS_WORD:
        node = trie.links[node].shorter_word
    while node != ROOT:
        letters, start = length_of(trie.words, trie.word[node] & ~UNUSUAL), last + step
        poll_interrupt(window, letters if window.has_long_cells else 4)
        if not window.has_long_cells:
            start, letters = start - letters * step, 0
        while letters > 0:
            start -= step
            letters -= length_of(window.alphabet, window.code_at(start))
        if letters == 0:
            report_words(trie, node, window, start, direction)
        node = trie.links[node].shorter_word
    return 0
