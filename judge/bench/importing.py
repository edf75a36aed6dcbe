"""The section of speed.py for reading a statement."""

import shutil

from ratios import compare, run
from workload import write

STATEMENT = r"""# C. Lanterns on the Canals

time limit per test: 2 seconds

memory limit per test: 256 megabytes

A town has $n$ islands and $m$ canals, each of which joins two islands. Island $i$ has a lantern of brightness $a_i$,
and the string $s$ tells which lanterns are lit. Each evening the keeper may row along any canals and light one more
lantern. She wants the lit lanterns to be as bright as possible in total after $k$ evenings. Help her find that total.

## Input

The first line contains a single integer $t$ ($1 \le t \le 10^4$), the number of test cases.

The first line of each test case contains three integers $n$, $m$ and $k$ ($2 \le n \le 2 \cdot 10^5$,
$n - 1 \le m \le 2 \cdot 10^5$, $1 \le k \le n$).

The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($1 \le a_i \le 10^9$).

The third line contains a string $s$ of length $n$, consisting of the characters `0` and `1`.

Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$), the ends of a canal.

It is guaranteed that the graph is connected and has no multiple edges.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$, and that the sum of $m$ does
not exceed $2 \cdot 10^5$.

## Output

For each test case, print one integer: the greatest total brightness.

## Example

Input

```
2
3 2 1
5 1 7
100
1 2
2 3
2 1 2
4 9
00
1 2
```

Output

```
12
13
```

## Note

In the first test case, the keeper lights the third lantern.
"""


def importing() -> None:
    """The baseline starts the judge and reads the stored problem, but no statement."""
    write("lanterns.md", STATEMENT)
    run("judge import lanterns.md --cases lanterns")
    # A statement that gave no layout would be quick for the wrong reason.
    run("judge generate --cases lanterns")
    compare(
        ("check the imported problem", "judge check --cases lanterns"),
        ("import an ordinary statement", "judge import lanterns.md --cases imported"),
        rounds=31,
        before=lambda: shutil.rmtree("imported", ignore_errors=True),
        unit="ms",
    )
