"""The language's tests, or a Python script, with every loop that can be compiled forced through numba.

    python checks/compiled_loops.py [pytest's arguments]
    python checks/compiled_loops.py ../shared/reference/check.py

It takes minutes, and ends by counting the loops of this process. Those of child processes are forced too.
"""

import os
import runpy
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest

from nntoolbox.translator.compiling import loops
from nntoolbox.translator.compiling.runs import Runner


def _run(arguments: list[str]) -> object:
    if not (arguments and Path(arguments[0]).name == "check.py"):
        return pytest.main(arguments or ["-q", str(Path(__file__).parents[1] / "tests" / "language")])
    sys.argv = arguments
    sys.path.insert(0, str(Path(arguments[0]).parent))
    try:
        runpy.run_path(arguments[0], run_name="__main__")
    except SystemExit as ending:
        return ending.code
    return 0


def main() -> object:
    os.environ[loops.SWITCH] = "always"
    counts: Counter[str] = Counter()
    offered, compiled = set(), set()

    class Counted(Runner):
        def advance(self, *arguments):
            outcome = super().advance(*arguments)
            counts.update(turns=outcome.turns, handed_back=outcome.is_stuck)
            return outcome

    def program_of(source, line, *arguments, write=loops.program_of):
        offered.add((source, line))
        program = write(source, line, *arguments)
        compiled.add((source, line))
        return program

    with mock.patch.multiple(loops, Runner=Counted, program_of=program_of):
        status = _run(sys.argv[1:])
    print(f"{len(compiled)} of {len(offered)} loops were compiled. They took {counts['turns']:,} turns", end="")
    print(f", and handed back {counts['handed_back']:,}.")
    return status


if __name__ == "__main__":
    sys.exit(main())
