from .table cimport Table


cdef int is_separated(Table table) except -1 nogil
