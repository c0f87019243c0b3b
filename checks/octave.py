"""Check with GNU Octave that it opens what `save` writes, and that exported .m functions agree with `sim`.

    python checks/octave.py

It takes the random networks of every family that the tests use.
"""

import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox import Cell, Struct, StructArray, genFunction, load, save, sim

TOLERANCE = 1e-12
CUSTOM_NETWORKS = 40

_families = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "network_families.py"))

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


def prepare(folder: Path, name: str, example: Any) -> dict[str, Any]:
    """Write a network's function and data, and give the results that Octave should get."""
    net, P, _, Pi, Ai = example
    genFunction(net, folder / f"{name}.m")
    save(folder / f"{name}.mat", net=net, P=P, Pi=Pi, Ai=Ai)
    results = dict(zip(("Y", "Xf", "Af"), sim(net, P, Pi, Ai, nargout=3), strict=True))
    return results | {"from_zero": sim(net, P), "IW": net.IW, "LW": net.LW}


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
    cases = [(family, 1) for family in _families["FAMILIES"]] + [("custom", 2 + k) for k in range(CUSTOM_NETWORKS)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(folder / "values.mat", **VALUES)
        expected = [prepare(folder, f"net{k}", _families["example"](*case)) for k, case in enumerate(cases)]
        script = VALUES_IN_OCTAVE + "".join(RUN_IN_OCTAVE.format(name=f"net{k}") for k in range(len(cases)))
        (folder / "run_all.m").write_text(script, encoding="utf-8")
        done = subprocess.run(["octave-cli", "--norc", "run_all.m"], cwd=folder, capture_output=True, timeout=600)
        if done.returncode:
            print("Octave failed:", done.stderr.decode(errors="replace")[-2000:])
            return 1
        results = [load(folder / f"net{k}_out.mat") for k in range(len(cases))]
    errors = [max(difference(got[key], want[key]) for key in want) for got, want in zip(results, expected, strict=True)]
    for (family, seed), error in zip(cases, errors, strict=True):
        if error > TOLERANCE:
            print(f"{family} (seed {seed}) differs by {error:.2g}")
    agreeing = sum(error <= TOLERANCE for error in errors)
    print(f"{agreeing} of {len(cases)} networks agree in Octave; the largest difference is {max(errors):.2g}")
    return int(agreeing < len(cases))


if __name__ == "__main__":
    sys.exit(main())
