"""Runs a Python submission: calls its method, or runs it as a program.

Arguments: the recursion limit or `default`, then the program's own. It imports only modules that are
built in, since every import would be paid for in every case.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import builtins
import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, TracebackType
    from typing import Any, NoReturn

    from judge_call import Signature

ARGUMENTS, REPLY = 3, 4
REPORT = posix.environ[b"TMPDIR"] + b"/.judge-crash"
SHOWN_FRAMES = 12
DEFAULT_RECURSION_LIMIT = sys.getrecursionlimit()
# The levels of recursion that the driver has used before the program starts.
OWN_LEVELS = 5
RECURSION_HINT = (
    f"hint Python stops at {DEFAULT_RECURSION_LIMIT} levels, here as on the site. "
    "If the recursion is meant to go deeper, call sys.setrecursionlimit first."
)


def call(scope: dict[str, Any], signature: Signature) -> None:
    import judge_call

    try:
        posix.write(REPLY, judge_call.reply(scope, signature, posix.read(ARGUMENTS, posix.fstat(ARGUMENTS).st_size)))
    except judge_call.WrongTypeError as error:
        report(f"message {error}")
        finish(1)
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
        if sys.getrecursionlimit() == DEFAULT_RECURSION_LIMIT:
            cause += "\n" + RECURSION_HINT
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


def on_stop(_: int, frame: FrameType | None) -> None:
    """Time is up. No Python code runs while a stack unwinds, so an overflow may only now have surfaced."""
    in_threads: Any = getattr(sys, "_current_exceptions", dict)().values()
    errors = [state[1] if isinstance(state, tuple) else state for state in (sys.exc_info(), *in_threads)]
    if any(isinstance(error, RecursionError) for error in errors):
        report("stack-overflow")
        finish(1)
    while frame and frame.f_globals.get("__name__") not in ("__main__", "solution"):
        frame = frame.f_back
    if frame and frame.f_globals is not globals():
        report(f"place {frame.f_code.co_filename}:{frame.f_lineno}")
    finish(1)


def run(codes: list[CodeType], scope: dict[str, Any], signature: Signature | None, sources: dict[str, str]) -> None:
    try:
        for code in codes:
            exec(code, scope)  # noqa: S102
        if signature:
            call(scope, signature)
    except Exception as error:  # noqa: BLE001
        crash(error, sources)


def limit_recursion(levels: str) -> None:
    """Keeps the driver's own levels from counting against whatever limit the program has or sets."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit + OWN_LEVELS if 0 < limit < 2**31 - OWN_LEVELS else limit)

    vars(sys).update(setrecursionlimit=setrecursionlimit, getrecursionlimit=lambda: get_limit() - OWN_LEVELS)
    # Before 3.11 a call takes C stack too, and PyPy turns the limit into several times the stack that it needs.
    cost = 8 if sys.implementation.name == "pypy" else 1 if sys.version_info >= (3, 11) else 3
    setrecursionlimit(DEFAULT_RECURSION_LIMIT if levels == "default" else int(levels) // cost)


def main() -> None:
    report()
    with open(sys.path[0] + "/submission", "rb") as file:
        codes, sources, signature, module_path, imports = marshal.loads(file.read())
    limit_recursion(sys.argv.pop(1))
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
    vars(module).update(__file__=codes[-1].co_filename, __builtins__=builtins)
    sys.argv[0] = codes[-1].co_filename
    sys.modules[module.__name__] = module
    fork_filter = posix.environ.get(b"JUDGE_WARM")
    if fork_filter is None:
        run(codes, vars(module), signature, sources)
        return
    import judge_warm

    judge_warm.serve(fork_filter, imports)
    try:
        run(codes, vars(module), signature, sources)
    except SystemExit as leaving:
        if leaving.code is not None and not (isinstance(leaving.code, int) and leaving.code == 0):
            finish(1)
    judge_warm.wind_down(vars(module))
    finish(0)


main()
