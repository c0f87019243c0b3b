"""Binary files, encodings, full disks and the state of a run. Python's struct and codecs give the expected bytes."""

import struct
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.matlab import fgetl, fopen, fread, fwrite, sscanf
from nntoolbox.translator import RunError

CODES = {"uchar": "B", "signed char": "b", "short": "h", "uint16": "H", "integer*4": "i", "long": "i", "uint": "I"}
CODES |= {"int64": "q", "uint64": "Q", "float": "f", "real*8": "d"}


def opened(content, *args):
    Path("data").write_bytes(content)
    return fopen("data", *args)


@pytest.mark.parametrize("precision", CODES)
@pytest.mark.parametrize(("order", "sign"), [("l", "<"), ("ieee-be", ">"), ("s", ">"), ("ieee-le.l64", "<")])
@pytest.mark.parametrize("skip", [0, 3])
def test_every_precision_order_and_skip(precision, order, sign, skip):
    fid = fopen("data", "w+")
    assert fwrite(fid, [[1, 100], [7, 9]], precision, skip, order) == 4
    assert Path("data").read_bytes() == struct.pack(sign + f"{skip}x{CODES[precision]}" * 4, 1, 7, 100, 9)
    again = fopen("data", "r", order)
    matlab.fseek(again, skip, "bof")
    assert fread(again, [2, np.inf], precision, skip).tolist() == [[1, 100], [7, 9]]


def test_blocks_and_classes():
    assert fread(opened(bytes(range(9))), 4, "2*uint8", 2).T.tolist() == [[0, 1, 4, 5]]
    assert fread(opened(bytes([0, 0, 8, 3])), 1, "int32", 0, "ieee-be") == 2051
    large = fread(opened(struct.pack(">q", 2**62 + 1)), "*int64", "b")
    assert (matlab.class_(large), large.item()) == ("int64", 2**62 + 1)
    assert fread(opened(b"ab"), [1, 2], "uint8=>char") == "ab"


@pytest.mark.parametrize(("order", "expected"), [("l", [0xF1, 0x07]), ("b", [0x1F, 0x70])])
def test_bits(order, expected):
    fid = fopen("data", "w+", order)
    for value in (1, -1, 100):
        fwrite(fid, value, "bit4")
    assert list(Path("data").read_bytes()) == expected
    matlab.frewind(fid)
    assert (fread(fid, 1, "ubit4"), fread(fid, 2, "bit4").T.tolist()) == (1, [[-1, 7]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_lines_in_any_encoding(encoding):
    fid = opened("Ошибка\r\n1 2\nконец".encode(encoding))
    assert fgetl(fid) == "Ошибка"
    place = matlab.ftell(fid)
    assert place == len("Ошибка\r\n".encode(encoding))
    assert matlab.fscanf(fid, "%d", 2).T.tolist() == [[1, 2]]
    matlab.fseek(fid, place, "bof")
    assert (matlab.fgets(fid, 2), fgetl(fid), matlab.fgets(fid), matlab.feof(fid)) == ("1 ", "2", "конец", 1)
    matlab.frewind(fid)
    assert matlab.transpose(fread(fid, "*char")).startswith("Ошибка")


@pytest.mark.parametrize(("label", "encoding"), [("Ошибка", "cp1251"), ("误差", "gbk"), ("Größe", "cp1252")])
def test_one_label_among_code(label, encoding):
    text = f"clear all; close all;\nP = 0:0.1:6; % inputs\nT = sin(P); % targets\ns = '{label}'; disp(s)"
    Path("lab.m").write_bytes(text.encode(encoding))
    assert matlab.fileread("lab.m") == text


def test_a_text_header_before_binary_data():
    fid = opened(b"P5\n2 1\n\xff\x81\x00")
    assert (fgetl(fid), fgetl(fid), fread(fid).T.tolist()) == ("P5", "2 1", [[255, 129, 0]])


def test_fopen_describes_open_files():
    fid = fopen("data", "w", "b", "windows-1251")
    assert matlab.fprintf(fid, "да", nargout=1) == 2
    assert (fopen("all"), fopen(fid, nargout=3)) == (fid, ("data", "wb", "ieee-be"))
    assert (matlab.fseek(fid, 9, "bof"), matlab.ferror(fid, nargout=2)[1]) == (-1, -1)
    with pytest.raises(ToolboxError, match="has no '误'"):
        matlab.fprintf(fid, "误")


def test_sscanf_reads_integers_as_c_does():
    assert sscanf("010 0x1A -12", "%i").T.tolist() == [[8, 26, -12]]
    assert sscanf("3000000000", "%d") == 2**31 - 1
    long = sscanf("9007199254740993", "%ld")
    assert (matlab.class_(long), long.item()) == ("int64", 9007199254740993)


@contextmanager
def room_for(size):
    """A limit on the size of files cuts a write short, as a disk that fills up does."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


NOISE = np.random.default_rng(0).random((30, 30))
WRITERS = {
    "a.csv": lambda name: matlab.csvwrite(name, NOISE),
    "b.csv": lambda name: matlab.dlmwrite(name, NOISE, "-append"),
    "a.txt": lambda name: matlab.save(name, "-ascii", "-append", x=NOISE),
    "b.txt": lambda name: matlab.writematrix(NOISE, name),
    "a.mat": lambda name: matlab.save(name, x=NOISE),
    "a.png": lambda name: matlab.imwrite(NOISE, name),
    "a.xlsx": lambda name: matlab.xlswrite(name, 1),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_is_an_error_that_leaves_the_old_file(name):
    WRITERS[name](name)
    before = Path(name).read_bytes()
    with (
        pytest.raises(OSError, match=name),
        room_for(len(before) + 9 if name in ("b.csv", "a.txt") else len(before) - 99),
    ):
        WRITERS[name](name)
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@pytest.mark.parametrize("write", [lambda fid: fwrite(fid, NOISE), lambda fid: matlab.fprintf(fid, "%g", NOISE)])
def test_a_short_write_to_an_open_file_is_an_error(write):
    fid = fopen("data", "w")
    with pytest.raises(OSError, match="data"), room_for(100):
        write(fid)


def contents():
    return {path.name: path.read_text() for path in Path().iterdir() if path.suffix != ".m"}


def test_a_short_write_brings_back_the_old_file():
    Path("data").write_text("old")
    fid = fopen("data", "w")
    with pytest.raises(OSError, match="data"), room_for(5):
        matlab.fprintf(fid, "new and long")
    assert contents() == {"data": "old", "data.partial": "new a"}
    assert matlab.fclose(fid, nargout=1) == 0


def test_a_file_that_there_is_no_room_to_copy_is_not_emptied():
    Path("data").write_text("old and long")
    with room_for(5):
        assert fopen("data", "w") == -1
    assert contents() == {"data": "old and long"}


def test_an_error_before_fclose_keeps_the_old_file_and_the_new_part(capsys):
    Path("data").write_text("old")
    with pytest.raises(RunError, match="stop"):
        script("f = fopen('data', 'w'); fprintf(f, 'new'); error('stop');")
    assert contents() == {"data": "old", "data.partial": "new"}
    assert "data.partial" in capsys.readouterr().err


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "fclose(f); error('stop');",
        "try, error('stop'); catch, fclose all; end",
        "g = fopen('data', 'w'); fprintf(g, '1 2'); fclose(g); error('stop');",
        "assert(isequal(load('data'), [1 2])); assert(numel(dir('.*.tmp')) == 0);",
    ],
)
def test_a_rewritten_file_can_be_read_at_once_and_leaves_nothing_behind(rest):
    Path("data").write_text("old")
    with pytest.raises(RunError, match="stop") if rest.endswith("('stop');") else nullcontext():
        script(f"f = fopen('data', 'w'); fprintf(f, '1 2'); {rest}")
    assert contents() == {"data": "1 2"}


def test_appending_finds_the_file_that_reading_finds():
    found = script("""a = 1; b = 2; save Both a; save both b -append; s = load('both');
        dlmwrite('Log.txt', 1); dlmwrite('log.txt', 2, '-append');
        f = fopen('LOG.txt', 'a'); fprintf(f, '3'); fclose(f); x = load('Log.txt');""")
    assert list(found["s"]) == ["a", "b"] and found["x"].tolist() == [[1], [2], [3]]


def test_saved_strings_stay_strings():
    found = script("""x = "ab"; s.y = ["a" "b"]; c = {"a", 'b'}; save t; clear; load t
        kinds = [class(x) class(s.y) class(c{1}) class(c{2})]; joined = x + s.y(2);""")
    assert (found["kinds"], found["joined"]) == ("stringstringstringchar", "abb")


def test_a_function_within_a_variable_does_not_cost_the_whole_workspace():
    with pytest.warns(ToolboxWarning, match="options is left out"):
        assert list(script("x = 1; options.f = {@sin}; save t; s = load('t');")["s"]) == ["x"]


def test_russian_from_a_unix_editor():
    Path("a.txt").write_text("Создание сети и обучение", "koi8-r")
    assert matlab.fileread("a.txt") == "Создание сети и обучение"


def test_an_exported_function_takes_a_name_with_backslashes():
    assert script(r"mkdir sub; genFunction(newlind([0 1], [1 3]), 'sub\g'); addpath sub; y = g(2);")[
        "y"
    ] == pytest.approx(5)


def test_runs_share_no_path_folder_or_open_file():
    Path("lib").mkdir()
    Path("lib/d.txt").write_text("1 2")
    assert script("addpath('lib'); x = load('d.txt'); f = fopen('d.txt'); cd lib")["f"] == 3
    assert script("f = fopen('all');")["f"].size == 0
    with pytest.raises(RunError, match=r"no file 'd\.txt'"):
        script("x = load('d.txt');")


def test_a_saved_struct_counts_from_one():
    found = script(
        "x = 1:20; net = fitnet(2); net.divideFcn = 'divideblock'; [net, tr] = train(net, x, x);"
        "save('tr.mat', '-struct', 'tr'); S = load('tr.mat'); first = S.trainInd(1);"
    )
    assert found["first"] == scipy.io.loadmat("tr.mat")["trainInd"][0, 0] == 1


def test_names_and_expressions_together():
    found = script("a1 = 1; a2 = 2; b = 3; c = 4; save f c -regexp ^a; S = load('f', 'c', '-regexp', '2$');")
    assert {name for name, _, _ in scipy.io.whosmat("f.mat")} & {"a1", "a2", "b", "c"} == {"a1", "a2", "c"}
    assert set(found["S"]) == {"a2", "c"}


@pytest.mark.parametrize(("flag", "version", "first_tag"), [("-v4", 0, None), ("-v6", 1, 14), ("-v7", 1, 15)])
def test_versions(flag, version, first_tag):
    matlab.save("f", flag, x=np.eye(9))
    assert scipy.io.matlab.matfile_version("f.mat")[0] == version
    assert first_tag in (None, Path("f.mat").read_bytes()[128])
    assert (matlab.load("f").x == np.eye(9)).all()


@pytest.mark.parametrize("flags", [("-v6", "-v7"), ("-ascii", "-v6"), ("-double",)])
def test_flags_that_contradict_each_other_are_refused(flags):
    with pytest.raises(ToolboxError, match="-ascii"):
        matlab.save("f", *flags, x=1)


def test_listing_at_any_depth_and_names_in_cells():
    matlab.mkdir("a", "b")
    for name in ("x.txt", "a/y.txt", "a/b/z.txt", "a/b/z.dat"):
        Path(name).touch()
    assert [entry.name for entry in matlab.dir("**/*.txt", nargout=1)] == ["x.txt", "y.txt", "z.txt"]
    assert matlab.dir("*/*.txt", nargout=1).name == "y.txt"
    assert list(map(Path, matlab.fullfile("a", ["p", "q"]))) == [Path("a/p"), Path("a/q")]
    assert matlab.mkdir("x.txt", "c", nargout=1) is False
