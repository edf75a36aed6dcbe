"""What the scripts here share: a scratch folder to run the release build in."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent.parent


def release_build() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target/release/judge"


@contextmanager
def scratch_folder() -> Iterator[None]:
    """Builds the judge, puts it on the PATH, and works in an empty folder with its own cache."""
    os.environ["PATH"] = f"{release_build().parent}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["JUDGE_CACHE_DIR"] = f"{folder}/cache"
        os.chdir(folder)
        shutil.copy(BENCH / "Unjumpers.cpp", ".")
        yield
        os.chdir(ROOT)


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def write_cases(count: int) -> None:
    """Repeats the archived cases: as YAML in yaml{count}/, and as files in text{count}/."""
    problem = ROOT / "cases/unjumpers"
    archived = [path.read_text() for path in sorted(problem.glob("archived/*"))]
    write(f"yaml{count}/problem.yaml", (problem / "problem.yaml").read_text())
    for number in range(count):
        case = archived[number % len(archived)]
        write(f"yaml{count}/{number}.yaml", case)
        write(f"text{count}/{number}.in", "\n".join(re.findall(r'"([*.]+)"', case)) + "\n")
        write(f"text{count}/{number}.ans", case.split("expected: ")[1])
