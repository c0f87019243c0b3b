"""Scripts from another computer: absolute paths, dialogs and copying, in the forms of MATLAB's documentation."""

import io
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder  # noqa: F401
from PIL import Image

from nntoolbox import Cell, matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.translator import run

pytestmark = pytest.mark.filterwarnings("ignore:There is no .* on this computer")


@pytest.fixture(autouse=True)
def _new_matlab():
    with entered(Workspace()):
        yield


def made(**files):
    for name, text in files.items():
        path = Path(name.replace("__", "/") + ".txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def contents():
    return {path.as_posix(): path.read_text() for path in Path().rglob("*.txt")}


def script(source):
    Path("lab.m").write_text(source)
    return run("lab.m")


@pytest.mark.parametrize("root", ["C:\\Users\\Ana\\", "/home/nobody-at-all/", "\\\\server\\share\\", "d:/"])
@pytest.mark.parametrize("reader", ["load", "csvread", "dlmread", "readmatrix", "importdata", "textread"])
def test_the_longest_tail_stands_in(root, reader):
    made(x="1", train__x="2", test__x="3", old__train__x="4")
    with pytest.warns(ToolboxWarning, match=r"so 'test.x\.txt' is used"):
        assert getattr(matlab, reader)(root + "Test\\X.txt") == 3
    assert getattr(matlab, reader)(root + "old\\train\\x.txt") == 4
    with pytest.raises(ToolboxError, match=r"could be 'old.train.x\.txt' or 'train.x\.txt'"):
        getattr(matlab, reader)(root + "train\\x.txt")


def test_folders_stand_in():
    made(data__a="1", data__b="2", tools__c="3")
    Path("tools/twice.m").write_text("function y = twice(x)\ny = 2 * x;")
    found = script(
        r"""root = 'C:\thesis\'; addpath([root 'tools']); total = 0;
        for f = dir([root 'data\*.txt'])', total = total + load(fullfile(f.folder, f.name)); end
        codes = [exist([root 'data'], 'dir') exist([root 'data\a.txt'], 'file') isfile([root 'no.txt'])];
        cd([root 'data']); here = twice(load('b.txt')) + load([root 'tools\c.txt']);"""
    )
    assert (found["total"], found["codes"].tolist(), found["here"]) == (3, [[7, 2, 0]], 7)


def test_a_file_that_was_just_written_is_among_the_candidates():
    made(x="1", out__other="0")
    assert matlab.load("C:/p/out/x.txt") == 1
    matlab.dlmwrite("out/x.txt", 2)
    assert matlab.load("C:/p/out/x.txt") == 2


def test_what_is_missing_in_the_project_itself_stays_missing():
    made(old__x="1")
    assert not matlab.isfile(os.path.abspath("x.txt"))
    for name in (os.path.abspath("new/x.txt"), "new/x.txt"):
        with pytest.raises(FileNotFoundError):
            matlab.load(name)


@pytest.mark.filterwarnings("ignore:delete")
@pytest.mark.parametrize(
    "statement",
    [
        "a = 5; save(f, 'a', '-ascii')",
        "a = 5; save(f, 'a', '-ascii', '-append')",
        "dlmwrite(f, 5, '-append')",
        *(f"fprintf(fopen(f, '{mode}'), '5')" for mode in ("w", "a", "r+")),
        "delete(f)",
        r"d = dir('C:\p\data\*.txt'); delete(fullfile(d.folder, d.name))",
        "movefile(f, 'moved.txt')",
        "copyfile('y.txt', f)",
        "movefile('y.txt', f)",
    ],
)
def test_nothing_that_changes_a_file_falls_back(statement):
    made(data__x="1", y="2")
    script(f"f = 'C:\\p\\data\\x.txt'; try, {statement}; catch, end")
    assert contents() == {"data/x.txt": "1", "y.txt": "2"}


@pytest.mark.parametrize("entry", [r"cd('C:\p\data'); step", r"run('C:\p\data\step.m')"])
@pytest.mark.parametrize(
    "statement",
    ["dlmwrite('x.txt', 5)", "delete *.txt", "movefile x.txt y.txt", "genFunction(newlin([0 1], 1), 'step')"],
)
def test_a_folder_that_stands_in_gets_new_files_and_keeps_its_own(entry, statement):
    made(data__x="1")
    Path("data/step.m").write_text(f"dlmwrite('new.txt', 2); dlmwrite('new.txt', 3); {statement}")
    with pytest.raises(ToolboxError, match="only stands in for"):
        script(entry)
    assert contents() == {"data/x.txt": "1", "data/new.txt": "3\n"}


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("C:/p/s1/eeg", "C:/p/s2/eeg", False),
        ("C:/p/train", "C:/p/test", False),
        ("C:/ana/s1/eeg", "C:/bo/s1/eeg", True),
        ("C:/p/old", "C:/p/eeg", True),
    ],
)
def test_one_file_does_not_stand_in_for_two_of_a_series(first, second, is_same):
    made(s1__eeg__x="1")
    assert matlab.load(f"{first}/x.txt") == 1
    assert matlab.isfile(f"{second}/x.txt") is is_same


def test_windows_and_figure_files_warn_and_go_on():
    Path("a.png").write_text("mine")
    with pytest.warns(ToolboxWarning) as said:
        script("plot(1:3); web('notes.html'); winopen('a.png'); saveas(gcf, 'a.fig'); savefig('b'); hgsave(1, 'c');")
    assert [str(x.message).partition(":")[0] for x in said] == ["web", "winopen", "saveas", "savefig", "hgsave"]
    assert [matlab.imfinfo(f"{name}.fig.png").Format for name in "abc"] == ["png"] * 3
    assert Path("a.png").read_text() == "mine"


def test_dialogs_read_piped_answers(monkeypatch, capsys):
    made(a="1", b="2")
    answers = ["none.txt", "'A.txt'", "a.txt; b.txt", "a", "n", "new", ".", "", "0.5", "no", "", "9", "3, 1"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(answers) + "\n"))
    found = script(
        """[f, p, k] = uigetfile({'*.mat', 'Data'; '*.txt;*.csv', 'Text'}, 'Pick'); x = load([p f]);
        both = uigetfile('*.txt', 'MultiSelect', 'on'); out = uiputfile('*.txt'); d = uigetdir;
        typed = inputdlg({'Neurons', 'Rate'}, 'Setup', 1, {'10', '0.1'});
        no = questdlg('Go on?'); usual = questdlg('Which?', 'Rule', 'lm', 'gd', 'gd');
        [picked, ok] = listdlg('ListString', {'a', 'b', 'c'});
        h = msgbox('Done'); uiwait(h); waitfor(warndlg('Mind')); close(h); delete(h);"""
    )
    wanted = {"f": "a.txt", "k": 2, "x": 1, "out": "new.txt", "d": os.getcwd(), "no": "No", "usual": "gd", "ok": 1}
    assert {name: found[name] for name in wanted} == wanted
    assert (list(found["both"]), list(found["typed"]), found["typed"].shape) == (
        ["a.txt", "b.txt"],
        ["10", "0.5"],
        (2, 1),
    )
    assert found["picked"].tolist() == [[1, 3]]
    assert "      b.txt\n" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore:.*no answer to read")
def test_with_nobody_to_answer_a_dialog_is_cancelled(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert matlab.uigetfile("*.mat", nargout=3) == matlab.uiputfile("net.mat", nargout=3) == (0, 0, 0)
    assert (matlab.uigetdir(), matlab.questdlg("Delete all?"), matlab.inputdlg("Name").shape) == (0, "", (0, 0))
    assert matlab.listdlg("ListString", Cell(["a"]), nargout=2)[1] == 0


@pytest.mark.parametrize(
    ("call", "added", "removed"),
    [
        ("copyfile a.txt c.txt", {"c": "1"}, ""),
        ("copyfile a.txt d", {"d/a": "1"}, ""),
        ("copyfile d/b.txt", {"b": "2"}, ""),
        ("copyfile *.txt new", {"new/a": "1"}, ""),
        ("copyfile d e", {"e/b": "2"}, ""),
        ("copyfile C:/p/a.txt c.txt", {"c": "1"}, ""),
        ("movefile a.txt d/b.txt f", {"d/b": "1"}, "a"),
        ("movefile d new", {"new/b": "2"}, "d/b"),
        ("movefile d e", {"e/d/b": "2"}, "d/b"),
        ("movefile d/* e", {"e/b": "2"}, "d/b"),
    ],
)
def test_copying_and_moving(call, added, removed):
    made(a="1", d__b="2", e__z="3")
    before, (function, *names) = contents(), call.split()
    assert getattr(matlab, function)(*names, nargout=3) == (True, "", "")
    before.pop(f"{removed}.txt", None)
    assert contents() == before | {f"{name}.txt": text for name, text in added.items()}


@pytest.mark.parametrize("function", [matlab.copyfile, matlab.movefile])
@pytest.mark.parametrize("names", [("no.txt", "c.txt"), ("a.txt", "a.txt"), ("d", "d/in"), ("d", "a.txt")])
def test_a_transfer_that_fails_changes_nothing(function, names):
    made(a="1", d__b="2")
    assert function(*names, nargout=1) is False
    with pytest.raises(OSError, match=f"^{function.__name__}: "):
        function(*names)
    assert contents() == {"a.txt": "1", "d/b.txt": "2"}


def test_text_and_its_bytes():
    assert matlab.unicode2native("අé", "UTF-8").tolist() == [[0xE0, 0xB6, 0x85, 0xC3, 0xA9]]
    assert matlab.unicode2native("яඅ", "windows-1251").tolist() == [[255, 26]]
    assert matlab.native2unicode(np.array([[0xD6, 0xD0]]), "GBK") == "中"
    assert matlab.native2unicode(matlab.unicode2native(np.array([["a"], ["é"]]))).tolist() == [["a"], ["é"]]


@pytest.mark.parametrize(
    ("mode", "kind", "depth", "colours"),
    [
        ("RGB", "jpg", 24, "truecolor"),
        ("I;16", "png", 16, "grayscale"),
        ("1", "tif", 1, "grayscale"),
        ("L", "bmp", 8, "indexed"),
    ],
)
def test_an_image_files_facts(mode, kind, depth, colours):
    Image.new(mode, (5, 3)).save(f"a.{kind}")
    info = matlab.imfinfo("a", kind)
    assert (info.Width, info.Height, info.Format, info.BitDepth, info.ColorType) == (5, 3, kind, depth, colours)
    assert info.FileSize == os.path.getsize(f"a.{kind}")


def test_complex_numbers_in_text():
    made(z="1+2i,3\n-4.5j,\n")
    assert script("z = csvread('z.txt'); w = dlmread('z.txt')'; r = isreal(csvread('z.txt', 0, 1));")["r"]
    assert matlab.csvread("z.txt").tolist() == [[1 + 2j, 3], [-4.5j, 0]]


@pytest.mark.parametrize("reader", ["load", "dlmread", "readmatrix", "importdata", "xlsread"])
def test_one_column_of_decimal_commas_is_never_read_as_two_in_silence(reader):
    read = getattr(matlab, reader)
    made(doubt="21,5\n19,25\n23,75\n", small="0,81\n0,9\n0,127\n")
    with pytest.warns(ToolboxWarning, match="one column with decimal commas"):
        assert read("doubt.txt").shape == (3, 2)
    with pytest.raises(ToolboxError, match="decimal comma"):
        read("small.txt")
    for text in (
        "1,1\n2,4\n3,9\n4,16\n",
        "7,0\n3,1\n9,1\n4,0\n",
        "5,10\n2,7\n",
        "1,-2\n3,4\n",
        "0,1\n12,3\n",
        "1, 2\n3, 4\n",
    ):
        made(whole=text)
        assert read("whole.txt").shape == (text.count("\n"), 2)


def test_a_heading_or_a_delimiter_settles_the_commas():
    made(one="temp\n21,5\n19,25\n", two="age,score\n21,5\n19,25\n", bare="21,5\n19,25\n")
    with pytest.raises(ToolboxError, match="decimal comma"):
        matlab.readmatrix("one.txt")
    assert matlab.readmatrix("one.txt", "DecimalSeparator", ",").tolist() == [[21.5], [19.25]]
    for found in (
        matlab.readmatrix("two.txt"),
        matlab.dlmread("bare.txt", ","),
        matlab.csvread("bare.txt"),
        matlab.readmatrix("bare.txt", "Delimiter", ","),
    ):
        assert found.tolist() == [[21, 5], [19, 25]]
