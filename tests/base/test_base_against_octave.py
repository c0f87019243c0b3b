"""Base functions give the class, size and values that Octave gave."""

import json

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from record_base_answers import GIVEN, answers_file, case_files, cases_in

from nntoolbox.matlab.values import class_of, shape_of, to_numeric, to_text

CASES = [case for file in case_files() for case in cases_in(file)]
ANSWERS = dict(json.loads(line) for file in case_files() for line in answers_file(file).read_text().splitlines())


def check(value, answer, name):
    kind, shape, data = answer
    assert (name, class_of(value), list(shape_of(value))) == (name, kind, shape)
    if kind == "struct":
        assert list(value) == [field for field, _ in data]
        for field, part in data:
            check(value[field], part, f"{name}.{field}")
    elif kind == "cell":
        for k, (item, part) in enumerate(zip(value, data, strict=True), 1):
            check(item, part, f"{name}{{{k}}}")
    elif kind == "char":
        assert (name, to_text(value)) == (name, data)
    elif kind in ("int64", "uint64"):
        assert (name, to_numeric(value).ravel(order="F").tolist()) == (name, data)
    else:
        flat = to_numeric(value).ravel(order="F")
        found = np.concatenate([flat.real, flat.imag]) if np.iscomplexobj(flat) else flat
        relative, absolute = (1e-6, 1e-7) if kind == "single" else (1e-12, 1e-14)
        np.testing.assert_allclose(found.astype(float), data, relative, absolute * np.any(data), err_msg=name)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:40])
def test_variables_are_octaves(case):
    variables = script(f"{GIVEN}\n{case}")
    assert ANSWERS[case]
    for name, answer in ANSWERS[case].items():
        check(variables[name], answer, name)
