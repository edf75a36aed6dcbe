"""Times commands against a baseline in the same round."""

import shlex
import statistics
import subprocess
import time

ROUNDS = 7


def run(command: str) -> float:
    started = time.perf_counter()
    subprocess.run(shlex.split(command), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def compare(baseline: tuple[str, str], *others: tuple[str, str], rounds: int = ROUNDS, edit: bool = False) -> None:
    """Runs named commands in turn, and prints the median of each one's ratio to the baseline."""
    times: dict[str, list[float]] = {}
    for _ in range(1 + rounds):
        for name, command in (baseline, *others):
            if edit:
                with open("Unjumpers.cpp", "a") as source:
                    source.write("// an edit\n")
            times.setdefault(name, []).append(run(command))
    for name, samples in times.items():
        ratios = [own / base for own, base in zip(samples[1:], times[baseline[0]][1:], strict=True)]
        figures = f"{statistics.median(ratios):6.2f}x  ({min(ratios):.2f}-{max(ratios):.2f})"
        print(f"  {name:44}{statistics.median(samples[1:]):8.3f} s {figures}", flush=True)
    print()


def real_python() -> str:
    """A version manager's shim would flatter the judge."""
    return subprocess.check_output(["python3", "-c", "import sys; print(sys.executable)"], text=True).strip()
