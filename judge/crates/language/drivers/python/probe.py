"""Tells the judge what this interpreter is, and what it reads: a line for each fact, after a word that says which."""

import os
import sys

if sys.version_info < (3, 8):  # noqa: UP036
    sys.exit("Python 3.8 or later is needed")

with open("/proc/self/maps", errors="replace") as maps:
    mapped = {line[line.index("/") :].strip() for line in maps if "/" in line}
libraries = {os.path.dirname(path) for path in mapped if ".so" in os.path.basename(path)}

print("executable", os.path.realpath(sys.executable))
print("version", sys.version.split()[0])
for folder in sorted({*libraries, sys.base_prefix + "/lib", sys.prefix + "/lib"}):
    print("libraries", folder)
for folder in filter(None, sys.path):
    print("modules", os.path.abspath(folder))
