"""Forks a copy of the driver for each run, so that Python starts and imports only once.

process/warm.rs is the other end, and describes the requests and replies.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import gc
import posix
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

REQUESTS, REPLIES = 5, 6
SET_MODE_FILTER = 1


class FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def prepare_filter(setting: bytes) -> Callable[[], bool]:
    """Returns what takes the right to fork from a copy, and says whether that worked."""
    if not setting:
        return lambda: True
    number, instructions = setting.decode().split()
    program = FilterProgram(len(instructions) // 16, bytes.fromhex(instructions))
    system_call = ctypes.CDLL(None).syscall
    words = [ctypes.c_long(word) for word in (int(number), SET_MODE_FILTER, 0)]
    pointer = ctypes.byref(program)
    return lambda: bool(system_call(*words, pointer) == 0)


def serve(setting: bytes, imports: list[str]) -> None:
    """Returns only in a copy, which is then ready to run the submission."""
    confine = prepare_filter(setting)
    for name in imports:
        with contextlib.suppress(Exception):
            __import__(name)
    sys.stdout.flush()
    # A collection in a copy would otherwise write to every page that it shares.
    getattr(gc, "freeze", gc.collect)()
    posix.write(REPLIES, b"!")
    # Each copy is made before its request comes, while the judge is busy with the other program.
    while copy := posix.fork():
        _, status, usage = posix.wait4(copy, 0)
        cpu = int((usage.ru_utime + usage.ru_stime) * 1e6)
        posix.write(REPLIES, struct.pack("3q", status, cpu, usage.ru_maxrss))
        if status != 0:
            posix._exit(1)
    if not confine() or not posix.read(REQUESTS, 1):
        posix._exit(1)
    posix.close(REQUESTS)
    posix.close(REPLIES)


def wind_down(scope: dict[str, Any]) -> None:
    """Does what a program may count on at its end. The interpreter's own shutdown would take longer than the run."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # This closes the files that it left open. A finalizer that misses the names needs a fresh run.
    sys.unraisablehook = lambda _: posix._exit(1)
    scope.clear()
