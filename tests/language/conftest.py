import pytest

from nntoolbox.translator import run


@pytest.fixture
def run_files(tmp_path):
    """Write a script and the files beside it, run it, and return its variables."""

    def write_and_run(script, name="lab", **others):
        for stem, source in {name: script, **others}.items():
            (tmp_path / f"{stem}.m").write_text(source, encoding="utf-8")
        return run(tmp_path / f"{name}.m")

    return write_and_run
