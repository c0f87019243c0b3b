import re
from pathlib import Path

from nntoolbox.porting import port

README = Path(__file__).parents[2] / "README.md"


def test_the_readme_shows_the_lab_s_real_port(tmp_path):
    section = README.read_text(encoding="utf-8").partition("## A lab and its port")[2]
    lab, source, report = re.findall(r"^```\w+\n(.*?)^```", section, re.M | re.S)[:3]
    (tmp_path / "lab.m").write_text(lab)
    made = port(tmp_path / "lab.m")
    assert (made.source, f"lab.py: {made.report}\n") == (source, report)
