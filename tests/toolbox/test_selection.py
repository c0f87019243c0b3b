import itertools

import numpy as np
import pytest

from nntoolbox.optimizers import selection


@pytest.mark.parametrize("many_rows", [1, 1000])
def test_each_pick_lowers_the_least_squares_error_the_most(many_rows, monkeypatch):
    monkeypatch.setattr(selection, "_MANY_ROWS", many_rows)
    monkeypatch.setattr(selection, "_MOST_DEFERRED", 5)
    random = np.random.default_rng(1)
    rows, target = random.random((24, 40)), random.normal(size=40)
    rows[7] = rows[3] + 1e-6 * random.random(40)  # Only a fresh sum of squares sees what is left of one of these.

    def error(picks):
        return np.linalg.lstsq(rows[picks].T, target)[1].item()

    picks = list(selection.forward_selection(rows.copy(), target[None] / np.linalg.norm(target)))
    assert sorted(picks) == list(range(24))
    for count, other in itertools.combinations(range(24), 2):
        assert error(picks[: count + 1]) <= error([*picks[:count], picks[other]]) + 1e-8
