"""Ctrl-C stops a script, and keeps the best network only at a prompt."""

import subprocess
import sys

import pytest

# The transfer function raises what Ctrl-C would, a few epochs into training.
SETUP = """\
from nntoolbox import *
calls = iter(range(20))
def interrupted(n):
    if next(calls, None) is None:
        raise KeyboardInterrupt
    return n

transfer_function("interrupted", interrupted, lambda n, a: 1, (-1, 1), (-1, 1))
"""
TRAIN = 'print(tuple(train(newff([[0, 1]], [1], ["interrupted"], "traingd"), [0, 1], [0, 1]))[1].stop)\n'
SCRIPT = "net = train(newff([0 1], 1, {'interrupted'}, 'traingd'), [0 1], [0 1]); disp('went on')"


@pytest.fixture
def python(tmp_path):
    (tmp_path / "lab.py").write_text(SETUP + TRAIN)
    (tmp_path / "lab.m").write_text(SCRIPT)

    def run(*arguments, typed=""):
        command = [sys.executable, *arguments]
        return subprocess.run(command, input=typed, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


def test_a_python_script_stops(python):
    done = python("lab.py")
    assert done.returncode
    assert "KeyboardInterrupt" in done.stderr
    assert "User stop." not in done.stdout


def test_a_prompt_keeps_the_best_network(python):
    done = python("-i", typed=SETUP + TRAIN)
    assert "User stop." in done.stdout
    assert "best network so far" in done.stderr


@pytest.mark.parametrize("typed", ["import lab\n", SETUP + "from nntoolbox.translator import run\nrun('lab.m')\n"])
def test_a_script_that_is_started_from_a_prompt_stops(python, typed):
    done = python("-i", typed=typed)
    assert "KeyboardInterrupt" in done.stderr
    assert "best network so far" not in done.stderr
    assert "went on" not in done.stdout
