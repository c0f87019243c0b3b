"""Port the language tests' random programs, run each finished port alone, and compare its variables with `run`'s.

    python checks/random_ports.py [FIRST:LAST] [--family NAME] [--verbose]

The seeds are 0:100 by default, for each of two families. The comparison shares no code with the port's own check.
"""

import argparse
import ast
import contextlib
import io
import runpy
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nntoolbox import Cell, Struct
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.matlab.commands.variables import variables_in
from nntoolbox.porting import CheckedPort, port
from nntoolbox.translator import RunError, run

_LANGUAGE = Path(__file__).parents[1] / "tests" / "language"
_careless_program = runpy.run_path(str(_LANGUAGE / "careless_programs.py"))["careless_program"]
_valid_program = runpy.run_path(str(_LANGUAGE / "valid_programs.py"))["valid_program"]


FAMILIES: dict[str, Callable[[int], str]] = {"careless": _careless_program, "valid": _valid_program}


class Verdict(NamedTuple):
    made: CheckedPort | None  # None if the program itself stops with an error, which a plain port need not repeat
    differences: list[str]


def verdict_on(program: str) -> Verdict:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        script = Path(folder, "program.m")
        script.write_text(program, encoding="utf-8")
        try:
            expected = run(script)
        except RunError:
            return Verdict(None, [])
        made = port(script)
        try:
            found = _variables_of(made.source)
        except Exception as error:
            return Verdict(made, [f"the port raises {error!r}"])
    indices = _names_in_subscripts(made.source)
    wrong = [name for name, value in expected.items() if not _agrees(value, found.get(name), name in indices)]
    return Verdict(made, [f"{name} is {found.get(name)!r}, not {expected[name]!r}" for name in wrong])


def _variables_of(source: str) -> dict[str, Any]:
    namespace = {"__name__": "__main__"}
    with entered(Workspace()), contextlib.redirect_stdout(io.StringIO()):
        exec(source, namespace)
        return {name.rstrip("_"): value for name, value in variables_in(namespace).items()}


def _names_in_subscripts(source: str) -> set[str]:
    slices = (node.slice for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Subscript))
    return {leaf.id for part in slices for leaf in ast.walk(part) if isinstance(leaf, ast.Name)}


def _agrees(expected: Any, found: Any, may_count_from_zero: bool = False) -> bool:
    """Equal, but for the lengths of 1 and the containers, which are the port's to choose."""
    if found is None or isinstance(expected, str):
        return isinstance(found, str) and expected == found
    if isinstance(expected, Struct):
        return all(_agrees(expected[name], getattr(found, name, [])) for name in expected)  # MATLAB pads with [].
    if isinstance(expected, Cell):
        return len(expected) == len(found) and all(map(_agrees, expected, found))
    theirs, ours = np.squeeze(expected), np.squeeze(found)
    if theirs.shape != ours.shape:
        return theirs.size == ours.size == 0
    is_close = np.allclose(ours + 0j, theirs + 0j, rtol=1e-9, atol=1e-12, equal_nan=True)
    return is_close or (may_count_from_zero and np.array_equal(ours + 1, theirs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="?", default="0:100", metavar="FIRST:LAST")
    parser.add_argument("--family", choices=FAMILIES, action="append")
    parser.add_argument("--verbose", action="store_true", help="list the programs that needed a second try")
    arguments = parser.parse_args()
    failures = 0
    for family in arguments.family or FAMILIES:
        seeds = range(*map(int, arguments.seeds.split(":")))
        verdicts = [_told(family, seed, arguments.verbose) for seed in seeds]
        reports = [made.report for made, _ in verdicts if made]
        wrong, plain = sum(bool(found.differences) for found in verdicts), sum(report.is_checked for report in reports)
        print(f"{family}: {len(reports)} of {len(seeds)} programs finish; {plain} ports are plain; {wrong} disagree")
        failures += wrong
    return int(bool(failures))


def _told(family: str, seed: int, verbose: bool) -> Verdict:
    made, differences = verdict = verdict_on(program := FAMILIES[family](seed))
    if made and (differences or (verbose and (made.report.retries or not made.report.is_checked))):
        print(f"{family} {seed}: {made.report}", program, *made.report.retries, *differences, sep="\n  ", flush=True)
    return verdict


if __name__ == "__main__":
    raise SystemExit(main())
