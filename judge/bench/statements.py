"""How much of a folder of statements the judge understands, and what defeats it most often.

A LeetCode statement `X.md` may hold its starter code, or have it or a solution beside it, as in `X.cpp`.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path

from workload import release_build

STATEMENT_SUFFIXES = (".md", ".html", ".htm", ".txt")
# Those that state their types come first.
CODE_SUFFIXES = (".cpp", ".java", ".rs", ".py")
PROBLEM = ("--cases", "cases", "--problem", "problem")
# One input may be made by luck, and the largest are made in another way than the small ones.
GENERATIONS = (("--seed", "1"), ("--seed", "2"), ("--seed", "0", "--largest"))
PATIENCE_SECONDS = 30
WIDEST_CAUSE = 130

MASKS = (
    (r"`[^`]*`|\"[^\"]*\"|(?<!\w)'[^']*'", "_"),
    (r"\b[A-Za-z]\w*(?:_\{[^}]*\}|_\w+|(?:\[[^\]]*\])+|\.length\b)(?:\.length\b)?", "X"),
    (r"\b[a-z]+[A-Z]\w*|(?<![\w'])[B-Zb-z]\d*\b|(?<=range of )\w+|(?<=length of )\w+(?=,)", "X"),
    (r"(?<!\w)-?\d+(?:[.,]\d+)*(?:e\d+|\^\{?\d+\}?)?", "0"),
    (r"\s+", " "),
)


@dataclass
class Outcome:
    """What became of one statement."""

    statement: str
    imported: bool = False
    interactive: bool = False
    generates: bool = False
    understood: bool = False
    error: str | None = None
    unchecked: list[str] = field(default_factory=list)
    import_warnings: list[str] = field(default_factory=list)
    generate_warnings: list[str] = field(default_factory=list)
    problem_yaml: str | None = None


@dataclass
class Reply:
    error: str | None
    warnings: list[str]


def ask(judge: Path, folder: Path, *arguments: str) -> Reply:
    environment = {**os.environ, "NO_COLOR": "1", "JUDGE_CACHE_DIR": str(folder / "cache")}
    try:
        ended = subprocess.run(
            [judge, *arguments, *PROBLEM],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return Reply(f"{arguments[0]} did not end within {PATIENCE_SECONDS} s", [])
    warnings = messages("warning", ended.stderr)
    if ended.returncode == 0:
        return Reply(None, warnings)
    crash = f"{arguments[0]} ended with status {ended.returncode}: {ended.stderr.strip()}"
    return Reply(next(iter(messages("error", ended.stderr)), crash), warnings)


def messages(kind: str, stderr: str) -> list[str]:
    """A message goes on in indented lines."""
    return re.findall(rf"(?m)^{kind}: (.*(?:\n[ \t].*)*)", stderr)


def unchecked_in(problem_yaml: str) -> list[str]:
    """The judge writes one quoted sentence a line."""
    listed = re.search(r"(?m)^unchecked_constraints:\n((?:[ -].*\n)*)", problem_yaml)
    quoted = re.findall(r"(?m)^ *- (.*)", listed[1]) if listed else []
    return [re.sub(r'\\(["\\])', r"\1", each.removeprefix('"').removesuffix('"')) for each in quoted]


def signature_flag(statement: Path) -> list[str]:
    code = next((path for path in map(statement.with_suffix, CODE_SUFFIXES) if path.is_file()), None)
    return ["--signature", str(code)] if code else []


def import_into(folder: Path, judge: Path, statement: Path) -> Outcome:
    reply = ask(judge, folder, "import", str(statement), *signature_flag(statement))
    outcome = Outcome(str(statement))
    outcome.import_warnings = [warning.removeprefix(f"{statement}: ") for warning in reply.warnings]
    settings = folder / "cases/problem/problem.yaml"
    if reply.error or not settings.is_file():
        outcome.error = re.sub(rf"^{re.escape(str(statement))}(:\d+)?: ", "", reply.error or "no problem was written")
        return outcome
    outcome.imported = True
    outcome.problem_yaml = settings.read_text()
    outcome.interactive = "io: interactive" in outcome.problem_yaml.splitlines()
    outcome.unchecked = unchecked_in(outcome.problem_yaml)
    return outcome


def generate_in(folder: Path, judge: Path, outcome: Outcome) -> None:
    for flags in GENERATIONS:
        reply = ask(judge, folder, "generate", *flags)
        if reply.error:
            # Where there is no layout, it is the import that knows why.
            reasons = (warning for warning in outcome.import_warnings if warning.startswith("no layout"))
            outcome.error = next(reasons, re.sub(r"^\S*problem\.yaml(:\d+)?: ", "", reply.error))
            return
        # That the largest input was cut short says nothing about the statement.
        if "--largest" not in flags:
            outcome.generate_warnings += [each for each in reply.warnings if each not in outcome.generate_warnings]
    outcome.generates = True
    outcome.understood = not outcome.unchecked and not outcome.generate_warnings


def measure(judge: Path, statement: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        outcome = import_into(Path(folder), judge, statement)
        if outcome.imported and not outcome.interactive:
            generate_in(Path(folder), judge, outcome)
        return outcome


def masked(text: str) -> str:
    """Without its names and numbers, so that like causes are counted together."""
    for pattern, mask in MASKS:
        text = re.sub(pattern, mask, text)
    return text.strip(" .")[:WIDEST_CAUSE]


def other_doubts(outcome: Outcome) -> list[str]:
    """What `generate` warned of besides the unread sentences, such as a guessed bound."""
    items = [re.findall(r"(?m)^ +- (.*)", warning) or [warning] for warning in outcome.generate_warnings]
    return [item for listed in items for item in listed if item not in outcome.unchecked]


def print_commonest(title: str, causes: list[tuple[str, Outcome]], most: int) -> None:
    """Counts statements, and names one of each kind."""
    statements = {(masked(cause), outcome.statement) for cause, outcome in causes}
    examples = dict(sorted(statements, reverse=True))
    counts = Counter(kind for kind, _ in sorted(statements))
    if counts:
        print(f"\n{title}")
    for kind, count in counts.most_common(most):
        print(f"  {count:5}  {kind}  ({Path(examples[kind]).name})")


def print_summary(outcomes: list[Outcome], most: int) -> None:
    imported = [each for each in outcomes if each.imported]
    ordinary = [each for each in imported if not each.interactive]
    print(f"{len(imported):7,} of {len(outcomes):,} statements were imported")
    print(f"{len(imported) - len(ordinary):7,} of those are interactive; of the other {len(ordinary):,}:")
    for label, count in (
        ("generate works", sum(each.generates for each in ordinary)),
        ("and every constraint is understood", sum(each.understood for each in ordinary)),
    ):
        print(f"{count:7,} {count / max(len(ordinary), 1):6.1%}  {label}")

    failed = [(each.error, each) for each in outcomes if each.error]
    print_commonest("Not imported", [(error, each) for error, each in failed if not each.imported], most)
    print_commonest("No input was made", [(error, each) for error, each in failed if each.imported], most)
    print_commonest("Unread sentences", [(text, each) for each in ordinary for text in each.unchecked], most)
    print_commonest("Other doubts", [(text, each) for each in ordinary for text in other_doubts(each)], most)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path, help="searched recursively")
    parser.add_argument("--judge", type=Path, help="a binary to use in place of the release build")
    parser.add_argument("--lines", metavar="FILE", type=Path, help="write a line of JSON for each statement")
    parser.add_argument("--causes", metavar="N", type=int, default=15, help="how many of each kind to print")
    parser.add_argument("--jobs", metavar="N", type=int, default=os.cpu_count(), help="statements at once")
    given = parser.parse_args()

    statements: list[Path] = []
    for folder in given.folders:
        found = [path for path in folder.resolve().rglob("*") if path.suffix in STATEMENT_SUFFIXES and path.is_file()]
        if not found:
            sys.exit(f"{folder}: no folder with statements ({', '.join(STATEMENT_SUFFIXES)})")
        statements += sorted(found)
    judge = given.judge.resolve() if given.judge else release_build()
    if not judge.is_file():
        sys.exit(f"{judge}: no such binary")

    outcomes = []
    with ExitStack() as stack:
        lines = stack.enter_context(given.lines.open("w")) if given.lines else None
        pool = ThreadPoolExecutor(given.jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        for outcome in pool.map(partial(measure, judge), statements):
            outcomes.append(outcome)
            if lines:
                print(json.dumps(asdict(outcome), ensure_ascii=False), file=lines, flush=True)
    print_summary(outcomes, given.causes)


if __name__ == "__main__":
    main()
