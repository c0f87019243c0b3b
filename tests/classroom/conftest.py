import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from nntoolbox.cli import main


class Transcript(NamedTuple):
    lines: list[str]  # those that are not blank
    errors: str
    status: int


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


@pytest.fixture
def command(monkeypatch, capfd):
    """Run the command line, by default the console, with some text piped in."""

    def run(typed, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(words or ["console"])
        printed, errors = capfd.readouterr()
        return Transcript([line.rstrip() for line in printed.splitlines() if line.strip()], errors, status)

    return run
