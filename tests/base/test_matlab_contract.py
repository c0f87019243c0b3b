"""What every name of `nntoolbox.matlab` keeps to. A new function joins by being declared."""

import contextlib
import faulthandler
import functools
import inspect
import io
import itertools
import sys
import warnings
from typing import Any, NamedTuple

import numpy as np
import pytest
from base_helpers import in_empty_folder  # noqa: F401

import nntoolbox
from nntoolbox import Cell, Struct, matlab
from nntoolbox.core.declarations import MATLAB, declared_in
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.matlab.graphics import cosmetics
from nntoolbox.matlab.values import String, class_of, is_array, is_empty, normalized, shape_of, to_array

DECLARED = declared_in(MATLAB)
FUNCTIONS = [name for name, found in DECLARED.items() if found.in_scripts and callable(found.function)]
SECONDS_OF_A_HANG = 120

# Each is made anew for every call, under its spelling in MATLAB.
VALUES = {
    "2": lambda: 2.0,
    "1": lambda: 1,
    "0": lambda: 0.0,
    "-1.5": lambda: -1.5,
    "NaN": lambda: np.nan,
    "Inf": lambda: np.inf,
    "true": lambda: True,
    "2i": lambda: 2j,
    "[]": lambda: np.empty((0, 0)),
    "zeros(1,0)": lambda: np.empty((1, 0)),
    "zeros(0,3)": lambda: np.empty((0, 3)),
    "[1 2 3]": lambda: np.array([[1.0, 2, 3]]),
    "[3;1;2]": lambda: np.array([[3.0], [1], [2]]),
    "[2 1;1 3]": lambda: np.array([[2.0, 1], [1, 3]]),
    "[NaN Inf;-Inf 0]": lambda: np.array([[np.nan, np.inf], [-np.inf, 0]]),
    "[1i 2 3]": lambda: np.array([[1j, 2, 3]]),
    "ones(2,2,3)": lambda: np.ones((2, 2, 3)),
    "single([1 2 3])": lambda: np.array([[1, 2, 3]], np.float32),
    "uint8([1 2;3 255])": lambda: np.array([[1, 2], [3, 255]], np.uint8),
    "int64(3)": lambda: matlab.int64(3),
    "[true false true]": lambda: np.array([[True, False, True]]),
    "'ab'": lambda: "ab",
    "''": lambda: "",
    '"ab"': lambda: String("ab"),
    "{'a','b'}": lambda: Cell(["a", "b"]),
    "{1,[1;2]}": lambda: Cell([1, [1, 2]]),
    "struct('a',[1 2])": lambda: Struct(a=np.array([[1.0, 2]])),
    "@f": lambda: lambda x=0.0, *others: matlab.cos(matlab.plus(x, len(others))),
}
USUAL = ["2", "[1 2 3]", "[2 1;1 3]", "'ab'", "@f"]


def _with_one_awkward(usual):
    return [(*usual[:k], value, *usual[k + 1 :]) for k in range(len(usual)) for value in VALUES]


CALLS = list(
    dict.fromkeys(
        [
            (),
            *zip(VALUES),
            *((value, value) for value in VALUES),
            *(call for usual in USUAL for call in itertools.product([usual], VALUES)),
            *itertools.product(VALUES, ["2", "[1 2 3]", "'ab'"]),
            *_with_one_awkward(("[1 2 3]",) * 3),
            *_with_one_awkward(("[2 1;1 3]", "1", "2")),
            *_with_one_awkward(("@f", "[1 2 3]", "2")),
            *_with_one_awkward(("@f", "1", "2")),
            *_with_one_awkward(("'ab'",) * 3),
            *((value,) * count for value in ("2", "[]", "[1 2 3]", "[2 1;1 3]") for count in (4, 5)),
        ]
    )
)
# Drawing is slow.
DRAWING_CALLS = [
    (),
    *zip(["2", "[]", "[1 2 3]", "[NaN Inf;-Inf 0]", "[1i 2 3]", "ones(2,2,3)", "'ab'", "{1,[1;2]}", "@f"]),
    ("[1 2 3]", "[3;1;2]"),
    ("[1 2 3]", "[2 1;1 3]"),
    ("[1 2 3]",) * 3,
]
UNKNOWN_OPTIONS = [("nosuchoption",), ("nosuchoption", 7.0)]
SURPLUS = (2.0,) * 9
# To these any further text or number is data, such as a name to look for or a value for a message or a function.
TAKE_ANYTHING = {
    "MException",
    "addpath",
    "assert_",
    "crosstab",
    "delete",
    "datetick",
    "error",
    "findgroups",
    "ismissing",
    "fprintf",
    "legend",
    "mkdir",
    "ndgrid",
    "rmpath",
    "split",
    "sprintf",
    "strsplit",
    "strtok",
    "subtitle",
    "title",
    "validatestring",
    "warning",
    "writecell",
    "xlswrite",
    *("hgsave", "savefig", "web"),
}
# These are skipped whole, with a warning.
TAKE_ANYTHING |= {name for name, found in DECLARED.items() if inspect.getmodule(found.function) is cosmetics}


# Loops grow cells and structs by these, so they share contents, which a port only ever replaces.
SHARE_CONTENTS = {"cat", "horzcat", "vertcat", "transpose", "ctranspose"}


signature = functools.cache(inspect.signature)


class Outcome(NamedTuple):
    result: Any = None
    is_refused: bool = False
    fault: str = ""


def arrays_in(value):
    if isinstance(value, np.ndarray):
        return [value]
    if isinstance(value, Struct):
        value = [value[name] for name in value]
    return [array for item in value for array in arrays_in(item)] if isinstance(value, Cell | tuple | list) else []


def is_standard(value):
    if isinstance(value, tuple):
        return all(map(is_standard, value))
    if value is None or isinstance(value, range | float) or not is_array(value):
        return True
    standard = normalized(value)
    if isinstance(value, np.ndarray):
        return isinstance(standard, np.ndarray) and (standard.shape, standard.dtype) == (value.shape, value.dtype)
    return type(standard) is type(value) and not isinstance(value, list)


def fingerprint(value):
    if isinstance(value, tuple | list):
        return [fingerprint(item) for item in value]
    return class_of(value), shape_of(value), to_array(value).tobytes() if is_array(value) else repr(value)


def broken_promise(declared, arguments, before, result):
    if fingerprint(arguments) != before:
        return "changes an argument"
    may_share = declared.name in SHARE_CONTENTS and not is_array(result)
    if not may_share and any(np.shares_memory(a, b) for a in arrays_in(result) for b in arrays_in(arguments)):
        return "returns a view of an argument"
    # The toolbox's own functions give 1 x 1 as an array, and so does a range, which ports rely on.
    # The purpose of complex is to keep an imaginary part of zero.
    if declared.name not in (*nntoolbox.__all__, "colon", "complex") and not is_standard(result):
        return f"returns what is not in standard form: {result!r:.60}"
    return ""


def attempt(declared, call, extras=(), **named):
    try:
        signature(declared.function).bind(*call, *extras, **named)
    except TypeError:
        return Outcome(is_refused=True)
    arguments = [*(VALUES[spelling]() for spelling in call), *extras]
    before, printed = fingerprint(arguments), io.StringIO()
    try:
        with warnings.catch_warnings(action="error"), contextlib.redirect_stdout(printed):
            warnings.simplefilter("ignore", ToolboxWarning)
            result = declared.function(*arguments, **named)
    except (ToolboxError, matlab.EndOfScript, SystemExit):
        return Outcome(is_refused=True)
    except Exception as error:
        if isinstance(error, OSError) and error.errno is None:  # raised on purpose, in the project's words
            return Outcome(is_refused=True)
        return Outcome(is_refused=True, fault=f"raises {type(error).__name__}: {error!s:.70}")
    return Outcome((result, printed.getvalue()), fault=broken_promise(declared, arguments, before, result))


def ignored_extras(declared, accepted):
    """Further arguments must be refused, or make a difference to some call."""
    for extras in (*UNKNOWN_OPTIONS, SURPLUS):
        taken = []
        for call, plain in accepted.items():
            outcome = attempt(declared, call, extras)
            if outcome.fault:
                yield (*call, *map(repr, extras)), outcome.fault
            elif not outcome.is_refused and not any(is_empty(VALUES[spelling]()) for spelling in call):
                taken.append((call, fingerprint(outcome.result) == fingerprint(plain.result)))
        if taken and all(is_same for _, is_same in taken) and declared.name not in TAKE_ANYTHING:
            yield (*taken[0][0], *map(repr, extras)), "ignores the last arguments"


def wrong_outputs(declared, accepted):
    """`nargout` gives as many outputs as are declared, and no more."""
    count = len(declared.outputs)
    if "nargout" not in signature(declared.function).parameters:
        if count > 1 and declared.returns == 1:
            yield (), f"declares {count} outputs and takes no nargout"
        return
    if "..." in declared.outputs:
        return
    for call in accepted:
        outcome = attempt(declared, call, nargout=max(count, 1))
        if outcome.fault:
            yield call, f"with nargout={count} {outcome.fault}"
        elif count > 1 and not outcome.is_refused and not is_tuple_of(count, outcome.result[0]):
            yield call, f"does not give its {count} outputs"
        if count and not attempt(declared, call, nargout=count + 1).is_refused:
            yield call, f"takes nargout={count + 1} and declares {count} outputs"


def is_tuple_of(count, result):
    return isinstance(result, tuple) and len(result) == count


def faults_of(declared):
    """One example of each fault."""
    outcomes = {call: attempt(declared, call) for call in (DRAWING_CALLS if declared.draws else CALLS)}
    accepted = {call: outcome for call, outcome in outcomes.items() if not outcome.is_refused}
    sample = dict(list(accepted.items())[:: max(len(accepted) // (2 if declared.draws else 40), 1)])
    found = [(call, outcome.fault) for call, outcome in outcomes.items() if outcome.fault]
    found += [*ignored_extras(declared, sample), *wrong_outputs(declared, sample)]
    examples = {fault[:24]: f"{declared.name}({', '.join(call)}) {fault}" for call, fault in reversed(found)}
    return list(reversed(examples.values()))


@pytest.fixture
def unattended(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    faulthandler.dump_traceback_later(SECONDS_OF_A_HANG, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


def test_every_name_has_a_docstring():
    assert [name for name, found in DECLARED.items() if not found.function.__doc__] == []


@pytest.mark.usefixtures("unattended")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_function_keeps_the_contract(name):
    if faults := faults_of(DECLARED[name]):
        pytest.fail("\n".join(faults), pytrace=False)


def result_class(declared, integers, further):
    """The class of the result for some integers and further arguments, or None if the call fails."""
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        return class_of(declared.function(integers, *(integers if x is None else x for x in further)))
    return None


@pytest.mark.usefixtures("unattended")
def test_int64_keeps_its_class_wherever_int32_does():
    """NumPy drops the mark that tells int64 from a double in some operations, such as joining arrays."""
    computing = [DECLARED[name] for name in FUNCTIONS if DECLARED[name].shows is True and DECLARED[name].outputs]
    calls = itertools.product(
        computing, [[3, 1, 2], [[2, 1], [1, 2]], 2], [(), (None,), (2.0,), (None, None), (1.0, 2.0)]
    )
    kept = [
        (declared.name, result_class(declared, matlab.int64(numbers), further))
        for declared, numbers, further in calls
        if declared.name != "int32" and result_class(declared, matlab.int32(numbers), further) == "int32"
    ]
    assert {"cumsum", "sort", "horzcat"} <= set(dict(kept))
    # As in MATLAB, an image cannot be of 64-bit integers. Those functions refuse them, so no mark is lost.
    of_images = {name for name in FUNCTIONS if ".imaging." in DECLARED[name].function.__module__}
    assert sorted({name for name, found in kept if found != "int64" and (found or name not in of_images)}) == []
