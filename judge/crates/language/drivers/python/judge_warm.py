"""Forks a copy of the driver for each run, so that Python starts and imports only once.

process/warm.rs is the other end. Its request is the files of one run, and a byte for each: the
descriptor that the file becomes. The reply is the copy's wait status, CPU time and peak memory.
"""

from __future__ import annotations

import _socket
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

CHANNEL = 3
# Above every descriptor that a run is given.
MOVED_CHANNEL = 20
MOST_FILES = 5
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


def open_channel() -> _socket.socket:
    posix.dup2(CHANNEL, MOVED_CHANNEL)
    # A file that arrives must not get a number that another is to become.
    for descriptor in range(CHANNEL, MOST_FILES):
        posix.dup2(0, descriptor)
    return _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, MOVED_CHANNEL)


def serve(setting: bytes, imports: list[str]) -> None:
    """Returns only in a copy, which is then ready to run the submission."""
    confine = prepare_filter(setting)
    channel = open_channel()
    for name in imports:
        with contextlib.suppress(Exception):
            __import__(name)
    sys.stdout.flush()
    # A collection in a copy would otherwise write to every page that it shares.
    getattr(gc, "freeze", gc.collect)()
    channel.send(b"!")
    while True:
        targets, attached, _, _ = channel.recvmsg(MOST_FILES, _socket.CMSG_SPACE(4 * MOST_FILES))
        if not targets:
            posix._exit(0)
        files = struct.unpack(f"{len(targets)}i", attached[0][2])
        copy = posix.fork()
        if copy == 0:
            break
        for file in files:
            posix.close(file)
        _, status, usage = posix.wait4(copy, 0)
        cpu = int((usage.ru_utime + usage.ru_stime) * 1e6)
        channel.send(struct.pack("3q", status, cpu, usage.ru_maxrss))
    channel.close()
    for index, file in enumerate(files):
        posix.dup2(file, targets[index])
        posix.close(file)
    if not confine():
        posix._exit(1)


def wind_down(scope: dict[str, Any]) -> None:
    """Does what a program may count on at its end. The interpreter's own shutdown would take longer than the run."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # This closes the files that it left open. A finalizer that misses the names needs a fresh run.
    sys.unraisablehook = lambda _: posix._exit(1)
    scope.clear()
