"""A folder's ports are run as a user runs them, each in a process of its own, and compared with `run`."""

import contextlib
import io
import re
import runpy
import subprocess
import sys

import pytest

from nntoolbox.cli import main
from nntoolbox.porting import port_folder
from nntoolbox.translator import run

SHARING = {
    "rows": "x = [3 1 2]; y = scaled(x); fprintf('%g ', y(2:end), random(2));",
    "test-1": "A = scaled([1 2; 3 4]); random = 5; fprintf('%g ', A(2, 1), is_even(4), lambda(random), hidden(1));",
    "scaled": "function y = scaled(x)\n% Twice as much.\ny = helper(x);\nend\nfunction y = helper(x)\ny = 2 * x;\nend",
    "random": "function y = random(x)\ny = helper(x);\nend\nfunction y = helper(x)\ny = x + 0.5;\nend",
    "lambda": "function y = lambda(x)\ny = x + 1;",
    "is_even": "function y = is_even(n)\nif n == 0, y = 1; else, y = is_odd(n - 1); end",
    "is_odd": "function y = is_odd(n)\nif n == 0, y = 0; else, y = is_even(n - 1); end",
    "private/hidden": "function y = hidden(x)\ny = -x;",
    "unused": "function y = unused(x)\ny = lambda(x(2:end));",
}
EXACT = {
    "by_name": "global G; G = 1; eval('range = 2;'); np = 3; for k = 1:2, bump(range); end\n"
    "fprintf('%g ', G, tail([1 2; 3 4]), np);",
    "plain": "fprintf('%g ', tail([5 6 7]), counted(), counted());",
    "bump": "function bump(n)\nglobal G; G = G + n;",
    "tail": "function y = tail(x)\ny = x(2:end);",
    "counted": "function y = counted\npersistent n; if isempty(n), n = 0; end; n = n + 1; y = n;",
}


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.m").write_text(text)
    return folder


def printed_by(action, *arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        action(*arguments)
    return printed.getvalue()


def assert_agrees(folder, script):
    done = subprocess.run([sys.executable, f"{script}.py"], cwd=folder, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", printed_by(run, folder / f"{script}.m"))


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    folder = filled(tmp_path_factory.mktemp("sharing"), SHARING)
    lines = printed_by(main, ["port", str(folder)]).splitlines()
    return folder, dict(line.removeprefix(str(folder))[1:].split(": ", 1) for line in lines)


@pytest.mark.parametrize("script", ["rows", "test-1"])
def test_scripts_that_share_functions_agree(sharing, script):
    assert_agrees(sharing[0], script)


def test_each_function_is_written_once_in_the_module_of_its_file(sharing):
    defined = {path.name: re.findall(r"^def (\w+)", path.read_text(), re.M) for path in sharing[0].glob("*.py")}
    assert {name: set(functions) for name, functions in defined.items() if functions} == {
        "scaled.py": {"scaled", "helper"}, "random_.py": {"random", "helper"}, "lambda_.py": {"lambda_"},
        "is_even.py": {"is_even"}, "is_odd.py": {"is_odd"}, "hidden.py": {"hidden"}, "unused.py": {"unused"},
    }  # fmt: skip
    assert "from random_ import random\nfrom scaled import scaled\n" in (sharing[0] / "rows.py").read_text()


def test_each_module_has_a_true_report(sharing):
    _, reports = sharing
    assert reports["rows.py"].startswith("checked against rows.m; 3 of 3 statements ran")
    assert reports["scaled.py"] == (
        "checked against scaled.m through rows.m, test-1.m; 2 of 2 statements ran; none uses nntoolbox.matlab"
    )
    assert reports["is_odd.py"].startswith("checked against is_odd.m through test-1.m; 2 of 3 statements ran")
    assert reports["unused.py"] == "literal and not checked, because no checked script runs it"


def test_a_function_that_nothing_runs_is_right_for_any_data(sharing, monkeypatch):
    monkeypatch.syspath_prepend(sharing[0])
    assert runpy.run_path(str(sharing[0] / "unused.py"))["unused"]([[1, 2], [3, 4]]).ravel().tolist() == [4, 3, 5]
    del sys.modules["lambda_"]


def test_exact_and_plain_scripts_share_functions_and_global_variables(tmp_path):
    assert main(["port", str(filled(tmp_path, EXACT))]) == 0
    assert_agrees(tmp_path, "by_name")
    assert_agrees(tmp_path, "plain")


def test_a_script_with_a_syntax_error_stops_no_other(tmp_path):
    ports = port_folder(
        filled(tmp_path, {"bad": "y = tail(1:3);\nx = (;", "plain": "y = tail(1:3);", "tail": EXACT["tail"]})
    )
    assert [made.report.is_checked for made in ports.values()] == [False, True, True]
    assert [problem.place.line for made in ports.values() for problem in made.problems] == [2]


def test_nothing_is_written_if_one_module_is_in_the_way(tmp_path, capsys):
    filled(tmp_path, {"a": "function y = a(x)\ny = hidden(x);", "private/hidden": SHARING["private/hidden"]})
    (tmp_path / "hidden.py").write_text("mine")
    assert main(["port", str(tmp_path)]) == 1
    assert "hidden.py exists" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.glob("*.py")} == {"hidden.py": "mine"}
