from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..common.simd cimport vec, vec_add_capped, vec_bits_down, vec_min
from ..common.workspace cimport Workspace
from .runs cimport RunGraph


cdef extern from "wide.h" nogil:
    vec wide_min(vec a, vec b)
    vec wide_add_capped(vec a, vec b)  # stops at 65,535
    int wide_least(vec v)


cdef enum:
    TOO_FAR = 1 << 28  # more turns than a graph within the budget has runs
    LABEL_GROUP = 4  # a list is padded to whole groups with labels that are too far to matter
    # A run's columns: 128 of a byte, or 32 wide ones. On maps of 512 x 512, twice as many did not speed up the build,
    # and slowed look-ups. Half as many bytes left too much to the lists.
    BYTE_VECTORS = 4
    WIDE_VECTORS = 2

    # A column holds these where it has no label, and otherwise so little that two and a turn at each end are less.
    NO_BYTE_LABEL = 0xFF
    NO_WIDE_LABEL = 0xFFFF
    FARTHEST_IN_BYTE = 126
    FARTHEST_IN_WIDE = 32766


cdef struct Label:
    int32_t hub  # the hub's number as a run
    int32_t turns


cdef struct LabelList:
    Label* labels
    uint32_t count
    uint32_t room


# Each run's turns to its hubs, which a start needs, or from them, which a goal needs.
cdef struct Labels:
    vec* columns  # by run, then by the rank of one of the first hubs
    LabelList* lists  # by run: the other hubs
    LabelList* settled  # by run, while workers share the build: the part of its list that no longer changes
    uint64_t* regions  # by run: a bit for each region that holds a hub of its list


cdef class HubIndex(Workspace):
    cdef RunGraph graph
    cdef readonly bint is_wide  # whether a column has 16 bits, not 8
    cdef readonly Py_ssize_t column_count
    cdef Py_ssize_t column_vectors
    cdef Labels[2] labels  # by side; in an undirected graph they are the same
    cdef list pools  # the owners of the lists' memory


cdef class HubTable(Workspace):
    cdef int64_t* nearness  # by hub: `origin`, less the turns between the hub and the end in hand
    cdef int64_t origin  # rises by TOO_FAR for each new end, so that nothing needs clearing
    cdef Py_ssize_t count

    cdef void start_again(self) noexcept nogil


cdef inline void forget_labels(HubTable table) noexcept nogil:
    if table.origin >> 62:
        table.start_again()
    table.origin += TOO_FAR


cdef inline void note_labels(HubTable table, LabelList listed, int64_t turns_before) noexcept nogil:
    cdef const Label* label = listed.labels
    cdef int64_t* nearness = table.nearness
    cdef int64_t origin = table.origin - turns_before
    cdef int at
    for _ in range((listed.count + LABEL_GROUP - 1) // <uint32_t>LABEL_GROUP):
        for at in range(LABEL_GROUP):
            nearness[label[at].hub] = max(nearness[label[at].hub], origin - label[at].turns)
        label += LABEL_GROUP


cdef inline int64_t turns_by_list(HubTable table, LabelList listed) noexcept nogil:
    """The fewest turns by way of a hub that is both noted and in this list, or TOO_FAR."""
    cdef const Label* label = listed.labels
    cdef const volatile int64_t* nearness = table.nearness  # or gcc vectorises the loop, which is slower
    cdef int64_t nearest = table.origin - TOO_FAR
    cdef int at
    for _ in range((listed.count + LABEL_GROUP - 1) // <uint32_t>LABEL_GROUP):
        for at in range(LABEL_GROUP):
            nearest = max(nearest, <int64_t>nearness[label[at].hub] - label[at].turns)
        label += LABEL_GROUP
    return table.origin - nearest


cdef inline int32_t least_byte(vec turns) noexcept nogil:
    """The least of some byte columns, or TOO_FAR if none has a label."""
    cdef int32_t least = wide_least(vec_min(turns, vec_bits_down(turns, 8)))  # each lane is now its lesser byte
    return TOO_FAR if least == NO_BYTE_LABEL else least


cdef inline int32_t least_wide(vec turns) noexcept nogil:
    cdef int32_t least = wide_least(turns)
    return TOO_FAR if least == NO_WIDE_LABEL else least


cdef inline int32_t turns_by_columns(bint is_wide, const vec* a, const vec* b) noexcept nogil:
    """The fewest turns between two runs by way of one of the first hubs, or TOO_FAR."""
    if is_wide:
        return least_wide(wide_min(wide_add_capped(a[0], b[0]), wide_add_capped(a[1], b[1])))
    cdef vec first = vec_min(vec_add_capped(a[0], b[0]), vec_add_capped(a[1], b[1]))
    return least_byte(vec_min(first, vec_min(vec_add_capped(a[2], b[2]), vec_add_capped(a[3], b[3]))))
