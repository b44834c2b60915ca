"""Loading a model frees several times its size, which glibc would keep for the process's life."""

import ctypes
import gc


def release_free_memory() -> None:
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
