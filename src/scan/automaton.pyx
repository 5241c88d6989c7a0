"""Aho-Corasick along lines. It is slower than the filters, but its time is linear whatever the input.

The filters take a cell of several letters for a hole. Where such long cells are few, the automaton adds the matches
that run through them. It takes a whole window where they are many, or where the filters have run out of budget.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr, memset

from ..common.compass cimport axis_of, distance, reading_direction
from ..common.workspace cimport poll_interrupt
from .spellings cimport HOLE, SEVERAL_LETTERS, length_of, second_symbol_at
from .trie cimport HAS_WORD, ROOT, UNUSUAL, Trie, advance, report_words
from .window cimport ALL_DIRECTIONS, Window, code_at


cdef enum:
    CELLS_BETWEEN_POLLS = 4096


cdef int scan_lines(Trie trie, Window window) except -1 nogil:
    """Report all of a window's matches."""
    cdef uint32_t* states = <uint32_t*>window.scratch((window.stride + 1) * sizeof(uint32_t))
    cdef int direction
    for direction in range(ALL_DIRECTIONS):
        if window.directions >> direction & 1:
            _scan_direction(states, trie, window, direction)
    return 0


cdef bint has_few_long_cells(Window window, Py_ssize_t longest) noexcept nogil:
    """Whether the lines through them, which go up to `longest` cells each way, are shorter than all of the lines."""
    cdef Py_ssize_t place = _next_long_cell(window, 0), cells = 0
    while place < window.size and cells < window.size:
        place, cells = _next_long_cell(window, place + 1), cells + 2 * longest
    return cells < window.size


cdef int scan_through_long_cells(Trie trie, Window window, Py_ssize_t longest) except -1 nogil:
    """Report the matches that cover a long cell, each from the first that it covers."""
    cdef Py_ssize_t place = _next_long_cell(window, 0)
    cdef int direction
    while place < window.size:
        for direction in range(ALL_DIRECTIONS):
            if window.directions >> direction & 1:
                _scan_through(trie, window, place, direction, longest)
        poll_interrupt(window, ALL_DIRECTIONS * 2 * longest)
        place = _next_long_cell(window, place + 1)
    return 0


cdef inline Py_ssize_t _next_long_cell(Window window, Py_ssize_t place) noexcept nogil:
    cdef const uint8_t* found = <const uint8_t*>memchr(window.cells + place, SEVERAL_LETTERS, window.size - place)
    return window.size if found == NULL else found - window.cells


cdef int _scan_direction(uint32_t* states, Trie trie, Window window, int direction) except -1 nogil:
    """Visit the places in memory order or its reverse. Each line has a state, and the lines take turns."""
    cdef bint is_onward = direction == reading_direction(axis_of(direction))
    cdef Py_ssize_t lines = max(1, distance(window.step[direction], 0)), line = 0, left = window.size, taken
    cdef Py_ssize_t onward = 1 if is_onward else -1, place = 0 if is_onward else window.size - 1
    cdef uint32_t node
    memset(states, ROOT, lines * sizeof(uint32_t))
    while left:
        taken = min(left, <Py_ssize_t>CELLS_BETWEEN_POLLS)
        for _ in range(taken):
            node = states[line] = <uint32_t>_advance_by_cell(trie, window, states[line], place)
            if _has_endings(trie, node):
                _report_endings(trie, window, node, place, direction, 1)
            line, place = line + 1 if line + 1 < lines else 0, place + onward
        left -= taken
        poll_interrupt(window, 2 * taken)
    return 0


cdef int _scan_through(Trie trie, Window window, Py_ssize_t middle, int direction, Py_ssize_t longest) except -1 nogil:
    """Report the matches in one direction whose first long cell is `middle`."""
    cdef Py_ssize_t step = window.step[direction], before = 0, past, place
    cdef uint32_t node = ROOT
    while before < longest - 1 and HOLE < window.cells[middle - (before + 1) * step] < SEVERAL_LETTERS:
        before += 1
    for past in range(-before, longest):
        place = middle + past * step
        node = <uint32_t>_advance_by_cell(trie, window, node, place)
        if past >= 0:
            if node == ROOT or window.cells[place] == HOLE:
                break
            if _has_endings(trie, node):
                _report_endings(trie, window, node, place, direction, past + 1)
    return 0


cdef inline int64_t _advance_by_cell(Trie trie, Window window, uint32_t node, Py_ssize_t place) except -1 nogil:
    if window.cells[place] == SEVERAL_LETTERS:
        return _advance_by_long_cell(trie, window, node, code_at(window, place))
    node = advance(trie, node, window.cells[place])
    return advance(trie, node, window.cells[place + window.to_second]) if trie.has_second_symbols else node


cdef int64_t _advance_by_long_cell(Trie trie, Window window, uint32_t node, uint32_t code) except -1 nogil:
    cdef Py_ssize_t at
    for at in range(window.alphabet.starts[code], window.alphabet.starts[code + 1] - 1):
        node = advance(trie, node, window.alphabet.symbols[at])
        if trie.has_second_symbols:
            node = advance(trie, node, second_symbol_at(trie.second, window.alphabet, at))
    poll_interrupt(window, length_of(window.alphabet, code))
    return node


cdef inline Py_ssize_t _letters_in(Window window, Py_ssize_t place) noexcept nogil:
    return length_of(window.alphabet, code_at(window, place)) if window.cells[place] == SEVERAL_LETTERS else 1


cdef inline bint _has_endings(Trie trie, uint32_t node) noexcept nogil:
    return trie.nodes[node].children & HAS_WORD or trie.links[node].output != ROOT


cdef int _report_endings(
    Trie trie, Window window, uint32_t node, Py_ssize_t last, int direction, Py_ssize_t fewest_cells
) except -1 nogil:
    """Report the words that end with a cell, begin where a cell does, and cover at least so many."""
    cdef Py_ssize_t step = window.step[direction], letters, cells, place
    if not trie.nodes[node].children & HAS_WORD:
        node = trie.links[node].output
    while node != ROOT:
        letters, cells = length_of(trie.words, trie.nodes[node].word & ~UNUSUAL), 0
        poll_interrupt(window, letters if window.has_long_cells else 4)
        if not window.has_long_cells:
            cells, letters = letters, 0
        while letters > 0:
            place, cells = last - cells * step, cells + 1
            letters -= _letters_in(window, place)
        if letters == 0 and cells >= fewest_cells:
            place = last - (cells - 1) * step
            report_words(trie, trie.nodes[node].word, window, place, direction, window.has_long_cells)
        node = trie.links[node].output
    return 0
