"""Write COMPAT.md's table of the toolbox's functions, from their docstrings and from the tests that name them."""

import re
from itertools import groupby
from pathlib import Path

import nntoolbox

ROOT = Path(__file__).parent.parent

# MATLAB's runs in the tests use these without naming them, or its saved runs are replayed through them.
INSIDE_MATLAB_RUNS = """
    adaptwb dist dotprod fixunknowns initlay initlvq initnw initwb initzero learnwh load lvqoutputs negdist netprod
    netsum newrbe poslin radbas compet revert satlins srchbac trainb trainc traingda trainoss trainscg
    divideind prestd trastd
"""
# The trainers' contract suite and the engine's tests check these through other names.
INSIDE_METHOD_TESTS = "learnk learncon learnsom learnsomb learnlv1 trainr trainbu initcon"
METHOD_TESTS = (
    "toolbox/test_*functions.py toolbox/test_learning_rules.py toolbox/test_constructors.py toolbox/test_trainers.py "
    "toolbox/test_engine.py plots/*.py matfile/*.py codegen/*.py"
)
TITLES = {
    "constructors": "Making networks",
    "legacy": "Versions 2 and 3",
    "model": "The network and its weights",
    "engine": "Simulating and initialising",
    "training": "Training",
    "optimizers": "Training by the gradient",
    "functions": "The functions that a network names",
    "processing": "Processing and dividing data",
    "core": "Cells, structs, releases and random numbers",
    "datasets": "Teaching data",
    "plots": "Plots",
    "matfile": "MAT-files",
    "codegen": "Exported code",
}


def _words(*patterns: str) -> set[str]:
    texts = (path.read_text(encoding="utf-8") for pattern in patterns for path in (ROOT / "tests").glob(pattern))
    return {word for text in texts for word in re.findall(r"\w+", re.sub(r'#.*|""".*"""', "", text))}


def _describe(name: str, by_matlab: set[str], by_method: set[str]) -> tuple[int, str, str, str]:
    function = getattr(nntoolbox, name)
    summary = " ".join(function.__doc__.split("\n\n")[0].split()).replace("``", "`").replace("|", "\\|")
    # A derivative is checked with its transfer function.
    checked_as = getattr(function, "__self__", None)
    by_name = "MATLAB" if name in by_matlab else "method" if name in by_method else "example"
    part = list(TITLES).index(function.__module__.split(".")[1])
    return part, function.__module__ + "~" * bool(checked_as), summary, "method" if checked_as else by_name


def table() -> str:
    by_matlab = _words("toolbox/test_matlab_*.py") | set(INSIDE_MATLAB_RUNS.split())
    by_method = _words(*METHOD_TESTS.split()) | set(INSIDE_METHOD_TESTS.split())
    rows = {name: _describe(name, by_matlab, by_method) for name in nntoolbox.__all__}
    lines = []
    for part, names in groupby(sorted(rows, key=lambda name: rows[name][:2]), lambda name: rows[name][0]):
        lines += ["", f"### {list(TITLES.values())[part]}", "", "| name | what it is | evidence |", "|---|---|---|"]
        for (summary, evidence), alike in groupby(names, lambda name: rows[name][2:]):
            lines.append(f"| {', '.join(f'`{name}`' for name in alike)} | {summary} | {evidence} |")
    return "\n".join([*lines, "", ""])
