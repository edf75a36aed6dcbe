"""The sections of speed.py that work from a layout."""

import json
import random
import re
import shlex
import subprocess
from pathlib import Path

from ratios import compare, real_python
from workload import write

SUM = """#include <cstdio>
int main() {
    long long n, x, sum = 0;
    int culprits = 0;
    scanf("%lld", &n);
    while (n--) scanf("%lld", &x), sum += x, culprits |= (x == 123456789) + 2 * (x == 987654321);
    printf("%lld", ANSWER);
}
"""


def python_stress() -> None:
    brute = "input()\nprint(sum(map(int, input().split())))"
    write("sum.cpp", SUM.replace("ANSWER", "sum"))
    write("brute.py", brute)
    write("imports.py", f"import collections, re, typing, fractions\n{brute}")
    write("empty.py", "")
    search = "judge stress sum.cpp --layout 'n=1..100; a[n]=1..1e9' --seed 1 --runs 1000 -j1 --against"
    compare(
        ("1,000 starts of an empty Python program", f"./spawn 1000 text1000 {real_python()} -S empty.py"),
        ("stress, 1,000 runs against Python, one job", f"{search} brute.py"),
        ("the same, with four imports", f"{search} imports.py"),
        rounds=3,
    )


def generating() -> None:
    for count in 100_000, 1_000_000:
        folder = f"array{count}"
        write(f"{folder}/problem.yaml", f"io: stdio\nlayout: n=1..{count}; a[n]=-1e9..1e9")
        generate = f"judge generate --cases {folder} --largest --seed 0"
        Path(f"{folder}/1.in").write_bytes(subprocess.check_output(shlex.split(generate)))
        write(f"{folder}/1.out", "0")
        compare(
            (f"wc -w of {count:,} numbers", f"wc -w {folder}/1.in"),
            ("generate them", generate),
            ("check them", f"judge check --cases {folder}"),
        )


def shrink(name: str, values: list[int], bound: int, answer: str) -> None:
    write(f"{name}/problem.yaml", f"io: stdio\nlayout: n=1..2e5; a[n]=1..{bound}")
    write(f"{name}/1.in", f"{len(values)}\n{' '.join(map(str, values))}\n")
    write(f"{name}/1.out", str(sum(values)))
    write(f"{name}.cpp", SUM.replace("ANSWER", answer))
    command = shlex.split(f"judge stress {name}.cpp --against sum.cpp --cases {name} --case 1")
    text, report = (
        subprocess.run([*command, "--format", form], capture_output=True, text=True, check=False).stdout
        for form in ("text", "json")
    )
    left = json.loads(report)["failure"]["input"].split()[0]
    print(f"  {name}: {left} numbers are left,", *re.findall(r"shrunk in \d+ runs", text), flush=True)


def shrinking() -> None:
    write("sum.cpp", SUM.replace("ANSWER", "sum"))
    rng = random.Random(1)
    values = [rng.randint(1, 10**8) for _ in range(200_000)]
    values[31_337], values[171_717] = 123_456_789, 987_654_321
    shrink("two-culprits", values, 10**9, "sum + (culprits == 3)")
    # The least that overflow are 42,950.
    shrink("overflow", [rng.randint(1, 50_000) for _ in range(200_000)], 50_000, "(long long)(int)sum")
    print()
