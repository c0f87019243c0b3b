"""Every Python example in the docs runs, every link leads somewhere, and the function table is current."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import generate
import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def python(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ToolboxWarning" not in done.stderr


def new_files(page):
    """The examples whose first line names a file of the package, by that name."""
    return {found[1]: code for code in examples(page) if (found := re.match(r"# (nntoolbox/\S+)\n", code))}


def package_with(files, folder):
    shutil.copytree(ROOT / "nntoolbox", folder / "nntoolbox")
    for name, code in files.items():
        assert not (folder / name).exists()
        (folder / name).write_text(code, encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    if files := new_files(page):
        package_with(files, tmp_path)
    script = "\n".join(code for code in examples(page) if code not in files.values())
    (tmp_path / "examples.py").write_text(script, encoding="utf-8")
    python(tmp_path, "examples.py")


def test_the_files_that_the_architecture_adds_pass_their_doctests_and_the_shared_suites(tmp_path):
    files = new_files(ROOT / "docs/architecture.md")
    package_with(files, tmp_path)
    for folder in ("tests", "checks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "conftest.py"):
        shutil.copy(ROOT / name, tmp_path)
    suites = ["toolbox/test_help.py", "toolbox/test_trainers.py", "base/test_matlab_contract.py"]
    names = "sine or trainsign or modf or seconds or plotresiduals or rug"
    python(tmp_path, "-m", "pytest", "-k", names, *files, *(f"tests/{suite}" for suite in suites))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_stubs_and_tables_of_functions_are_current():
    stale = [path.name for path, text in generate.generated().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run python checks/generate.py"
