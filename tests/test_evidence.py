"""A mark of evidence is a claim that can fail."""

import pytest

TESTS = """
import pytest
from nntoolbox import *

@pytest.mark.{mark}("{source}", "{claimed}")
@pytest.mark.parametrize("name", ["tansig"])
def test_it(name):
    net = newff([[0, 1]], [2, 1], [name, "purelin"], "traingd")
    net.trainParam.epochs = 1
    dtansig(logsig(0), train(net, [0, 1], [1, 0])(0))
"""


def outcome(pytester, source, claimed):
    pytester.makepyfile(TESTS.format(mark="evidence", source=source, claimed=claimed))
    return pytester.runpytest("-p", "evidence", "--assert=plain")


@pytest.mark.parametrize("claimed", ["newff", "{name}", "d{name}", "logsig", "traingd"])
def test_a_function_that_runs_may_be_claimed(pytester, claimed):
    outcome(pytester, "method", claimed).assert_outcomes(passed=1)


@pytest.mark.parametrize("claimed", ["newp", "hardlim", "dlogsig", "trainlm", "learngdm"])
def test_a_function_that_does_not_run_may_not(pytester, claimed):
    outcome(pytester, "method", claimed).stdout.fnmatch_lines([f"*evidence for {claimed}, which it never ran*"])


@pytest.mark.parametrize(("source", "claimed"), [("guess", "newff"), ("method", "nosuchfunction")])
def test_an_unknown_source_or_name_fails(pytester, source, claimed):
    outcome(pytester, source, claimed).assert_outcomes(failed=1)
