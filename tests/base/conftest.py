import pytest

from nntoolbox.matlab import fclose
from nntoolbox.translator import run


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    fclose("all")


@pytest.fixture
def script(tmp_path):
    """Run MATLAB source, and give its variables."""

    def variables(source):
        (tmp_path / "program.m").write_text(source)
        return run(tmp_path / "program.m")

    return variables
