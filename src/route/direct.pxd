from .path cimport Path
from .query cimport Query
from .terrain cimport Terrain


cdef bint find_direct(Terrain terrain, const Query* query, Path path) except -1 nogil
