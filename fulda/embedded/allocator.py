"""Having a long-lived process with many threads give back the memory that it has done with."""

import ctypes
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def be_thrifty() -> None:
    """Left alone, glibc keeps a heap for each thread, and each as large as it has ever been."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 256 * 1024)
