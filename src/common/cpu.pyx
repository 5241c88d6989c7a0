"""What this CPU can run, and what this build was compiled for."""

cdef extern from "cpu.h":
    bint avx2_usable()

cdef extern from "simd.h":
    const char* VECTOR_PATH


def runs_avx2():
    return avx2_usable()


def vector_path():
    return VECTOR_PATH.decode("ascii")
