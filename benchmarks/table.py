"""Print every row at three sizes: our time, the peer's, the ratios, the target, and whether the results agree."""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import compiled  # noqa: F401
import families  # noqa: F401
import linear  # noqa: F401
import loop_rows  # noqa: F401
import multilayer  # noqa: F401
import programs
from harness import ROWS, SCALES, Result, Row

_PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
_HEADER = [
    "| work | peer | ours, ms | peer, ms | a third | the row's size | three times | target | met | results agree |",
    "|---|---|--:|--:|--:|--:|--:|--:|---|---|",
]
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


def _name(row: Row) -> str:
    return f"{row.work} against {row.peer}"


def _measured(row: Row) -> list[Result]:
    """In a process of its own, so that no row inherits another's threads or memory."""
    environment = {name: value for name, value in os.environ.items() if name not in _THREAD_COUNTS}
    if not row.has_threads:
        environment |= dict.fromkeys(_THREAD_COUNTS, "1")
    command = [sys.executable, __file__, *sys.argv[1:], "--only", _name(row)]
    printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [Result(*result) for result in json.loads(printed.splitlines()[-1])]


def _is_met(row: Row, results: list[Result]) -> bool:
    return all(result.theirs / result.ours >= (row.target or 0) for result in results)


def _line(row: Row, results: list[Result]) -> str:
    by_scale = dict(zip(row.scales, results, strict=True))
    ratios = {scale: f"{result.theirs / result.ours:.3g}x" for scale, result in by_scale.items()}
    cells = (
        row.work,
        row.peer,
        *(f"{1000 * seconds:,.1f}" for seconds in by_scale[1][:2]),
        *(ratios.get(scale, "") for scale in SCALES),
        *((f"{row.target:.2g}x", "yes" if _is_met(row, results) else "**no**") if row.target else ("", "")),
        "yes" if all(result.agree for result in results) else "**no**",
    )
    return f"| {' | '.join(cells)} |"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("words", nargs="*", help="measure only the rows that have one of these")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keep results here, and skip the rows that it has")
    parser.add_argument("--write", action="store_true", help="put the table into docs/performance.md")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="an older nntoolbox, to run coursework with")
    parser.add_argument("--coursework", type=Path, metavar="LIST", help="a file with a script's path on each line")
    parser.add_argument("--only", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if bool(arguments.against) != bool(arguments.coursework):
        parser.error("--against and --coursework go together")
    if arguments.write and arguments.words and not arguments.keep:
        parser.error("--write needs every row: leave out the words, or give --keep")
    return arguments


def main() -> int:
    arguments = _arguments()
    if arguments.against:
        programs.add_coursework(arguments.coursework, arguments.against)
    if arguments.only:
        row = next(row for row in ROWS if _name(row) == arguments.only)
        print(json.dumps([row.measure(scale) for scale in row.scales]))
        return 0
    kept = json.loads(arguments.keep.read_text()) if arguments.keep and arguments.keep.exists() else {}
    lines, coursework, is_good = list(_HEADER), [], True
    print(*lines, sep="\n")
    for row in ROWS:
        if any(word in _name(row) for word in arguments.words) if arguments.words else _name(row) not in kept:
            kept[_name(row)] = _measured(row)
            if arguments.keep:
                arguments.keep.write_text(json.dumps(kept, indent=1))
        if results := [Result(*result) for result in kept.get(_name(row), ())]:
            is_good &= _is_met(row, results) and all(result.agree for result in results)
            coursework += results if row.peer == programs.OLDER else []
            lines.append(_line(row, results))
            print(lines[-1], flush=True)
    if coursework:
        mean = [programs.geometric_mean(coursework)]
        is_good &= _is_met(programs.COURSEWORK, mean)
        lines.append(_line(programs.COURSEWORK, mean))
        print(lines[-1])
    if arguments.write:
        table = "\n".join(lines) + "\n"
        _PAGE.write_text(re.sub(r"^\| work \| peer \|.*\n(\|.*\n)+", lambda _: table, _PAGE.read_text(), flags=re.M))
    return int(not is_good)


if __name__ == "__main__":
    sys.exit(main())
