"""Base functions give the class, size and values that Octave gave."""

import json

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from record_base_answers import GIVEN, HERE, cases

from nntoolbox.matlab.values import class_of, shape_of, to_numeric, to_text

ANSWERS = dict(map(json.loads, (HERE / "base_answers.jsonl").read_text().splitlines()))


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
    else:
        flat = to_numeric(value).ravel(order="F")
        found = np.concatenate([flat.real, flat.imag]) if np.iscomplexobj(flat) else flat
        np.testing.assert_allclose(found.astype(float), data, rtol=1e-12, atol=1e-14 * np.any(data), err_msg=name)


@pytest.mark.parametrize("case", cases(), ids=lambda case: case[:40])
def test_variables_are_octaves(case):
    variables = script(f"{GIVEN}\n{case}")
    assert ANSWERS[case]
    for name, answer in ANSWERS[case].items():
        check(variables[name], answer, name)
