"""Ending the searches of daemon threads before the interpreter does.

At its exit, Python kills such a thread wherever it is. Within a callback, that would abort the process.
"""

import atexit
import sys
import threading
import time
import traceback

from . import _memory

LONGEST_WAIT = 1.0


def _searching_threads() -> list[int]:
    return [
        thread
        for thread, top in sys._current_frames().items()
        if thread != threading.get_ident()
        and any(
            frame.f_globals.get("__package__") == __package__ and frame.f_globals is not vars(_memory)
            for frame, _ in traceback.walk_stack(top)
        )
    ]


@atexit.register
def _end_searches() -> None:
    deadline = time.monotonic() + LONGEST_WAIT
    while (threads := _searching_threads()) and time.monotonic() < deadline:
        import ctypes

        for thread in threads:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
        time.sleep(0.02)
