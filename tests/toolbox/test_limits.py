"""Input past each stated limit is refused, by a process that has little memory and time to spend on it."""

import subprocess
import sys

import pytest

PAST_THE_LIMITS = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (1500 << 20, 1500 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

import numpy as np
from nntoolbox import *
from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError
from nntoolbox.translator import translate

def ported(source):
    if problems := translate(source).problems:
        raise ToolboxError(problems[0])

for call in [
    lambda: rand(10**5, 10**5),
    lambda: matlab.zeros(10**5, 10**5),
    lambda: matlab.colon(1, 1e12),
    lambda: combvec(*[np.arange(1000)] * 4),
    lambda: ind2vec([1e9, 1e9]),
    lambda: newff([[0, 1]], [10**5, 10**5]),
    lambda: train(fitnet(1000), rand(1000, 5), rand(1, 5)),
    lambda: newrb(np.arange(20_001), np.arange(20_001)),
    lambda: newrbe(np.arange(20_001), np.arange(20_001)),
    lambda: selforgmap([1000, 1000]),
    lambda: network(1, 1001),
    lambda: newlin([0, 1], 1, [0, 10**6 + 1]),
    lambda: sim(newhop([[1], [-1]]), [10**6, 10**6]),
    lambda: ported("x = " + "(" * 5000 + "1" + ")" * 5000),
    lambda: ported("if 1\\n" * 5000 + "end\\n" * 5000),
]:
    try:
        call()
        print("accepted")
    except ToolboxError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_input_past_each_limit_is_refused_under_a_cap_on_memory_and_time(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    done = subprocess.run([sys.executable, "-c", PAST_THE_LIMITS], capture_output=True, text=True)
    assert done.stdout.split() == ["refused"] * 15, done.stderr
