"""The check must catch a writer that is wrong, so each test spoils one line of whatever is written."""

import dataclasses

import pytest

from nntoolbox.porting import port
from nntoolbox.porting.writing.module import PlainModule

SPOILT = {
    "an index off by one": ("x = [5 7 9]; y = x(2);", "x[1]", "x[2]"),
    "a lost transpose": ("A = [1 2; 3 4]; B = A';", "A.T", "A"),
    "a shared array": ("a = [1.5 2 3]; b = a; b(2) = 0;", "a.copy()", "a"),
    "a wrong shown number": ("x = [5 7 9]; x(2)", "x[1]", "x[2]"),
    "a wrong last printed digit": ("x = [0.123456 0.123457]; fprintf('%.6f\\n', x(2));", "x[1]", "x[0]"),
    "a wrong count": ("x = [100000 100001]; fprintf('%d\\n', x(2));", "x[1]", "x[0]"),
    "a lost variable": ("e = []; x = 1;", "\ne = ", "\n_ = "),
    "a wrong file before a question": ("A = [1 2; 3 4]; csvwrite('a.csv', A'); input('?');", "A.T", "A"),
    "a wrong written number": ("A = [1 2; 3 4]; csvwrite('a.csv', A');", "A.T", "A"),
    "a wrong written workbook": ("A = [1 2; 3 4]; xlswrite('a.xlsx', A');", "A.T", "A"),
    "a wrong written image": ("A = [0 1; 0 0.5]; imwrite(A', 'a.png');", "A.T", "A"),
    "a wrong plotted number": ("A = [1 2; 3 4]; plot(A');", "A.T", "A"),
}


@pytest.mark.parametrize(("script", "right", "wrong"), SPOILT.values(), ids=list(SPOILT))
def test_a_wrong_rewrite_is_caught(tmp_path, monkeypatch, script, right, wrong):
    written, spoilt = PlainModule.written, []

    def wrongly_written(*arguments, **options):
        made = written(*arguments, **options)
        if right in made.source:
            spoilt.append(made := dataclasses.replace(made, source=made.source.replace(right, wrong)))
        return made

    monkeypatch.setattr(PlainModule, "written", wrongly_written)
    (tmp_path / "lab.m").write_text(script)
    made = port(tmp_path / "lab.m")
    assert spoilt
    assert made.source not in [found.source for found in spoilt]


def test_lost_output_is_laid_to_the_statement_that_lost_it(tmp_path, monkeypatch):
    written = PlainModule.written

    def wrongly_written(*arguments, **options):
        made = written(*arguments, **options)
        return dataclasses.replace(made, source=made.source.replace('print("first")', "pass"))

    monkeypatch.setattr(PlainModule, "written", wrongly_written)
    (tmp_path / "lab.m").write_text("fprintf('first\\n');\nfprintf('second\\n');")
    report = port(tmp_path / "lab.m").report
    assert (report.is_checked, set(report.retries)) == (True, {"lab.m:1:1: the output"})
