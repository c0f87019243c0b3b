import json
import sys

import pytest

import nntoolbox
from nntoolbox.cli import main

LAB = """%% Data
x = [3 1 2];
y = x(2:end);
%% Result
if y(1) > 5
    y = 2 * y;
end
"""


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab.m").write_text(LAB)
    return tmp_path / "lab.m"


def test_the_default_is_plain_and_reported(lab, capsys):
    assert main(["port", "lab.m"]) == 0
    assert "y = x[1:]\n" in lab.with_suffix(".py").read_text()
    report = "lab.py: checked against lab.m; 3 of 4 statements ran; none uses nntoolbox.matlab\n"
    assert capsys.readouterr().out == report


def test_a_printed_port_has_its_report_apart(lab, capsys):
    lab.write_text("function y = lab(x)\ny = x;")
    assert main(["port", "lab.m", "-o", "-"]) == 0
    printed = capsys.readouterr()
    assert printed.out == nntoolbox.translator.port(lab).source
    assert printed.err == "lab.py: literal and not checked, because it needs arguments\n"


def test_a_literal_port_runs_nothing(lab, capsys, monkeypatch):
    monkeypatch.delattr("subprocess.Popen")
    assert main(["port", "lab.m", "--literal"]) == 0
    assert lab.with_suffix(".py").read_text() == nntoolbox.translator.port(lab).source
    assert capsys.readouterr().out == "Wrote lab.py\n"


def test_a_notebook_has_a_cell_for_each_section(lab):
    assert main(["port", "lab.m", "-o", "lab.ipynb"]) == 0
    cells = [
        (cell["cell_type"], "".join(cell["source"]))
        for cell in json.loads(lab.with_suffix(".ipynb").read_text())["cells"]
    ]
    assert [kind for kind, _ in cells[-4:]] == ["markdown", "code", "markdown", "code"]
    assert cells[-3][1].endswith("y = x[1:]")


def test_a_missing_notebook_extra_is_named(lab, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbformat", None)
    assert main(["port", "lab.m", "-o", "lab.ipynb"]) == 1
    assert "pip install nbformat" in capsys.readouterr().err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_bad_time_limit_is_refused(lab, capsys, seconds):
    with pytest.raises(SystemExit):
        main(["port", "lab.m", "--time-limit", seconds])
    assert "number of seconds" in capsys.readouterr().err


def test_the_package_has_porting_among_its_parts():
    assert "porting" in dir(nntoolbox)


def test_an_output_is_a_folder_if_it_ends_like_one_and_never_a_matlab_file(lab, capsys):
    assert main(["port", "lab.m", "--literal", "-o", "ports/"]) == 0
    assert (lab.parent / "ports" / "lab.py").is_file()
    assert main(["port", "lab.m", "--literal", "-o", "other.m"]) != 0
    assert "other.py" in capsys.readouterr().err
