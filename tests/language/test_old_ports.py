"""A port that version 0.1.0 wrote still runs. Never write fixtures/old_lab.py anew."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from nntoolbox.translator import run

FIXTURES = Path(__file__).parent / "fixtures"
# Worked out by hand from old_lab.m. The weights are those of the User's Guide R2015b, PDF page 48.
NUMBERS = {
    "scaled": 4, "rate": 1, "calls": 3, "grown": [13, 12], "sums": [21, 13, 13], "total": 2.5, "pixels": [255, 200],
    "solved": [1, 0.5], "joined": [3, 4, 6], "first": 1, "padded": [0, 0, 7], "ages": [20, 30], "kept": 1, "branch": 1,
    "was_cleared": 1, "stored": [1, 2, 3], "made": [2, 4, 6], "evaluated": 7, "parsed": [2, 3], "by_name": 9,
    "by_handle": 3, "powers": [9, 8, 3.5], "lengths": [1, 3], "low": 1, "high": 9, "one": 5, "two": 6, "defaulted": 11,
    "n": 2, "short": 1, "weights": [0.49, 0.41, 0.23], "train_part": [1, 2, 3], "test_part": [5, 6],
    "draw": 0.8147236863931789,
}  # fmt: skip
TEXTS = {
    "second": "two", "label": "run 3", "printed": "42", "text": "@(x)x+total", "identifier": "lab:bad",
    "message": "Value 7",
}  # fmt: skip


def of_the_old_port():
    variables = {"__name__": "__main__"}
    with pytest.raises(SystemExit):  # the script's return
        exec((FIXTURES / "old_lab.py").read_text(encoding="utf-8"), variables)
    return variables


def of_the_script():
    return run(shutil.copy(FIXTURES / "old_lab.m", "."))


@pytest.mark.parametrize("variables_of", [of_the_old_port, of_the_script])
def test_the_lab_gives_the_right_values(variables_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = variables_of()
    for name, expected in NUMBERS.items():
        np.testing.assert_allclose(np.ravel(variables[name]), np.ravel(expected), rtol=1e-12, err_msg=name)
    assert {name: variables[name] for name in TEXTS} == TEXTS
    assert variables["pixels"].dtype == np.uint8
