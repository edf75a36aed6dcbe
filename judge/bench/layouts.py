"""The sections of speed.py that work from a layout."""

import json
import random
import re
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ratios import compare, real_python, run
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
SUM_IN_PYTHON = "input()\nprint(sum(map(int, input().split())))"
SUM_IN_JAVA = """import java.util.Scanner;
class NAME {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long sum = 0;
        for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong();
        System.out.println(sum);
    }
}
"""
SMALL_LAYOUT = "n=10..30; a[n]=1..1e9"
SMALL_GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(10, 30)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
"""
SHELL_LOOP = """set -e
for ((seed = 0; seed < {runs}; seed++)); do
    {python} generator.py $seed > input
    {first} < input > first.out
    {second} < input > second.out
    cmp first.out second.out
done
"""
LOOP_RUNS = 30
STRESS_RUNS = 3000


def throughput() -> None:
    """Each side's rate includes its own start, and both programs are already built."""
    # Whatever packages hook into the site module would flatter the judge.
    python = f"{real_python()} -S"
    write("generator.py", SMALL_GENERATOR)
    for name in "First", "Second":
        write(f"{name}.cpp", SUM.replace("ANSWER", "sum") + f"// {name}")
        write(f"{name}.py", f"{SUM_IN_PYTHON}\n# {name}")
        write(f"{name}.java", SUM_IN_JAVA.replace("NAME", name))
        run(f"g++ -O2 {name}.cpp -o {name}")
        run(f"javac -d classes {name}.java")
    languages = ("C++", "cpp", "./{}"), ("Python", "py", python + " {}.py"), ("Java", "java", "java -cp classes {}")
    for language, extension, start in languages:
        first, second = start.format("First"), start.format("Second")
        write("loop.sh", SHELL_LOOP.format(runs=LOOP_RUNS, python=python, first=first, second=second))
        search = f"judge stress First.{extension} --against Second.{extension} --layout '{SMALL_LAYOUT}' --seed 1"
        compare_rates(
            (f"{language}, a shell loop", lambda: LOOP_RUNS / run("bash loop.sh")),
            ("judge stress, one job", partial(inputs_a_second, f"{search} -j1")),
            ("judge stress", partial(inputs_a_second, search)),
        )


def inputs_a_second(search: str) -> float:
    """Of distinct inputs, by the search's own count."""
    started = time.perf_counter()
    report = subprocess.check_output(shlex.split(f"{search} --runs {STRESS_RUNS} --format json"))
    return int(json.loads(report)["distinct"]) / (time.perf_counter() - started)


def compare_rates(*named: tuple[str, Callable[[], float]], rounds: int = 3) -> None:
    """Prints the median of each one's ratio to the first, after a round that warms up."""
    rates = [[measure() for _, measure in named] for _ in range(1 + rounds)][1:]
    for index, (name, _) in enumerate(named):
        rate = statistics.median(each[index] for each in rates)
        ratios = [each[index] / each[0] for each in rates]
        figures = f"{statistics.median(ratios):6.1f}x  ({min(ratios):.1f}-{max(ratios):.1f})"
        print(f"  {name:36}{rate:8.0f} inputs/s {figures}", flush=True)
    print()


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
