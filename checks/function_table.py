"""Write COMPAT.md's table of the toolbox's functions, from their docstrings and from the tests' marks of evidence."""

import json
import subprocess
import sys
from itertools import groupby

import evidence

import nntoolbox

TITLES = {
    "constructors": "Making networks",
    "legacy": "Versions 2 and 3",
    "model": "The network and its weights",
    "engine": "Simulating and initialising",
    "training": "Training",
    "optimizers": "Line searches",
    "functions": "The functions that a network names",
    "processing": "Processing and dividing data",
    "core": "Cells, structs, releases and random numbers",
    "datasets": "Teaching data",
    "plots": "Plots",
    "matfile": "MAT-files",
    "codegen": "Exported code",
}


def _strongest_evidence() -> dict[str, str]:
    """The tests are collected in a process of their own, since a test asks for this too."""
    collected = subprocess.run([sys.executable, evidence.__file__], capture_output=True, text=True)
    if collected.returncode:
        raise RuntimeError(f"The marked tests could not be collected.\n{collected.stderr}")
    return dict(sorted(json.loads(collected.stdout), key=lambda claim: -evidence.SOURCES.index(claim[1])))


def _describe(name: str, source: str) -> tuple[int, str, str, str]:
    function = getattr(nntoolbox, name)
    summary = " ".join(function.__doc__.split("\n\n")[0].split()).replace("``", "`").replace("|", "\\|")
    return list(TITLES).index(function.__module__.split(".")[1]), function.__module__, summary, source


def table() -> str:
    sources = _strongest_evidence()
    rows = {name: _describe(name, sources.get(name, "example")) for name in nntoolbox.__all__}
    lines = []
    for part, names in groupby(sorted(rows, key=lambda name: rows[name][:2]), lambda name: rows[name][0]):
        lines += ["", f"### {list(TITLES.values())[part]}", "", "| name | what it is | evidence |", "|---|---|---|"]
        for (summary, source), alike in groupby(names, lambda name: rows[name][2:]):
            lines.append(f"| {', '.join(f'`{name}`' for name in alike)} | {summary} | {source} |")
    return "\n".join([*lines, "", ""])
