"""Programs run in the sandbox, in child processes. The oracle is the same program, run without it on a twin folder."""

import json
import os
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import nntoolbox

CHILD = """
import json, os, sys
from pathlib import Path
from nntoolbox.porting import sandbox
scratch, before, program = sys.argv[1:]
exec(before)
box = sandbox.Sandbox(Path(scratch))
if scratch:
    box.enter()
HERE = os.getcwd()
OTHER = os.path.join(os.path.dirname(HERE), "other")
exec(program)
if scratch:
    Path(scratch, "changes.json").write_text(json.dumps(box.changes(), default=str))
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, or POSIX's own errors and limits")


def make_tree(root):
    for name in ("lab/old.txt", "lab/log.txt", "lab/gone.txt", "lab/data/a.txt", "lab/data/deep/b.txt", "other/c.txt"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"real {name}")
    if os.name == "posix":
        (root / "lab/link.txt").symlink_to(root / "other/c.txt")
        (root / "lab/shortcut").symlink_to("data/deep")
    return root


def contents(root):
    return {str(x.relative_to(root)): x.read_bytes() for x in root.rglob("*") if x.is_file() and not x.is_symlink()}


def snapshot(root):
    statuses = {x: x.lstat() for x in (root, *root.rglob("*"))}
    return contents(root), {x: (s.st_mode, s.st_mtime_ns, s.st_ino, s.st_nlink) for x, s in statuses.items()}


def run(root, scratch, program, before="", **environment):
    package = str(Path(nntoolbox.__file__).parent.parent)
    done = subprocess.run(
        [sys.executable, "-c", CHILD, str(scratch), before, textwrap.dedent(program)],
        cwd=root / "lab",
        env=os.environ | {"PYTHONPATH": package} | environment,
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.replace(str(root), "ROOT")


class Trial:
    def __init__(self, folder):
        self.folder, self.root = folder, make_tree(folder / "real")

    def run(self, program, before="", **environment):
        untouched = snapshot(self.root)
        printed = run(self.root, self.folder / "scratch", program, before, **environment)
        assert snapshot(self.root) == untouched
        changes = json.loads((self.folder / "scratch/changes.json").read_text())
        self.changes = {os.path.relpath(path, self.root): place for path, place in changes.items()}
        return printed

    def outcome(self):
        files = contents(self.root) | {name: x and Path(x).read_bytes() for name, x in self.changes.items()}
        return {name: content for name, content in files.items() if content is not None}


@pytest.fixture
def trial(tmp_path):
    return Trial(tmp_path.resolve())


def test_changes_name_what_was_written_and_deleted(trial):
    trial.run("""
        open("new.txt", "w").write("new")
        open(HERE + "/log.txt", "a").write(" and more")
        os.remove("gone.txt")
        open("brief.txt", "w").close(), os.remove("brief.txt")
        open("old.txt").read(), os.mkdir("empty")
    """)
    found = {Path(name).as_posix(): place and Path(place).read_text() for name, place in trial.changes.items()}
    assert found == {"lab/new.txt": "new", "lab/log.txt": "real lab/log.txt and more", "lab/gone.txt": None}


STEPS = """
open("old.txt", "w").write("over")
open("log.txt", "a").write("+")
open("data/a.txt", "r+").write("R")
open("old.txt", "x")
open("missing.txt", "r+")
open("missing/x.txt", "w")
open("missing/../x.txt", "w")
open("old.txt/x", "w")
open("data", "w")
open("data")
open("")
open(b"bytes.txt", "wb").name, open(Path("old.txt")).name, os.listdir(b"data/deep")
open(os.devnull, "w").write("x")
io.FileIO(OTHER + "/raw.bin", "w").write(b"raw"), isinstance(open("old.txt", "rb").raw, io.FileIO)
os.write(os.open("low.bin", os.O_WRONLY | os.O_CREAT), b"low")
os.truncate("data/deep/b.txt", 4), os.path.getsize("data/deep/b.txt")
os.remove("gone.txt"), os.path.exists("gone.txt"), os.access("gone.txt", os.R_OK)
os.remove("gone.txt")
open("gone.txt")
os.stat("gone.txt")
open("gone.txt", "a").write("back"), Path("gone.txt").read_text()
os.remove("data")
os.rmdir("data")
os.rmdir("old.txt")
os.mkdir("data")
os.listdir("old.txt")
os.chdir("old.txt")
os.makedirs("made/inner"), os.chdir("made/inner"), os.getcwd(), os.path.abspath("x"), Path("..").resolve()
Path("in.txt").write_text("in"), Path("../../old.txt").read_text(), os.chdir("../..")
Path("link.txt").write_text("through"), Path(OTHER, "c.txt").read_text(), os.readlink("link.txt")
Path("shortcut/../beside.txt").write_text("beside"), sorted(os.listdir("data"))
os.symlink(OTHER, "mine"), Path("mine/d.txt").write_text("d"), os.path.realpath("mine/d.txt")
os.symlink("loop", "loop"), open("loop")
os.link("log.txt", "hard.txt"), open("hard.txt", "a").write("!"), Path("log.txt").read_text()
os.remove("shortcut"), os.mkdir("shortcut"), os.listdir("shortcut"), os.path.exists("shortcut/b.txt")
os.chmod("data/a.txt", 0o600), os.utime("data/a.txt", (5, 5)), os.stat("data/a.txt")[::8]
shutil.copy2("data/a.txt", OTHER), os.stat(OTHER + "/a.txt")[::8]
shutil.copytree("data", "copy"), shutil.move("copy/deep", OTHER)
os.rename("data", "made")
os.rename("data", "data/deep/in")
os.rename("old.txt", "data")
os.rename("missing", "old.txt")
os.rename("data", "moved"), os.path.exists("data/a.txt"), Path("moved/deep/b.txt").read_text()
os.mkdir("data"), os.listdir("data")
os.replace("old.txt", "log.txt"), Path("log.txt").read_text()
Path("touched").touch(), Path("touched").rename("renamed")
sorted(glob.glob("**/*.txt", recursive=True)), sorted(Path().rglob("*.txt"))
tempfile.NamedTemporaryFile(dir=".").close(), tempfile.TemporaryFile().write(b"x")
tempfile.TemporaryDirectory(dir=OTHER).cleanup()
tarfile.open("all.tar", "w").close(), bz2.open("a.bz2", "w").close(), zipfile.ZipFile("a.zip", "w").close()
shutil.rmtree(OTHER), os.path.exists("link.txt"), os.path.lexists("link.txt")
sorted((folder, sorted(folders), sorted(files)) for folder, folders, files in os.walk(".."))
"""
IMPORTS = "import bz2, glob, io, shutil, tarfile, tempfile, zipfile"


@posix_only
@pytest.mark.parametrize("before", ["", IMPORTS], ids=["imported inside", "imported before"])
def test_the_standard_library_acts_as_on_a_real_disk(trial, before):
    program = f"""
        {IMPORTS}
        for step in {STEPS.strip().splitlines()!r}:
            try:
                print(step, eval(step))
            except OSError as error:
                print(step, type(error), error.errno, error.filename)
    """
    twin = make_tree(trial.folder / "twin")
    assert trial.run(program, before).splitlines() == run(twin, "", program).splitlines()
    assert trial.outcome() == contents(twin)


LIBRARIES = """
import h5py, matio, matplotlib.pyplot as plt, numpy as np, openpyxl, pandas as pd, python_calamine, scipy.io
from PIL import Image
import nntoolbox as nn, nntoolbox.matlab as m
"""
# For each writer: a suffix, how it writes the matrix `x` to the name `f`, and how `x` is read back.
WRITERS = [
    ("npy", "np.save(f, x)", "np.load(f)"),
    ("npy", "np.save(f, x); np.load(f, 'r+')[:] = x", "np.load(f, 'r')"),
    ("npz", "np.savez(f, x=x)", "np.load(f)['x']"),
    ("txt", "np.savetxt(f, x)", "np.loadtxt(f)"),
    ("gz", "np.savetxt(f, x)", "np.genfromtxt(f)"),
    ("bin", "x.tofile(f)", "np.fromfile(f)"),
    ("csv", "pd.DataFrame(x).to_csv(f, index=False)", "pd.read_csv(f)"),
    ("pkl", "pd.DataFrame(x).to_pickle(f)", "pd.read_pickle(f)"),
    ("xlsx", "pd.DataFrame(x).to_excel(f, index=False, engine='openpyxl')", "pd.read_excel(f, engine='calamine')"),
    (
        "xlsx",
        "b = openpyxl.Workbook(); b.active.append(list(x.flat)); b.save(f)",
        "python_calamine.CalamineWorkbook.from_path(f).get_sheet_by_index(0).to_python()",
    ),
    ("mat", "scipy.io.savemat(f, {'x': x})", "scipy.io.loadmat(f)['x']"),
    ("mat", "matio.save_to_mat(f, {'x': x}, version='v7.3')", "matio.load_from_mat(f)['x']"),
    ("h5", "with h5py.File(f, 'w') as h: h['x'] = x", "h5py.File(f)['x'][:]"),
    ("h5", "h5py.File(f, 'w').close()\nwith h5py.File(f, 'a') as h: h['x'] = x", "h5py.File(f)['x'][:]"),
    ("png", "Image.fromarray(np.uint8(x)).save(f)", "np.array(Image.open(f))"),
    ("tif", "Image.fromarray(np.uint8(x)).save(f, compression='tiff_lzw')", "np.array(Image.open(f))"),
    ("png", "plt.figure(figsize=(x[0, 0], 1)).savefig(f, dpi=1)", "x - x[0, 0] + plt.imread(f).shape[1]"),
    ("pdf", "plt.figure().savefig(f)", "x * Path(f).read_bytes().startswith(b'%PDF')"),
    ("mat", "nn.save(f, x=x)", "nn.load(f)['x']"),
]


@pytest.mark.parametrize("before", ["", LIBRARIES], ids=["imported inside", "imported before"])
def test_every_writer_writes_overwrites_and_deletes_in_the_scratch_folder(trial, before):
    for number, (suffix, *_) in enumerate(WRITERS):
        for name in ("lab/old", "other/old"):
            (trial.root / f"{name}{number}.{suffix}").write_text("1 2\n")
    program = f"""
        exec({LIBRARIES!r})
        x = np.array([[1.0, 2.0], [3.0, 4.0]])
        for number, (suffix, write, read) in enumerate({WRITERS!r}):
            for name in ("new", HERE + "/data/new", OTHER + "/old", "old"):
                f, x = f"{{name}}{{number}}.{{suffix}}", x + 1
                exec(write)
                assert np.array_equal(np.ravel(eval(read)), x.ravel()), (write, f)
                x %= 100
            m.delete(f)
            plt.close("all")
    """
    trial.run(program, before)
    assert {Path(name).as_posix(): bool(place) for name, place in trial.changes.items()} == {
        f"{name}{number}.{suffix}": name != "lab/old"
        for number, (suffix, *_) in enumerate(WRITERS)
        for name in ("lab/new", "lab/data/new", "other/old", "lab/old")
    }


SCRIPT = """
x = magic(4);
mkdir('made'); cd('made'); save('inside.mat', 'x'); cd('..');
places = {'', [pwd '/made/'], [pwd '/../other/']};
for k = 1:3
    p = places{k};
    save([p 'a.mat'], 'x'); y = 2; save([p 'a.mat'], 'y', '-append'); s = load([p 'a.mat']); disp(s.x + s.y)
    save([p 'b.mat'], 'x', '-v7.3'); save([p 'b.mat'], 'y', '-append'); s = load([p 'b.mat']); disp(s.x + s.y)
    save([p 'old.txt'], 'x', '-ascii'); disp(load([p 'old.txt']))
    csvwrite([p 'a.csv'], x); dlmwrite([p 'a.csv'], x, '-append'); disp(csvread([p 'a.csv']))
    writematrix(x, [p 'c.txt']); disp(readmatrix([p 'c.txt']))
    xlswrite([p 'a.xlsx'], x); writematrix(2 * x, [p 'a.xlsx'], 'Sheet', 2); disp(xlsread([p 'a.xlsx'], 2))
    f = fopen([p 'log.txt'], 'a'); fprintf(f, '%d', k); fclose(f); disp(fileread([p 'log.txt']))
    imwrite(uint8(x), [p 'a.png']); disp(imread([p 'a.png']))
    plot(x); saveas(gcf, [p 'b.png']); print([p 'c.png'], '-dpng', '-r20'); close all
    delete([p 'gone.*']); disp(exist([p 'gone.txt'], 'file'))
    found = dir([p '*.*']); disp(strjoin({found.name}))
end
net = train(fitnet(2), 1:9, 2:10); disp(net(3)); genFunction(net, 'exported');
f = fopen('fresh.m', 'w'); fprintf(f, 'function y = fresh()\\ny = 7;\\n'); fclose(f); disp(eval('fresh()'))
"""


def test_a_script_prints_and_leaves_what_it_would_without_the_sandbox(trial):
    twin = make_tree(trial.folder / "twin")
    for root in (trial.root, twin):
        (root / "lab/lab.m").write_text(SCRIPT)
    program = "from nntoolbox.translator import run; run('lab.m')"
    assert trial.run(program) == run(twin, "", program)
    assert trial.outcome().keys() == contents(twin).keys()


def outcomes(*steps):
    return f"""
        for step in {steps!r}:
            try:
                exec(step)
                print("done")
            except (OSError, MemoryError) as error:
                print(errno.errorcode[error.errno] if isinstance(error, OSError) else "memory")
    """


def test_a_change_that_goes_round_the_redirection_is_refused(trial):
    before = "import errno; kept = [open, os.remove, os.rename, os.mkdir, os.chmod]"
    steps = [
        "kept[0]('log.txt', 'a')",
        "kept[0](HERE + '/old.txt', 'w')",
        "kept[1](HERE + '/old.txt')",
        "kept[2](HERE + '/old.txt', scratch + '/taken.txt')",
        "kept[3](HERE + '/new')",
        "kept[4](HERE + '/old.txt', 0o400)",
        "import sqlite3; sqlite3.connect(HERE + '/new.db')",
        *(["os.fchmod(os.open('old.txt', os.O_RDONLY), 0o400)"] if os.name == "posix" else []),
    ]
    assert trial.run(outcomes(*steps), before).split() == ["EACCES"] * len(steps)
    assert not trial.changes


def test_programs_and_connections_are_refused(trial):
    with socket.create_server(("127.0.0.1", 0)) as server:
        steps = [
            "subprocess.run([sys.executable, '-c', 'pass'])",
            "os.system('exit')",
            "import multiprocessing; multiprocessing.get_context('spawn').Process().start()",
            f"socket.socket().connect({server.getsockname()})",
            f"socket.create_connection({server.getsockname()})",
        ]
        assert trial.run(outcomes(*steps), "import errno, socket, subprocess").split() == ["EACCES"] * len(steps)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@posix_only
def test_the_disk_is_capped(trial):
    before = "import errno; sandbox.FILE_LIMIT, sandbox.DISK_LIMIT = 1 << 20, 4 << 20"
    steps = [
        "Path('a').write_bytes(bytes(1 << 19))",
        "Path('a').write_bytes(bytes(2 << 20))",
        "for i in range(2000): Path(str(i)).write_bytes(bytes(1 << 17))",
        "for i in list(Path().glob('[0-9]*')): i.unlink()",
    ]
    assert trial.run(outcomes(*steps), before).split() == ["done", "EFBIG", "ENOSPC", "done"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_memory_is_capped(trial):
    before = "import errno, numpy as np; sandbox.MEMORY_LIMIT = 1 << 30"
    program = outcomes("np.empty(1 << 28, 'u1')", "np.empty(1 << 30, 'u1')")
    assert trial.run(program, before, OPENBLAS_NUM_THREADS="1").split() == ["done", "memory"]


def test_caches_work_and_are_no_changes(trial):
    (trial.root / "lab/helper.py").write_text("answer = 42")
    program = """
        import io, helper, matplotlib.pyplot as plt
        plt.title("$x^2$"), plt.savefig(io.BytesIO())
        print(helper.answer)
    """
    assert trial.run(program, MPLCONFIGDIR=str(trial.root / "no cache yet")) == "42\n"
    assert not trial.changes
