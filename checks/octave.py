"""Check with GNU Octave that it opens what `save` writes, and that exported .m functions agree with `sim`.

    python checks/octave.py

It takes the random networks of every family that the tests use, with and without 'MatrixOnly', and every formula.
"""

import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox import Cell, Struct, StructArray, genFunction, load, save, sim, transfer_function
from nntoolbox.core.registry import registered

TOLERANCE = 1e-12
CUSTOM_NETWORKS = 40

_families = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "network_families.py"))
_exported = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "exported_cases.py"))

VALUES = {
    "title": "Сеть é",
    "rows": np.array([list("abc"), list("def")]),
    "flag": True,
    "z": np.array([[1 + 2j, 3]]),
    "small": np.array([[1, 2]], np.int8),
    "mixed": Cell(["x", [1, 2], Struct()]),
    "people": StructArray([Struct(age=1.0), Struct(age=2.0)]),
    "sizes": [3, 1],
}
VALUES_IN_OCTAVE = """v = load('values.mat');
assert(v.title, 'Сеть é'); assert(v.rows, ['abc'; 'def']); assert(v.flag, true); assert(v.z, [1+2i, 3]);
assert(v.small, int8([1 2])); assert(v.mixed, {'x', [1; 2], struct()}); assert([v.people.age], [1 2]);
assert(v.sizes, [3 1]);
"""
RUN_IN_OCTAVE = """v = load('{name}.mat');
[Y, Xf, Af] = {name}(v.P, v.Pi, v.Ai); from_zero = {name}(v.P); IW = v.net.IW; LW = v.net.LW;
save('-v7', '{name}_out.mat', 'Y', 'Xf', 'Af', 'from_zero', 'IW', 'LW');
"""
CALL_IN_OCTAVE = """v = load('{name}.mat'); Y = cell(1, {count}); [Y{{:}}] = {name}(v.X{{:}});
save('-v7', '{name}_out.mat', 'Y');
"""
# The statements for Octave, and the variables that they should save.
Job = tuple[str, dict[str, Any]]


def network_job(folder: Path, name: str, example: Any) -> Job:
    net, P, _, Pi, Ai = example
    genFunction(net, folder / f"{name}.m")
    save(folder / f"{name}.mat", net=net, P=P, Pi=Pi, Ai=Ai)
    results = dict(zip(("Y", "Xf", "Af"), sim(net, P, Pi, Ai, nargout=3), strict=True))
    return RUN_IN_OCTAVE.format(name=name), results | {"from_zero": sim(net, P), "IW": net.IW, "LW": net.LW}


def call_job(folder: Path, name: str, case: tuple[Any, list[Any], list[Any]]) -> Job:
    net, arguments, results = case
    genFunction(net, folder / f"{name}.m", "MatrixOnly", "yes")
    save(folder / f"{name}.mat", X=Cell(arguments))
    return CALL_IN_OCTAVE.format(name=name, count=len(results)), {"Y": Cell(results)}


def cases() -> dict[str, tuple[Callable[..., Job], Any]]:
    seeds = [(family, 1) for family in _families["FAMILIES"]] + [("custom", 2 + k) for k in range(CUSTOM_NETWORKS)]
    examples = {f"{family} (seed {seed})": _families["example"](family, seed) for family, seed in seeds}
    found: dict[str, tuple[Callable[..., Job], Any]] = {title: (network_job, made) for title, made in examples.items()}
    for title, made in examples.items():
        found[f"{title}, MatrixOnly"] = call_job, _exported["matrix_only_case"](made)
    mixture = transfer_function("mixture", _exported["every_operation"], lambda n, a: 1)
    for record in (*registered("transfer function").values(), *registered("weight function").values()):
        if record.formula:  # type: ignore[attr-defined]
            net, P = _exported["one_layer"](record)
            P = P / 1000 if record is mixture else P
            found[record.name] = call_job, (net, [P], [sim(net, P)])
    return found


def difference(got: Any, want: Any) -> float:
    """The largest error, relative where a value is above 1."""
    if not np.size(got) and not np.size(want):
        return 0.0
    if isinstance(got, Cell) != isinstance(want, Cell):
        return np.inf
    if isinstance(want, Cell):
        return max(map(difference, got, want)) if got.shape == want.shape else np.inf
    got, want = np.atleast_2d(got, want)
    if got.shape != want.shape or (np.isnan(got) != np.isnan(want)).any():
        return np.inf
    return float(np.nanmax(np.abs(got - want) / np.maximum(np.abs(want), 1), initial=0))


def main() -> int:
    checked = cases()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(folder / "values.mat", **VALUES)
        jobs = [job(folder, f"net{k}", case) for k, (job, case) in enumerate(checked.values())]
        script = VALUES_IN_OCTAVE + "".join(statements for statements, _ in jobs)
        (folder / "run_all.m").write_text(script, encoding="utf-8")
        done = subprocess.run(["octave-cli", "--norc", "run_all.m"], cwd=folder, capture_output=True, timeout=600)
        if done.returncode:
            print("Octave failed:", done.stderr.decode(errors="replace")[-2000:])
            return 1
        results = [load(folder / f"net{k}_out.mat") for k in range(len(jobs))]
    errors = [
        max(difference(got[key], want[key]) for key in want) for got, (_, want) in zip(results, jobs, strict=True)
    ]
    for title, error in zip(checked, errors, strict=True):
        if error > TOLERANCE:
            print(f"{title} differs by {error:.2g}")
    agreeing = sum(error <= TOLERANCE for error in errors)
    print(f"{agreeing} of {len(jobs)} networks agree in Octave; the largest difference is {max(errors):.2g}")
    return int(agreeing < len(jobs))


if __name__ == "__main__":
    sys.exit(main())
