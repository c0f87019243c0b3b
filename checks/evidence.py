"""The mark ``@pytest.mark.evidence(source, *names)``: where a test's expected values come from, and what it checks.

A name may hold a parameter of the test, as in ``"d{name}"``. A marked test fails if it never runs a function that it
names. This is a pytest plugin; as a script, it prints every claim as JSON.
"""

import contextlib
import inspect
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import pytest

import nntoolbox

TESTS = Path(__file__).parent.parent / "tests"
SOURCES = ("MATLAB", "method")  # the stronger first


def claims(test: pytest.Item) -> Iterator[tuple[str, str]]:
    """Each function that a test is marked with, and the source."""
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    words = {name: getattr(value, "__name__", value) for name, value in parameters.items()}
    for mark in test.iter_markers("evidence"):
        source, *names = mark.args
        if source not in SOURCES:
            raise ValueError(f"The source of evidence must be one of {SOURCES}, got {source!r}.")
        yield from ((name.format(**words), source) for name in names)


def _signs(public: Any) -> Iterator[tuple[CodeType, dict[str, Any]]]:
    """The code that runs for a public name, with the variables that tell it from others that share that code."""
    if inspect.isfunction(public):
        functions = [public]
    else:  # A record, which holds the functions that it is made of.
        functions = [part for part in vars(public).values() if inspect.isfunction(part)]
        yield inspect.unwrap(public.__call__).__code__, {"self": public}
    for function in map(inspect.unwrap, functions):
        yield function.__code__, inspect.getclosurevars(function).nonlocals


def _watcher(unreached: set[str]) -> Callable[[FrameType, str, Any], None]:
    """A profiler that strikes out each name as it runs, and stops when none is left."""
    signs: dict[CodeType, list[tuple[str, dict[str, Any]]]] = {}
    for name in unreached:
        for code, variables in _signs(getattr(nntoolbox, name)):
            signs.setdefault(code, []).append((name, variables))

    def watch(frame: FrameType, event: str, _: Any) -> None:
        for name, variables in signs.get(frame.f_code, ()) if event == "call" else ():
            if all(frame.f_locals.get(key) is value for key, value in variables.items()):
                unreached.discard(name)
        if not unreached:
            sys.setprofile(None)

    return watch


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "evidence(source, *names): the test checks these functions against that source")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    unreached = {name for name, _ in claims(item)}
    if not unreached:
        return (yield)
    sys.setprofile(_watcher(unreached))
    try:
        yield
    finally:
        sys.setprofile(None)
    if unreached:
        pytest.fail(f"Marked as evidence for {', '.join(sorted(unreached))}, which it never ran.", pytrace=False)


class _Claims(list[tuple[str, str]]):
    def pytest_itemcollected(self, item: pytest.Item) -> None:
        self.extend(claims(item))


if __name__ == "__main__":
    found = _Claims()
    marked = [str(path) for path in TESTS.rglob("test_*.py") if "mark.evidence(" in path.read_text(encoding="utf-8")]
    with contextlib.redirect_stdout(sys.stderr):
        status = pytest.main(["--collect-only", "-qq", *marked], plugins=[found])
    print(json.dumps(found))
    sys.exit(status)
