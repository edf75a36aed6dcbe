"""Runs a Python submission: calls its method, or runs it as a program.

Arguments: the recursion limit, then the program's own. It imports only modules that are built
in, since every import would be paid for in every case.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import builtins
import marshal
import posix
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import CodeType, TracebackType
    from typing import Any, NoReturn

ARGUMENTS, REPLY = 3, 4
REPORT = posix.environ[b"TMPDIR"] + b"/.judge-crash"
SHOWN_FRAMES = 12


class WrongTypeError(Exception):
    """The method returned something that the signature does not allow."""


class Reader:
    def __init__(self) -> None:
        self.rest = memoryview(posix.read(ARGUMENTS, posix.fstat(ARGUMENTS).st_size))

    def take(self, size: int) -> memoryview:
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def word(self) -> int:
        return self.take(8).cast("q")[0]

    def scalars(self, kind: str, count: int) -> Iterable[object]:
        if kind == "string":
            return [str(self.take(self.word()), "utf-8") for _ in range(count)]
        if kind == "double":
            return self.take(8 * count).cast("d")
        words = self.take(8 * count).cast("q")
        return map(chr, words) if kind == "char" else map(bool, words) if kind == "bool" else words

    def value(self, kind: str) -> object:
        if kind.endswith("[]"):
            return tuple(self.scalars(kind[:-2], self.word()))
        return next(iter(self.scalars(kind, 1)))


def word(number: int) -> bytes:
    return number.to_bytes(8, "little", signed=True)


def describe(value: object) -> str:
    if value is None:
        return "None (is a return missing?)"
    if isinstance(value, int) and value.bit_length() > 63:
        return "an int of more than 64 bits"
    return f"the {type(value).__name__} {value!r:.60}"


def encode(kind: str, value: Any) -> bytes:
    if kind.endswith("[]") and isinstance(value, (tuple, list)):
        return word(len(value)) + b"".join([encode(kind[:-2], element) for element in value])
    if kind in ("int", "long") and hasattr(value, "__index__") and -(2**63) <= value < 2**63:
        return word(value.__index__())
    if kind == "double" and hasattr(value, "__float__"):
        bits = bytearray(8)
        memoryview(bits).cast("d")[0] = float(value)
        return bytes(bits)
    if kind == "bool" and hasattr(value, "__bool__") and value in (False, True):
        return word(bool(value))
    if kind == "char" and isinstance(value, str) and len(value) == 1:
        return word(ord(value))
    if kind == "string" and isinstance(value, str):
        text = value.encode("utf-8", "surrogatepass")
        return word(len(text)) + text
    raise WrongTypeError(f"the method returned {describe(value)} where {kind} is expected")


def call(scope: dict[str, Any], signature: list[str]) -> None:
    class_name, method_name, returns, *parameters = signature
    reader = Reader()
    arguments = [reader.value(kind) for kind in parameters]
    del reader
    method = getattr(scope[class_name](), method_name)
    started = time.perf_counter_ns()
    result = method(*arguments)
    is_iterable = hasattr(result, "__iter__") and (returns == "char[]" or type(result) is not str)
    if returns.endswith("[]") and is_iterable and not isinstance(result, list):
        result = tuple(result)  # A generator does its work here.
    elapsed = time.perf_counter_ns() - started
    posix.write(REPLY, b"returned" + word(elapsed) + encode(returns, result))
    finish(0)


def finish(status: int) -> NoReturn:
    """Keeps what was printed, and skips the interpreter's own shutdown."""
    try:
        for stream in (sys.stdout, sys.stderr):
            if not getattr(stream, "closed", True):
                stream.flush()
    finally:
        posix._exit(status)


def report(*lines: str) -> None:
    """Writes the crash report that language/crash.rs reads."""
    try:
        file = posix.open(REPORT, posix.O_WRONLY | posix.O_CREAT, 0o600)
        posix.write(file, "\n".join(lines).encode(errors="replace"))
        posix.close(file)
    except OSError:
        pass  # The judge looks for a full disk itself.


def own_frames(error: BaseException, sources: dict[str, str]) -> list[TracebackType]:
    frames = []
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in sources:
            frames.append(trace)
        trace = trace.tb_next
    return frames[-SHOWN_FRAMES:]


def crash(error: BaseException, sources: dict[str, str]) -> NoReturn:
    """Exits with the last frames of the submission's own, with their lines."""
    summary = f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, RecursionError):
        cause = "stack-overflow"
    elif isinstance(error, MemoryError):
        cause = "out-of-memory"
    else:
        cause = "message " + summary.split("\n")[0]
    report(cause)
    lines = ["Traceback (most recent call last):"]
    place = ""
    for frame in own_frames(error, sources):
        code = frame.tb_frame.f_code
        place = f"place {code.co_filename}:{frame.tb_lineno}"
        lines.append(f'  File "{code.co_filename}", line {frame.tb_lineno}, in {code.co_name}')
        lines.append("    " + sources[code.co_filename].split("\n")[frame.tb_lineno - 1].strip())
    report(cause, place)
    print(*lines, summary, sep="\n", file=sys.__stderr__, flush=True)
    finish(1)


def on_stop(*_: object) -> None:
    """Time is up. No Python code runs while a stack unwinds, so an overflow may only now have surfaced."""
    in_threads: Any = getattr(sys, "_current_exceptions", dict)().values()
    errors = [state[1] if isinstance(state, tuple) else state for state in (sys.exc_info(), *in_threads)]
    if any(isinstance(error, RecursionError) for error in errors):
        report("stack-overflow")
    finish(1)


def run(code: CodeType, scope: dict[str, Any], signature: list[str] | None, sources: dict[str, str]) -> None:
    try:
        exec(code, scope)  # noqa: S102
        if signature:
            call(scope, signature)
    except WrongTypeError as error:
        report(f"message {error}")
        finish(1)
    except Exception as error:  # noqa: BLE001
        crash(error, sources)


def main() -> None:
    report()
    with open(sys.path[0] + "/submission", "rb") as file:
        code, sources, signature, module_path, imports = marshal.loads(file.read())
    levels = int(sys.argv.pop(1))
    # Before 3.11 a call takes C stack too, and PyPy turns the limit into several times the stack that it needs.
    cost = 8 if sys.implementation.name == "pypy" else 1 if sys.version_info >= (3, 11) else 3
    sys.setrecursionlimit(levels // cost)
    _signal.signal(_signal.SIGTERM, on_stop)
    # What the site module would do, without its cost.
    sys.path[1:] = module_path
    vars(builtins).update(exit=sys.exit, quit=sys.exit)

    def on_thread_error(failure: Any) -> None:
        if failure.exc_type is not SystemExit:
            crash(failure.exc_value, sources)

    # The threading module takes its hook from here, if the submission imports it.
    vars(_thread)["_excepthook"] = on_thread_error
    module = type(sys)("solution" if signature else "__main__")
    vars(module).update(__file__=code.co_filename, __builtins__=builtins)
    sys.argv[0] = code.co_filename
    sys.modules[module.__name__] = module
    fork_filter = posix.environ.get(b"JUDGE_FORK_FILTER")
    if fork_filter is None:
        run(code, vars(module), signature, sources)
        return
    import judge_warm

    judge_warm.serve(fork_filter, imports)
    try:
        run(code, vars(module), signature, sources)
    except SystemExit as leaving:
        if leaving.code is not None and not (isinstance(leaving.code, int) and leaving.code == 0):
            finish(1)
    judge_warm.wind_down(vars(module))
    finish(0)


main()
