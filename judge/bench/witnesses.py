"""The section of speed.py on how soon a search names a fault."""

import shlex
import statistics
import subprocess
import time
from pathlib import Path

from ratios import run
from workload import write

TOO_SMALL = """#include <{header}>
int a[100005];
int main() {{
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    printf("%d", a[n / 2]);
}}
"""
SEARCH = "judge stress small.cpp --layout 'n=1..2e5; a[n]=1..1e9' --seed 1"
ROUNDS = 5


def times_of_search() -> tuple[float, float]:
    """Until the line is named, and until the input is shrunk."""
    started = time.perf_counter()
    with subprocess.Popen(shlex.split(SEARCH), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as judge:
        named = [time.perf_counter() - started for line in judge.stderr or () if "at small.cpp:6" in line]
    return named[0], time.perf_counter() - started


def too_small_array() -> None:
    """The first round builds the file, and is not counted."""
    for header in "bits/stdc++.h", "cstdio":
        write("small.cpp", TOO_SMALL.format(header=header))
        rounds = [
            (run("g++ -std=gnu++23 -g -fsanitize=address,undefined small.cpp -o small"), *times_of_search())
            for _ in range(1 + ROUNDS)
        ][1:]
        names = f"g++ with sanitizers, <{header}>", "judge stress, to the line", "to the shrunk input"
        for index, name in enumerate(names):
            ratio = statistics.median(each[index] / each[0] for each in rounds)
            print(f"  {name:44}{statistics.median(each[index] for each in rounds):8.3f} s {ratio:6.2f}x", flush=True)
        print()
    Path("small.cpp").unlink()
