"""A sample of what checks/random_ports.py does by the hundred."""

import pytest
from random_ports import FAMILIES, verdict_on

SAMPLE = [("careless", seed) for seed in (7, 11, 15, 32)] + [("valid", 1), ("valid", 2), ("valid", 68)]


@pytest.mark.parametrize(("family", "seed"), SAMPLE)
def test_a_random_program_is_ported_plain_and_agrees(family, seed):
    made, differences = verdict_on(FAMILIES[family](seed))
    assert made.report.is_checked
    assert not differences
