"""Print every row: our time, the peer's, the ratio, and whether the results agree. Arguments pick rows by a word."""

import os
import subprocess
import sys
from functools import partial

# Before NumPy loads, so that every library computes on one thread. THREADS=n asks for more.
os.environ.update(
    dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], os.getenv("THREADS", "1"))
)

import families  # noqa: F401
import linear  # noqa: F401
import multilayer  # noqa: F401
import octave_loop
from harness import ROWS, Result, row


def _script(source: str) -> Result:
    return Result(*octave_loop.compare(source))


for kind, script in octave_loop.SCRIPTS.items():
    row(f"`nntoolbox run`, a hand-written training loop, {kind}", "GNU Octave", 2)(partial(_script, script))


def _import_seconds(module: str) -> float:
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


@row("`import nntoolbox`", "`import numpy`", 1 / 1.5)
def _import() -> Result:
    times = [(_import_seconds("nntoolbox"), _import_seconds("numpy")) for _ in range(20)]
    return Result(*map(min, zip(*times, strict=True)), agree=True)


def _ratio(speedup: float, target: float) -> str:
    return f"{speedup:.3g}x" if target >= 1 else f"{1 / speedup:.3g} times as long"


def main() -> int:
    print("| work | peer | ours, ms | peer, ms | ratio | target | results agree |\n|---|---|--:|--:|--:|--:|---|")
    good = True
    for work, peer, target, measure in ROWS:
        if sys.argv[1:] and not any(word in work for word in sys.argv[1:]):
            continue
        ours, theirs, agree = measure()
        good &= agree and theirs / ours >= target
        verdict = _ratio(target, target) + " (missed)" * (theirs / ours < target)
        times = f"{1000 * ours:,.1f} | {1000 * theirs:,.1f}"
        print(
            f"| {work} | {peer} | {times} | {_ratio(theirs / ours, target)} | {verdict} | {'yes' if agree else 'NO'} |",
            flush=True,
        )
    return int(not good)


if __name__ == "__main__":
    sys.exit(main())
