"""Whole scripts: long loops against numbl, writes into a field or cell, and a long table of numbers."""

import math
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import octave_loop
from harness import SCALES, Result, row

from nntoolbox.translator import run

_NNTOOLBOX = [sys.executable, "-m", "nntoolbox", "run"]
# numbl is called as a library, since its command line tries to download a package at each start.
_NUMBL = [
    "node",
    "--input-type=module",
    "--eval",
    'import { executeCode } from "numbl"; import { readFileSync } from "node:fs";'
    'executeCode(readFileSync(process.argv[1], "utf8"), { onOutput: (text) => process.stdout.write(text) });',
]
_NUMBL_HOME = os.getenv("NUMBL_HOME", sys.prefix)  # where `npm install numbl` was run


def _timed(command: list[str], source: str, folder: str | Path = ".") -> tuple[float, float]:
    """A process's seconds from start to end, and the number that it prints."""
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "script.m")
        script.write_text(source)
        start = time.perf_counter()
        printed = subprocess.run([*command, script], capture_output=True, check=True, cwd=folder).stdout
        return time.perf_counter() - start, float(printed)


def _training(kind: str, epochs: int, peer: list[str], folder: str | Path, scale: float) -> Result:
    source = octave_loop.script(kind, round(epochs * scale))
    ours, our_error = min(_timed(_NNTOOLBOX, source) for _ in range(2))  # The first ever fills numba's cache.
    theirs, their_error = _timed(peer, source, folder)
    return Result(ours, theirs, math.isclose(our_error, their_error, rel_tol=1e-6))


for kind, short, long, target in [("small matrices", 500, 10_000, 3), ("element by element", 50, 20_000, 2)]:
    work = f"`nntoolbox run`, a hand-written training loop, {kind}"
    scales = SCALES[:2] if kind == "element by element" else SCALES  # At three times, numbl takes over 24 GB.
    row(f"{work}, {long:,} epochs", "numbl", target, scales)(partial(_training, kind, long, _NUMBL, _NUMBL_HOME))
    row(f"{work}, {short} epochs", "GNU Octave", 2)(partial(_training, kind, short, ["octave", "-q"], "."))


def _writes(array: str, length: int, mode: str) -> tuple[float, float]:
    """The seconds for 200,000 writes into a row, and its sum. An `evalc` hides the row's size, as a file would."""
    source = f"""
        evalc('{array} = zeros(1, {length});'); n = {length};
        for again = 1:2
            tic
            for turn = 1:{200_000 // length}, for k = 1:n, {array}(k) = turn + k; end, end
            seconds = toc;
        end
        total = sum({array});"""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, NNTOOLBOX_COMPILE=mode):
        Path(folder, "writes.m").write_text(source)
        found = run(Path(folder, "writes.m"))
    return found["seconds"], found["total"]


def _part(array: str, mode: str, scale: float) -> Result:
    (ours, total), (theirs, expected) = (_writes(name, round(10_000 * scale), mode) for name in (array, "W"))
    return Result(ours, theirs, total == expected)


for array in ("s.W", "c{1}"):
    row(f"`{array}(k) = v`, 10,000 elements, in CPython", "`W(k) = v`", 1 / 3)(partial(_part, array, "never"))


@row("`nntoolbox run`, a 650 KB matrix literal", "a second for each 2 MB", 1)
def _literal(scale: float) -> Result:
    """Three times this is the longest file that is read. The time is what the literal adds to starting."""
    table = np.random.default_rng(0).normal(size=(round(9900 * scale), 10)).round(3)
    source = "A = [\n" + "\n".join(" ".join(map("{:.3f}".format, numbers)) for numbers in table) + "\n];\n"
    seconds, total = min(_timed(_NNTOOLBOX, source + "fprintf('%.15g', sum(A(:)))") for _ in range(3))
    starting = min(_timed(_NNTOOLBOX, "disp(0)")[0] for _ in range(3))
    return Result(max(seconds - starting, 1e-3), len(source) / 2e6, math.isclose(total, table.sum()))
