"""The sections of speed.py for packages and interactors."""

import os
import shutil
import subprocess
import sys

from ratios import compare, run
from workload import write

EXCHANGES = 100_000

ASKER = """#include <cstdio>
int main() {
    for (int asked = 0, reply; asked < EXCHANGES; asked++) {
        printf("%d\\n", asked), fflush(stdout);
        if (scanf("%d", &reply) != 1) return 1;
    }
}
"""

INTERACTOR = """#include <cstdio>
int main() {
    for (int asked = 0, question; asked < EXCHANGES; asked++) {
        if (scanf("%d", &question) != 1) return 1;
        printf("%d\\n", question + 1), fflush(stdout);
    }
}
"""


def interacting() -> None:
    for name, source in ("asker", ASKER), ("interactor", INTERACTOR):
        write(f"{name}.cpp", source.replace("EXCHANGES", str(EXCHANGES)))
        run(f"g++ -O2 {name}.cpp -o {name}")
    write("talk/1.in", "")
    os.mkfifo("replies")
    compare(
        (f"{EXCHANGES:,} exchanges over bare pipes", "sh -c './asker < replies | ./interactor > replies'"),
        ("judge", "judge asker.cpp --cases talk --interactor interactor.cpp --time-limit 20s"),
        rounds=15,
    )


def package() -> None:
    """On the Kattis package that PACKAGE names, whose submissions must all be as filed."""
    given = os.environ.get("PACKAGE")
    if not given:
        print("  package: skipped, since PACKAGE names none\n")
        return
    if not shutil.which("bt"):
        sys.exit("the peer is missing: pip install bapctools")
    offline = "unshare --map-root-user --net"
    # BAPCtools reads only the newest format, so it gets a copy that it has upgraded.
    shutil.copytree(given, "theirs", symlinks=True)
    subprocess.run(f"{offline} bt upgrade --problem theirs".split(), capture_output=True, check=False)
    shutil.copytree(given, "ours", symlinks=True)
    # Its status also reports matters of style, so its verdicts are read instead.
    bt = "bt run --problem theirs --all --all --no-generate --no-bar --no-test-case-sanity-checks"
    for jobs in 1, 2:
        compare(
            (
                f"BAPCtools on the package, --jobs {jobs}",
                f"{offline} sh -c '{bt} --jobs {jobs} 2>&1 | grep \": *AC \"'",
            ),
            ("judge", f"judge --cases ours --jobs {jobs}"),
            rounds=3,
        )
