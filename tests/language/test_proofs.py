"""What the translator takes as proven of a value must hold when the port runs."""

import itertools

import numpy as np
import pytest
from octave_oracle import all_programs
from running_text import run_text

from nntoolbox.core.declarations import find, script_names
from nntoolbox.core.kinds import ANY, AS_ARRAY, AS_FLOAT, AS_INT, AS_NUMPY, NETWORK
from nntoolbox.matlab import UNDEFINED
from nntoolbox.matlab.values import class_of, shape_of, to_numeric
from nntoolbox.translator import RunError
from nntoolbox.translator.emit.module import Module
from nntoolbox.translator.emit.scope import Scope
from nntoolbox.translator.emit.statements import block
from nntoolbox.translator.syntax.files import Folder, SourceFile

FORMS = {
    int: AS_INT,
    float: AS_FLOAT,
    complex: AS_FLOAT,
    np.float64: AS_FLOAT | AS_NUMPY,
    np.complex128: AS_FLOAT | AS_NUMPY,
}
FIRST = ["2", "-1.5", "[]", "[1 -2 3]", "[1; 2]", "[1 2; 3 4]", "zeros(1, 0)", "(1:1)", "2i", "true", "'ab'", "{1, 2}"]
FURTHER = ["1", "2", "[]", "[1 2]"]
ARGUMENTS = [(), *zip(FIRST), *itertools.product(FIRST, FURTHER), *itertools.product(FIRST[:6], ["1", "[]"], ["2"])]
NEED_FILES = {"xlsread", "csvread", "dlmread", "dir", "load"}
WITH_PROOFS = {
    name
    for name in script_names()
    if (found := find(name)).all_kinds or found.proven or set(found.kinds[:1]) - {ANY, NETWORK}
}


def holds(kind, value):
    if not kind.is_numeric:
        classes = {"text": "char", "structs": "struct", "record": "struct", "function": "function_handle"}
        return kind.family == "any" or classes.get(kind.family, kind.family) == class_of(value)
    if class_of(value) != kind.family:
        return False
    numbers = to_numeric(value)
    form = AS_ARRAY if isinstance(value, np.ndarray) else FORMS.get(type(value), AS_FLOAT | AS_INT)
    return (
        bool(kind.forms & form)
        and (form != AS_ARRAY or (value.ndim == 2 and value.dtype.kind in "fcb"))
        and all(known in (None, length) for known, length in zip(kind.shape, shape_of(value), strict=True))
        and not (kind.real and (np.iscomplexobj(numbers) or (numbers < kind.low).any() or (numbers > kind.high).any()))
    )


def broken_proofs(source):
    file = SourceFile.parsed(source, "a.m")
    try:
        variables = run_text(source)
    except RunError:
        return []
    program = Module(file, Folder(None))
    program.port()
    scope = Scope(program, file, program.usage(file.body))
    block(file.body, scope)
    kinds = {} if scope.flow.dead else {name: scope.variable(name).kind for name in scope.flow.kinds}
    found = [(name, kind, variables.get(name, UNDEFINED)) for name, kind in kinds.items()]
    return [
        (source, name, kind, value) for name, kind, value in found if value is not UNDEFINED and not holds(kind, value)
    ]


def test_proofs_hold_at_the_end_of_every_program():
    assert not [fault for source in all_programs() for fault in broken_proofs(source)]


@pytest.mark.parametrize("name", sorted(WITH_PROOFS - NEED_FILES))
def test_proofs_hold_of_a_function_s_results(name):
    assert not [fault for given in ARGUMENTS for fault in broken_proofs(f"y = {name}({', '.join(given)});")]
