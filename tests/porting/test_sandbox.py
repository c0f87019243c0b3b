"""Programs run in the sandbox, in child processes. The oracle is the same program, run without it on a twin folder."""

import json
import os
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
