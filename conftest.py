"""What every test and doctest starts from: a fresh MATLAB, no screen and no open figures."""

import contextlib
import os
import signal
import sys

os.environ["MPLBACKEND"] = "Agg"

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import nntoolbox
from nntoolbox.core.workspace import Workspace, entered

pytest_plugins = ["evidence", "pytester"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_start():
    with entered(Workspace()) as workspace, contextlib.closing(workspace):
        yield
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close("all")


@pytest.fixture(autouse=True, scope="session")
def names_for_doctests(doctest_namespace):
    doctest_namespace.update({name: getattr(nntoolbox, name) for name in nntoolbox.__all__}, np=np)


@pytest.fixture(autouse=True, scope="session")
def ctrl_c():
    """A job in the background starts with it ignored, and a test of it would then never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
