"""Times commands against a baseline in the same round."""

import shlex
import statistics
import subprocess
import time
from collections.abc import Callable

ROUNDS = 7
PER_SECOND = {"s": 1, "ms": 1000}


def run(command: str) -> float:
    started = time.perf_counter()
    subprocess.run(shlex.split(command), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def compare(
    baseline: tuple[str, str],
    *others: tuple[str, str],
    rounds: int = ROUNDS,
    before: Callable[[], object] = lambda: None,
    warm_up: bool = True,
    unit: str = "s",
) -> None:
    """Runs named commands in turn, each after `before`, and prints the median of each one's ratio to the baseline."""
    times: dict[str, list[float]] = {}
    for _ in range(warm_up + rounds):
        for name, command in (baseline, *others):
            before()
            times.setdefault(name, []).append(run(command))
    for name, samples in times.items():
        ratios = [own / base for own, base in zip(samples[-rounds:], times[baseline[0]][-rounds:], strict=True)]
        figures = f"{statistics.median(ratios):6.2f}x  ({min(ratios):.2f}-{max(ratios):.2f})"
        median = statistics.median(samples[-rounds:]) * PER_SECOND[unit]
        print(f"  {name:44}{median:8.3f} {unit} {figures}", flush=True)
    print()


def real_python() -> str:
    """A version manager's shim would flatter the judge."""
    return subprocess.check_output(["python3", "-c", "import sys; print(sys.executable)"], text=True).strip()
