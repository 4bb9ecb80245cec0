"""Making a long-running process give the memory of a large upload back to the system."""

import ctypes
import platform

# The numbers of two options in glibc's `malloc.h`.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
LARGE_BLOCK = 1_000_000


def return_freed_memory() -> None:
    """By default glibc keeps a heap for each thread, and keeps in each as much as that thread once needed."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        libc.mallopt(M_ARENA_MAX, 2)
