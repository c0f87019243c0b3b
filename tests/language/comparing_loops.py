"""Running a script with its loops compiled and without, which is the independent method that they are checked by."""

import contextlib
import io
import os
import re
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

from nntoolbox import Cell, Struct
from nntoolbox.matlab.values import class_of, shape_of
from nntoolbox.translator.compiling import Compiler
from nntoolbox.translator.compiling.loops import SWITCH
from nntoolbox.translator.running import RunError, execute, new_matlab
from nntoolbox.translator.syntax.files import Folder, SourceFile

_, *_PARTS = re.split(r"^%% (.*)\n", (Path(__file__).parent / "loop_cases.m").read_text(), flags=re.MULTILINE)
CASES = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))


class Ran(NamedTuple):
    variables: dict
    printed: str  # and the error
    compiler: Compiler


def ran(source, mode):
    with (
        mock.patch.dict(os.environ, {SWITCH: mode}),
        new_matlab() as workspace,
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        try:
            variables = execute(SourceFile.parsed(source, "a.m"), Folder(None))
        except RunError as error:
            variables = {}
            print(error)
        return Ran(variables, printed.getvalue(), workspace[Compiler])


def assert_same(found, expected, name):
    assert (class_of(found), shape_of(found)) == (class_of(expected), shape_of(expected)), name
    if isinstance(expected, Struct):
        assert list(found) == list(expected), name
        for field in expected:
            assert_same(found[field], expected[field], f"{name}.{field}")
    elif isinstance(expected, Cell):
        for pair in zip(found, expected, strict=True):
            assert_same(*pair, name)
    elif isinstance(expected, str):
        assert found == expected, name
    else:
        np.testing.assert_allclose(np.ravel(found), np.ravel(expected), rtol=1e-12, atol=1e-14, err_msg=name)


def compared(source, mode="always"):
    """The compiled run, once it is seen to agree with CPython's."""
    expected, found = ran(source, "never"), ran(source, mode)
    assert found.printed == expected.printed
    assert found.variables.keys() == expected.variables.keys()
    for name, value in expected.variables.items():
        assert_same(found.variables[name], value, name)
    return found
