"""The imports that LeetCode makes for a solution. Each would slow every case, so it gets only those it uses."""

from __future__ import annotations

import builtins
import dis
import importlib
from types import CodeType

# Each is there by name, and so are the names in it. Of two that have a name, the later one wins.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools functools operator "
    "io sys json"
)
THIRD_PARTY = "sortedcontainers"
OTHER_NAMES = {
    **dict.fromkeys(("ListNode", "TreeNode"), "judge_nodes"),
    **dict.fromkeys(("SortedList", "SortedKeyList", "SortedDict", "SortedSet"), THIRD_PARTY),
}


def global_names(code: CodeType) -> set[str]:
    """Those that it reads."""
    loads = {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    return loads.union(*(global_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def imports(names: set[str]) -> dict[str, str]:
    """Each statement that brings in one of the names, and its module."""
    homes = dict(OTHER_NAMES)
    for name in MODULES.split():
        module = importlib.import_module(name)
        homes.update(dict.fromkeys(getattr(module, "__all__", dir(module)), name))
    statements = {}
    for name in sorted(names):
        if name in (*MODULES.split(), THIRD_PARTY):
            statements[f"import {name}"] = name
        elif name in homes and not name.startswith("_") and not hasattr(builtins, name):
            statements[f"from {homes[name]} import {name}"] = homes[name]
    return statements
