"""What compiled loops call. Importing this imports numba.

A kernel that makes a matrix writes it into its first argument and returns that, so that calls nest. Each does the
usual case as the run-time function of the same purpose does, and raises `HandBack` for errors and rare cases alike.
"""

from typing import Any

from nntoolbox.translator.compiling.kernels import arithmetic, arrays, draws, memory, reductions, subscripts

NAMES: dict[str, Any] = {
    name: item
    for module in (memory, arithmetic, subscripts, arrays, reductions, draws)
    for name, item in vars(module).items()
    if not name.startswith("_")
}
