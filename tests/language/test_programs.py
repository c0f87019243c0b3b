"""Several files in one workspace, Live Scripts, and files that are neither."""

import json
import runpy
import zipfile
from pathlib import Path

import pytest

from nntoolbox import save
from nntoolbox.cli import main
from nntoolbox.translator import RunError, port, run


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("data.mat", a=[[1.0, 2.0]], prepare=7.0)
    save("more data.mat", n=3.0)
    Path("prepare.m").write_text("b = scaled(a);\nfunction y = scaled(x)\ny = 2 * x;\nend\n")
    Path("lab.m").write_text("c = scaled(sum(b));\nfunction y = scaled(x)\ny = 10 * x;\nend\n")


def test_files_share_a_workspace_and_keep_their_own_functions():
    assert run(["data.mat", "prepare.m", "lab.m"])["c"] == 60
    source = port(["data.mat", "prepare.m", "lab.m"]).source
    assert source.index("data.mat") < source.index("b = ") < source.index("c = ")


def test_a_plain_port_begins_with_the_load(capsys):
    assert main(["port", "data.mat", "prepare.m", "lab.m"]) == 0
    assert "checked against lab.m" in capsys.readouterr().out
    assert runpy.run_path("lab.py")["c"] == 60


def test_a_script_in_another_folder_runs_there():
    Path("sub").mkdir()
    Path("sub/numbers.txt").write_text("4 5")
    Path("sub/first.m").write_text("b = load('numbers.txt');")
    assert run(["sub/first.m", "lab.m"])["c"] == 90


def test_a_function_file_comes_last(capsys):
    Path("report.m").write_text("function report\ndisp(evalin('base', 'n'))")
    assert main(["run", "more data.mat", "report.m"]) == 0
    assert capsys.readouterr().out.split() == ["3"]


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("y = a + n;", 'data.mat has a. Try: nntoolbox run data.mat "more data.mat" x.m$'),
        ("y = b;", "prepare.m has b. Try: nntoolbox run data.mat prepare.m x.m$"),
        ("y = c + n;", 'lab.m has c. Try: nntoolbox run data.mat prepare.m lab.m "more data.mat" x.m$'),
        ("clearvars; y = a;", "data.mat has a, but x.m clears its variables"),
        ("function x\ny = a;", "In: y = a;$"),
        ("clear all; y = a;", "data.mat has a, but x.m clears its variables"),
        ("y = nowhere + a;", r"In: y = nowhere \+ a;$"),
    ],
)
def test_an_undefined_variable_names_the_command(script, advice):
    Path("x.m").write_text(script)
    with pytest.raises(RunError, match=advice):
        run("x.m")


def test_the_advice_puts_each_file_before_its_use():
    Path("again.m").write_text("a = a';")
    for files in (["prepare.m", "lab.m"], ["prepare.m", "data.mat", "lab.m"]):
        with pytest.raises(RunError, match="Try: nntoolbox run data.mat prepare.m lab.m$"):
            run(files)
    save("errors.mat", rmse=1.0)
    Path("fresh.m").write_text("clear; k = 2;")
    Path("x.m").write_text("y = rmse * k;")
    with pytest.raises(RunError, match="Try: nntoolbox run fresh.m errors.mat x.m$"):
        run("x.m")


def test_a_script_in_another_folder_has_its_own_name_and_lines(tmp_path):
    Path("sub").mkdir()
    Path("sub/where.m").write_text("function p = where\np = mfilename('fullpath');")
    Path("sub/x.m").write_text("name = mfilename; there = mfilename('fullpath'); addpath(fileparts(there));")
    Path("x.m").write_text("f = where(); cd sub; here = mfilename('fullpath'); cd(fileparts(here)); back = pwd;")
    found = run(["sub/x.m", "x.m"])
    paths = [Path(found[name]).relative_to(tmp_path).as_posix() for name in ("there", "f", "here", "back")]
    assert (found["name"], paths) == ("x", ["sub/x", "sub/where", "x", "."])
    Path("sub/x.m").write_text("a = 1;\nb = a(2);")
    with pytest.raises(RunError, match=r"^x.m:2:1: Index exceeds.*In: b = a\(2\);"):
        run(["sub/x.m", "x.m"])


def test_a_port_never_replaces_a_file_that_it_reads(capsys):
    assert main(["port", "--literal", "--force", "data.mat", "prepare.m", "-o", "data.mat"]) == 1
    assert "is no port" in capsys.readouterr().err


def paragraph(style, content):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{content}</w:p>'


def text(words, mark=""):
    return f"<w:r><w:rPr>{mark}</w:rPr><w:t><![CDATA[{words}]]></w:t></w:r>"


def live_script(name, *paragraphs):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(name, "w") as archive:
        document = f'<w:document xmlns:w="{space}"><w:body>{"".join(paragraphs)}</w:body></w:document>'
        archive.writestr("matlab/document.xml", document)


def test_a_live_script_runs_and_its_text_is_markdown():
    formula = f'<w:customXml w:element="equation">{text("y = x^2")}</w:customXml>'
    live_script("square.mlx", paragraph("code", text("function y = square(x)\ny = x^2;\nend")))
    live_script(
        "live.mlx",
        paragraph("title", text("Squares")),
        paragraph("text", text("We ") + text("take ", "<w:b/>") + formula + text(".\nerror('text')")),
        paragraph("code", text("x = 3;\nok = x < 4;")),
        paragraph("text", text("Then:")),
        paragraph("code", text("y = square(x);")),
    )
    assert run("live")["y"] == 9
    assert main(["port", "--literal", "live.mlx", "-o", "live.ipynb"]) == 0
    cells = json.loads(Path("live.ipynb").read_text())["cells"]
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    assert prose[1:] == ["## Squares\n\nWe **take** $y = x^2$. error('text')", "Then:"]


def test_only_a_live_script_s_code_is_numbered():
    words = paragraph("text", text("Words"))
    live_script("live.mlx", words, paragraph("code", text("x = 1;")), words, paragraph("code", text("x(2)")))
    with pytest.raises(RunError, match=r"live.mlx:2:1: Index exceeds.*In: x\(2\)"):
        run("live.mlx")


def test_type_prints_a_file(capsys):
    Path("x.m").write_text("type prepare")
    run("x.m")
    assert capsys.readouterr().out == "\n" + Path("prepare.m").read_text()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("app.mlapp", b"PK\x03\x04", "App Designer"),
        ("app.m", b"classdef app < matlab.apps.AppBase\nend", "App Designer"),
        ("Dog.m", b"% A dog.\nclassdef Dog\nproperties\nend\nend", "classdef"),
        ("gui.m", b"function gui(varargin)\ngui_mainfcn(gui_State, varargin{:});", "GUIDE"),
        ("plant.slx", b"PK\x03\x04", "Simulink"),
        ("plant.mdl", b"Model {\n}", "Simulink"),
        ("tip.fis", b"[System]", "Fuzzy"),
        ("saved.m", b"MATLAB 5.0 MAT-file\0\0", "MAT-file"),
        ("picture.m", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("broken.mlx", b"x = 1;", "not a Live Script"),
    ],
)
def test_other_files_get_one_line(capsys, name, content, words):
    Path(name).write_bytes(content)
    Path("caller.m").write_text(f"{Path(name).stem};")
    for command in (["run", name], ["port", name], *([["run", "caller.m"]] if name != "tip.fis" else [])):
        assert main(command) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert words in line and line.isprintable()
