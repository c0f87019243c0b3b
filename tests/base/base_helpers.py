"""An empty folder for each test that imports the fixture, and a way to run MATLAB source in it."""

from pathlib import Path

import pytest

from nntoolbox.matlab import fclose
from nntoolbox.translator import run


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    fclose("all")


def script(source):
    """Run MATLAB source, and give its variables."""
    Path("program.m").write_text(source)
    return run("program.m")
