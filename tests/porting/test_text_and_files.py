"""The plain forms of output, text, time, errors and files. Each port is checked against its script as it is made."""

import contextlib
import os
import subprocess
import sys

import numpy as np
import openpyxl
import pytest
import scipy.io
from PIL import Image

from nntoolbox.porting import port
from nntoolbox.porting.report import emulated_lines


def checked_source(folder, script, emulated):
    """A port that agreed at the first try, and that uses nntoolbox.matlab only as `emulated` does."""
    (folder / "lab.m").write_text(script, encoding="utf-8")
    made = port(folder / "lab.m")
    lines = [line.strip() for line in made.source.splitlines()]
    assert made.report.is_checked
    assert "until" not in str(made.report)
    assert not made.report.retries
    assert [lines[number - 1] for number in emulated_lines(made.source)] == list(emulated)
    return made.source


def ported(folder, script, emulated=()):
    return [line.strip() for line in checked_source(folder, script, emulated).splitlines()]


def assert_has(lines, expected):
    assert [line for line in map(str.strip, expected.strip().splitlines()) if line not in lines] == []


def test_characters_by_their_codes_are_written_as_utf8(tmp_path, monkeypatch):
    script = """
    fid = fopen('out.txt', 'w'); n = bin2dec('101');
    if n == 5, fwrite(fid, unicode2native(char(hex2dec('3A9')), 'UTF-8')); else, fwrite(fid, unicode2native('x')); end
    fprintf(fid, '%s', char(60 + n)); fclose(fid);
    """
    monkeypatch.chdir(tmp_path)
    exec(checked_source(tmp_path, script, ()), {})
    assert (tmp_path / "out.txt").read_bytes() == b"\xce\xa9A"


def test_a_chart_in_exact_form_leaves_the_other_plots_plain(tmp_path):
    script = """
    h = plot([1 2 3]);
    figure; cm = confusionchart([1 2], [1 2]); cm.Title = 'Test';
    """
    chart = "cm = confusionchart(np.array([[1, 2]], dtype=float), np.array([[1, 2]], dtype=float)).artist"
    assert "(h,) = plt.plot(range(1, 4), [1, 2, 3])" in ported(tmp_path, script, [chart, 'set_(cm, "Title", "Test")'])


def test_output_and_text(tmp_path):
    lines = ported(
        tmp_path,
        r"""
        clc; format long; warning off; echo off
        row = 1; x = [1.5 2.25 3]; n = 3; s = 'abc'; M = [1 2 3; 4 5 6]; big = 1234.56789;
        disp('hello'); disp(' '); disp(x); display(n)
        fprintf('%d items, %5.2f%%, %-6s|%6s\n', n, x(1), s, s);
        fprintf('no end'); fprintf('%d\n', big); fprintf('%f  ', x); fprintf('%d %d\n', M);
        fprintf('%d: %g %g %g\n', n, x); fprintf('{%03d} "%x"\n', n, n); fprintf('%d of %d\n', n);
        fprintf(['n = ' num2str(n) ', x = %g\n'], big);
        form = '%6.2f %d\n'; fprintf(form, big, n);
        disp(['W: ', num2str(x)]);
        a = num2str(big); b = num2str(big, '%10.2f'); c = int2str(big); d = mat2str(M); e = sprintf('%d,', M);
        name = strcat('net ', num2str(n), '.mat');
        if strcmp(s, 'abc') && ~strcmpi(s, 'ABD'), disp(upper(s)), end
        u = strrep(s, 'a', 'b'); v = str2double(a); names = {'a', 'b'}; w = strjoin(names, ', ');
        if n > 5, error('lab:n', 'too many: %d', n); end
        assert(n == 3, 'n is %d', n);
        """,
    )
    assert_has(
        lines,
        r"""
        print("hello")
        print("n =", n)
        print(f"{n} items, {x[0]:5.2f}%, {s:<6}|{s:>6}")
        print("no end", end="")
        print(f"{big:g}")
        for row2 in M.T:
        print(f"{row2[0]} {row2[1]}")
        print(f"{n}: {x[0]:g} {x[1]:g} {x[2]:g}")
        print(f"{n} of ", end="")
        print(f"n = {n}, x = {big:g}")
        print("W: " + "  ".join(f"{value:.5g}" for value in x))
        a = f"{big:.8g}"
        name = f"net{n}.mat"
        raise ValueError(f"too many: {n}")
        assert n == 3, f"n is {n}"
        """,
    )


def test_a_port_with_pauses_runs_to_its_end_with_no_terminal(tmp_path):
    script = "tic; pause; pause(0.01); for k = 1:500, pause(1); end; toc, t = clock; d = etime(clock, t); disp('end')"
    assert_has(ported(tmp_path, script), "tic = perf_counter()\nsleep(0.01)")
    command = [sys.executable, "-c", port(tmp_path / "lab.m").source]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout.split()[-1] == "end"


def test_readers_find_the_real_name_and_layout(tmp_path):
    (tmp_path / "Data").mkdir()
    texts = {"Data/Flow.TXT": "1 2 3\r\n4 5 6\r\n", "titled.csv": "a,b\n1,2\n4,5\n", "gap.csv": "1,,3\n4,5,6\n"}
    texts |= {"col.dat": "% weights\n1\n2\n", "ends.txt": "1,2,\n3,4,\n", "pasted.txt": "1 2\n3 4\n>> "}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    scipy.io.savemat(tmp_path / "two.mat", {"P": np.eye(2), "T": np.ones((2, 3))})
    Image.new("L", (3, 2), 7).save(tmp_path / "grey.png")
    book = openpyxl.Workbook()
    for row in (["name", "a", "b"], ["x", 1, 2], ["y", 3, 4.5], ["z", 5, None]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    lines = ported(
        tmp_path,
        r"""
        A = load('data\flow.txt'); B = csvread('titled.csv', 1, 0); C = dlmread('gap.csv'); D = readmatrix('gap.csv');
        load col.dat
        load two
        load iris_dataset
        file = 'ends.txt'; mark = ','; E = importdata(file, mark); S = load('two.mat');
        F = importdata('pasted.txt'); fid = fopen('data\flow.txt'); G = fscanf(fid, '%f', [3 inf]); fclose(fid);
        fid = fopen('titled.csv', 'r'); heading = fgetl(fid); fclose(fid);
        pixels = imread('grey.png');
        X = xlsread('book'); area = 'B2:C3'; Y = xlsread('book.xlsx', 1, area);
        """,
    )
    assert_has(
        lines,
        """
        B = np.loadtxt("titled.csv", delimiter=",", skiprows=1)
        C = np.genfromtxt("gap.csv", delimiter=",", filling_values=0)
        col = np.loadtxt("col.dat", comments="%")
        F = np.loadtxt("pasted.txt", comments=">>")
        G = np.fromfile(fid, sep=" ").reshape(-1, 3).T
        pixels = np.array(Image.open("grey.png"))
        saved = load("two.mat")
        irisInputs, irisTargets = iris_dataset(nargout=2)
        E = np.genfromtxt(file, delimiter=mark)[:, :-1]
        """,
    )
    assert 'a = np.loadtxt("data/flow.txt")' in map(str.lower, lines)


def test_writers_write_the_same_bytes(tmp_path):
    lines = ported(
        tmp_path,
        r"""
        A = [1.5 2; 3 4]; t = [1 2 3]; mkdir('out');
        csvwrite('a.csv', A); dlmwrite('a.txt', t, '\t'); dlmwrite('a.txt', t, '-append'); writematrix(A, 'w.csv');
        save -ascii -double t.txt t
        for k = 1:2, save(['out\r' num2str(k)], 'A'); load(['out\r' num2str(k)]); end
        fid = fopen('out\log.txt', 'wt'); fprintf(fid, 'end %g\n', A(1)); fprintf(fid, '%*d', 4, 2); fclose(fid);
        """,
        emulated=['fprintf(fid, "%*d", 4, 2)'],
    )
    assert_has(
        lines,
        """
        np.savetxt("a.csv", A, fmt="%.5g", delimiter=",")
        save(f"out/r{k}", A=A)
        A = load(f"out/r{k}.mat")["A"]
        fid = open("out/log.txt", "w", encoding="utf-8")
        fid.close()
        """,
    )
    assert os.listdir(tmp_path) == ["lab.m"]


def test_a_file_that_needs_matlab_once_is_matlabs_throughout(tmp_path):
    script = "fid = fopen('a.bin', 'w'); fprintf(fid, 'a'); fwrite(fid, 7); fclose(fid); fprintf('b');"
    exact = ['fid = fopen("a.bin", "w")', 'fprintf(fid, "a")', "fwrite(fid, 7)", "fclose(fid)"]
    assert 'print("b", end="")' in ported(tmp_path, script, exact)


def write_files(folder, files):
    for name, content in files.items():
        if isinstance(content, str):
            (folder / name).write_bytes(content.encode())
            continue
        book = openpyxl.Workbook()
        for row in content:
            book.active.append(row)
        book.save(folder / name)


def rerun(folder, script, before, after, emulated=()):
    """Port a script among the files `before`, and run the port among those `after`. Gives its variables and lines."""
    write_files(folder, before)
    source = checked_source(folder, script, emulated)
    write_files(folder, after)
    variables = {}
    with contextlib.chdir(folder):
        exec(source, variables)
    return variables, [line.strip() for line in source.splitlines()]


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")  # pandas, about its own call of calamine
def test_a_larger_file_loses_no_row_or_column(tmp_path):
    script = """
        A = csvread('a.csv', 1, 1); B = importdata('b.txt'); S = importdata('s.csv'); C = S.data;
        D = xlsread('d.xlsx'); [E, ~] = xlsread('e.xlsx', 'A1:C9'); F = dlmread('f.csv');
        [p, q] = textread('g.txt', '%f %f', 'headerlines', 1); G = [p q];
        fid = fopen('s.csv'); c = textscan(fid, '%f%f', 'Delimiter', ',', 'HeaderLines', 1); fclose(fid);
        H = [c{1} c{2}];
        fid = fopen('g.txt'); n = 0; while ~feof(fid), line = fgetl(fid); n = n + 1; end; fclose(fid);
        """
    before = {"a.csv": "i,a,b\n1,2,3\n2,4,5\n", "b.txt": "1 2\n3 4\n>> ", "s.csv": "x,y\n1,2\n3,4\n"}
    before |= {"f.csv": "1,,3\n4,5,6\n", "g.txt": "p q\n1 2\n3 4\n", "e.xlsx": [[1, 2], [3, 4]]}
    before |= {"d.xlsx": [["", "a", "b"], ["x", 1, 2], ["y", 3, 4], ["Source", "ours"]]}
    after = {"a.csv": "i,a,b,c\n1,1,2,3\n2,4,5,6\n3,7,8,9\n", "b.txt": "1 2 3\n4 5 6\n7 8 9\n"}
    after |= {"s.csv": "u,v\n1,2\n4,5\n7,8\n", "f.csv": "1,2,3\n4,5,6\n7,8,9", "g.txt": "p q\r\n1 2\r\n4 5\r\n7 8"}
    nine = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    after |= {"e.xlsx": nine, "d.xlsx": [["", "a", "b", "c"], *(["x", *row] for row in nine), ["Source", "ours"]]}
    variables, _ = rerun(tmp_path, script, before, after)
    assert [variables[name].tolist() for name in "ABDEF"] == [nine] * 5
    assert [variables[name].tolist() for name in "CGH"] == [[[1, 2], [4, 5], [7, 8]]] * 3
    assert (list(variables["S"].colheaders), variables["n"]) == (["u", "v"], 4)


def test_numbers_that_were_whole_keep_their_digits(tmp_path):
    script = """
        x = load('x.txt'); a = sprintf('%d', x(1)); b = sprintf('%d', x(2)); c = sprintf('%.2d', x(3));
        d = int2str(x(3)); e = int2str(x(4)); dlmwrite('y.txt', x(2:3), 'precision', '%d');
        """
    variables, _ = rerun(tmp_path, script, {"x.txt": "20000 300000 4 1.2"}, {"x.txt": "1234567 0.25 2.5 -2.7"})
    assert [float(variables[name]) for name in "abcde"] == [1234567, 0.25, 2.5, 3, -3]
    assert (tmp_path / "y.txt").read_text() == "0.25,2.5\n"


def test_files_that_appear_later_are_noticed_and_kept(tmp_path):
    (tmp_path / "lib").mkdir()
    script = r"""
        addpath('lib'); A = [1 2];
        writematrix(A, 'log.csv', 'WriteMode', 'Append');
        if exist('best.txt', 'file') ~= 2, csvwrite('best.txt', A); end
        if ~exist('out', 'dir'), mkdir('out'); end
        code = exist('best.txt', 'file'); y = twice(2); name = 'none';
        if exist('log.txt', 'file'), name = fullfile('out', '\a.txt'); end
        """
    later = {"log.csv": "7,8\n", "best.txt": "9", "log.txt": ""}
    variables, lines = rerun(tmp_path, script, {"lib/twice.m": "function y = twice(x)\ny = 2 * x;"}, later)
    assert [(tmp_path / name).read_text() for name in ("log.csv", "best.txt")] == ["7,8\n1,2\n", "9"]
    assert (variables["code"], os.path.normpath(variables["name"])) == (2, os.path.join("out", "a.txt"))
    assert_has(lines, 'if not os.path.isfile("best.txt"):\nif not os.path.isdir("out"):\nif os.path.exists("log.txt"):')


def test_a_number_that_stood_for_the_screen_may_be_a_file_next_time(tmp_path):
    script = """
        fid = 1; flag = load('flag.txt'); if flag, fid = fopen('out.txt', 'w'); end
        fprintf(fid, 'hi'); if fid ~= 1, fclose(fid); end
        """
    rerun(tmp_path, script, {"flag.txt": "0"}, {"flag.txt": "1"}, ['fprintf(fid, "hi")'])
    assert (tmp_path / "out.txt").read_text() == "hi"


def test_text_stays_text(tmp_path):
    script = r"""
        s = 'a{b}"c''\d%'; n = 2; a = ['{' s '}"\' num2str(n) '''']; b = upper(append(blanks(n)));
        c = sprintf('%s {%d} \\ "%5s"\n', strrep(s, '"', '}'), n, upper('x#{'));
        """
    variables, _ = rerun(tmp_path, script, {}, {})
    assert [variables[name] for name in "abc"] == ["{a{b}\"c'\\d%}\"\\2'", "  ", 'a{b}}c\'\\d% {2} \\ "  X#{"\n']


def test_the_path_stays_for_a_function_that_is_found_by_name(tmp_path):
    (tmp_path / "lib").mkdir()
    write_files(tmp_path, {"lib/twice.m": "function y = twice(x)\ny = 2 * x;"})
    script = "addpath('lib'); name = 'twice'; y = feval(name, 2);"
    lines = ported(tmp_path, script, ['addpath("lib")', "y = feval(name, 2)"])
    assert 'name = "twice"' in lines


def test_an_empty_array_leaves_the_words_of_its_format(tmp_path):
    ported(
        tmp_path,
        r"v = [3 1]; e = v(v > 5); fprintf('Wrong: %d\n', e);",
        [r'fprintf("Wrong: %d\n", e[None].astype(float))'],
    )


def test_output_for_other_data(tmp_path, capsys):
    script = r"""
        x = load('x.txt'); note = '100%%\n'; disp("n" + 123456); fprintf('%g %g\n', x);
        if x(1) > 5, fprintf(note); fprintf('%d\n', uint8(x(1))); end
        """
    emulated = [r'fprintf("%g %g\n", x[None])', r'fprintf("%d\n", uint8(x[0]))']
    rerun(tmp_path, script, {"x.txt": "1 2 3"}, {"x.txt": "6 7 8 9"}, emulated)
    assert capsys.readouterr().out == "n123456\n6 7\n8 9\n100%\n6\n"


def test_a_file_may_be_left_open(tmp_path):
    assert 'print("end", file=fid)' in ported(tmp_path, r"fid = fopen('log.txt', 'w'); fprintf(fid, 'end\n');")
