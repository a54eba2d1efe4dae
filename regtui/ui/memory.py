"""Hand freed memory back to a shared machine. Without glibc, these do nothing."""

import ctypes

_LIBC = ctypes.CDLL(None)
_M_MMAP_THRESHOLD = -3


def return_large_blocks() -> None:
    """Left alone, glibc keeps the memory of the largest array that was ever freed."""
    if mallopt := getattr(_LIBC, "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


def return_free_pages() -> None:
    """Left alone, glibc keeps the gaps that freed results leave between live ones."""
    if malloc_trim := getattr(_LIBC, "malloc_trim", None):
        malloc_trim(0)
