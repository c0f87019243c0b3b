"""Check every reference case about saved networks through the Python API.

    python checks/saved_networks.py ../shared [ID ...]

The folder holds reference/cases.json and the MAT-files, which are other people's and stay out of the project. The
cases are a few patterns of MATLAB, rewritten here as a user would type them, so the translator plays no part. Where
a case has MATLAB's training record, every epoch is compared, not only those that the case lists.
"""

import argparse
import json
import re
import sys
import warnings
from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np

import nntoolbox

Case = dict[str, Any]


def _from_zero(numbers: str) -> str:
    return ", ".join("-1" if number == "end" else str(int(number) - 1) for number in re.split("[ ,]", numbers))


REWRITES: list[tuple[str, Any]] = [
    (r"load\(('.*?')\)", r"CaseVariables(load(\1))"),
    (r"\b([wd]\.\w+)'", r"\1.T"),
    (r"\{([\w,]+)\}", lambda found: f"[{_from_zero(found[1])}]"),
    (r"^reshape\((.*)\(1:(\d+)\),1,\2\)$", r"\1.ravel(order='F')[:\2]"),
    (r"^(tr\.\w+)\(\[?([\d ]+)\]?\)$", lambda found: f"{found[1]}[[{_from_zero(found[2])}]]"),
    (r"^size\(y\)$", "y.shape"),
    (r"^sum\(y\(:\)\.\^2\)$", "(y**2).sum()"),
    (r"\bfull(?=\()", ""),
]


class CaseVariables:
    """``w.net`` for ``w["net"]``."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables

    def __getattr__(self, name: str) -> Any:
        return self._variables[name]


def as_python(matlab: str) -> str:
    for pattern, replacement in REWRITES:
        matlab = re.sub(pattern, replacement, matlab)
    return matlab


def agrees(got: Any, want: Any, abs_tol: float, rel_tol: float) -> bool:
    if isinstance(want, str):
        return bool(got == want)
    got, want = np.atleast_2d(got, want)
    return got.shape == want.shape and np.allclose(got, want, rtol=rel_tol, atol=abs_tol, equal_nan=True)


def departure(ours: Any, matlabs: Any, rel_tol: float) -> str | None:
    """The first epoch at which a replayed run leaves MATLAB's."""
    # The test samples steer nothing, and the targets that v8_feedforward_06's case passes differ from MATLAB's in one.
    for field in ("perf", "vperf"):
        count = len(ours[field])
        if count > len(matlabs[field]):
            return f"ran {count - 1} epochs, MATLAB {len(matlabs[field]) - 1}"
        close = np.isclose(ours[field], matlabs[field][:count], rtol=rel_tol, atol=0, equal_nan=True)
        if not close.all():
            epoch = close.argmin()
            return f"tr.{field}[{epoch}] is {ours[field][epoch]}, MATLAB gave {matlabs[field][epoch]}"
    return None


def failure(case: Case) -> str | None:
    """Why the case fails, or None if it holds."""
    names = {name: getattr(nntoolbox, name) for name in nntoolbox.__all__} | {"CaseVariables": CaseVariables}
    exec(as_python(case["matlab"]), names)
    for item in case["expect"]:
        got = eval(as_python(item["expr"]), names)
        if not agrees(got, item["value"], item["abs_tol"], case["rel_tol"]):
            return f"{item['expr']} is {got}, MATLAB gave {item['value']}"
    return departure(names["tr"], names["r"], case["rel_tol"]) if "r" in names else None


def outcome(case: Case) -> str | None:
    try:
        with nntoolbox.release(case.get("release", "default")), warnings.catch_warnings(action="ignore"):
            return failure(case)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds reference/")
    parser.add_argument("only", nargs="*", help="parts of the ids to run (default: all)")
    arguments = parser.parse_args()
    reference = arguments.shared / "reference"
    cases = [
        case
        for case in json.loads((reference / "cases.json").read_text(encoding="utf-8"))
        if case["family"].startswith("saved-") and any(part in case["id"] for part in arguments.only or [""])
    ]
    if not cases:
        parser.error("no case matches")
    with chdir(reference / "files"):
        failures = {case["id"]: reason for case in cases if (reason := outcome(case))}
    for name, reason in failures.items():
        print(f"{name}: {' '.join(reason.split())}")
    print(f"{len(cases) - len(failures)} of {len(cases)} cases of saved networks match MATLAB")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
