"""Porting runs the script, and yet touches no file and takes no more than its time."""

import signal
import time

import numpy as np
import pytest

from nntoolbox.matlab import colon
from nntoolbox.porting import port
from nntoolbox.translator import run

WRITERS = """
save('#old.mat', 'A'); save('#old.mat', 'net', '-append'); save('#old.txt', 'A', '-ascii');
csvwrite('#old.csv', A); dlmwrite('#old.csv', A, '-append'); writematrix(A, '#new.csv');
xlswrite('#new.xlsx', A); writematrix(A, '#new.xlsx', 'Sheet', 2); imwrite(A / 4, '#old.png');
f = fopen('#old.log', 'w'); fprintf(f, '%d\\n', A); fclose(f);
f = fopen('#added.log', 'a'); fprintf(f, 'more'); fclose(f);
f = fopen('#new.bin', 'w'); fwrite(f, A); fclose(f);
saveas(gcf, '#figure.png'); print('-dsvg', '#figure.svg'); genFunction(net, '#made');
mkdir('#results'); save('#results/new.mat', 'A'); delete('#doomed.txt');
total = total + sum(sum(csvread('#old.csv'))) + isfile('#doomed.txt');
"""
OLD_FILES = ["old.txt", "old.csv", "old.png", "old.log", "added.log", "doomed.txt", "figure.png", "made.m"]
STARTING = 2  # seconds, for a process to start and to end


def snapshot(folder):
    paths = [folder, *folder.rglob("*")]
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in paths}


def test_no_writer_touches_a_file(tmp_path):
    for folder in (home := tmp_path / "home", elsewhere := tmp_path / "elsewhere"):
        folder.mkdir()
        for name in OLD_FILES:
            (folder / name).write_text("mine")
    writers = "".join(WRITERS.replace("#", prefix) for prefix in ("", f"{elsewhere.as_posix()}/"))
    (home / "lab.m").write_text(f"A = [1 2; 3 4]; net = newp([0 1], 1); total = 0; plot(1:3);{writers}")
    before = snapshot(tmp_path)
    report = port(home / "lab.m").report
    assert snapshot(tmp_path) == before
    assert (report.is_checked, report.note, report.ran) == (True, "", report.statements)

    assert run(home / "lab.m")["total"] == 40
    after = snapshot(tmp_path)
    assert all(after.get(folder / name) != before[folder / name] for folder in (home, elsewhere) for name in OLD_FILES)


@pytest.mark.parametrize(
    ("obstacle", "note"),
    [
        ("for k = 1e15:-1:1, try, n = 1; disp(n); catch, end, end", "until it ran out of time"),
        ("while true, try, n = input('How many? '); break; catch, end, end", "until it asked for input"),
    ],
)
def test_a_script_that_never_ends_is_plain_as_far_as_it_was_checked(tmp_path, obstacle, note):
    (tmp_path / "lab.m").write_text(f"x = [3 1 2];\nbefore = x(2:end);\n{obstacle}\nafter = x(2:end);")
    started = time.monotonic()
    made = port(tmp_path / "lab.m", time_limit=10)
    assert time.monotonic() - started < 10 + STARTING
    assert (made.report.is_checked, made.report.note) == (True, note)
    assert "before = x[1:]\n" in made.source
    assert "after = index(" in made.source


@pytest.fixture
def as_a_background_job():
    """Such a job starts with the signal ignored that stops a trial."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("as_a_background_job")
@pytest.mark.parametrize("loop", ["k = 0; while true, k = k + 1;", "for k = 1:1e8,"])
def test_what_follows_a_long_loop_is_checked_with_the_loop_cut_short(tmp_path, loop):
    (tmp_path / "lab.m").write_text(
        f"{loop} x(k) = sum(sum(sin(k * ones(200)))); if k == 1e7, x(k) = x(k - 1); end, end\nafter = x(2:end);"
    )
    started = time.monotonic()
    made = port(tmp_path / "lab.m", time_limit=10)
    assert time.monotonic() - started < 10 + STARTING
    assert (made.report.is_checked, made.report.note, made.report.emulated) == (True, "with long loops cut short", 0)
    assert "[1:]" in made.source
    assert "while True:" in made.source or "range(100000000)" in made.source


def test_one_long_call_is_cut_at_the_limit(tmp_path):
    (tmp_path / "lab.m").write_text("e = eig(rand(1000) + 1i * eye(1000), rand(1000));")
    started = time.monotonic()
    port(tmp_path / "lab.m", time_limit=2)
    assert time.monotonic() - started < 2 + STARTING


@pytest.mark.parametrize("setting", ["p = 0:0.01:5; net = train(net, p, t);", "net = train(net, 0:0.01:5, t);"])
def test_a_training_that_is_cut_short_gets_the_very_same_data(tmp_path, monkeypatch, setting):
    """At this rate, three epochs show none of the data's last bits in the weights."""
    (tmp_path / "lab.m").write_text(f"""
        t = ones(1, 501); net = newff([0 5], [3 1], {{'tansig', 'purelin'}}, 'traingd');
        net.trainParam.epochs = 1e9; net.trainParam.lr = 1e-9;
        {setting}""")
    made = port(tmp_path / "lab.m", time_limit=20)
    assert made.report.is_checked
    assert "cut to 3 epochs" in made.report.note
    given = []
    monkeypatch.setattr("nntoolbox.train", lambda net, p, t: given.append(p))
    exec(made.source, {})
    assert np.array_equal(np.ravel(given), np.ravel(colon(0, 0.01, 5)))
