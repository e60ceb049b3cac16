"""Having a long-lived process with many threads give back the memory that it has done with."""

import ctypes
import gc
import platform
from time import process_time

from django.db import connection

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
THOROUGH_EVERY = 1.0
"""Seconds of the processor's time. A thorough clean takes a few hundredths."""

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_cleaned_at = 0.0


def be_thrifty() -> None:
    """Left alone, glibc keeps a heap for each thread, and each as large as it has ever been."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)
        _glibc.mallopt(M_MMAP_THRESHOLD, 256 * 1024)


def clean_up(**_: object) -> None:
    """For the end of a request or a task.

    Django leaves a request and its rows in cycles. Python looks for those by the count of objects
    and not by their size, so hundreds of requests could lie there.
    """
    global _cleaned_at
    if process_time() - _cleaned_at < THOROUGH_EVERY:
        gc.collect(1)
        return
    _cleaned_at = process_time()
    connection.close()  # SQLite keeps each statement, and all that was last bound to it
    gc.collect()
    if _glibc:
        _glibc.malloc_trim(0)
