"""Workbooks are read as Excel shows them, and writing loses nothing. openpyxl makes the files and is the witness."""

import datetime
import zipfile
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox import Cell, matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

openpyxl = pytest.importorskip("openpyxl")
pytest.importorskip("python_calamine")


def rewrite(name, part, old, new):
    with zipfile.ZipFile(name) as archive:
        parts = {entry: archive.read(entry) for entry in archive.namelist()}
    assert old in parts.get(part, b"")
    parts[part] = parts.get(part, b"").replace(old, new)
    with zipfile.ZipFile(name, "w") as archive:
        for entry, content in parts.items():
            archive.writestr(entry, content)


def with_formula(stored=b""):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "=A1+B1"])
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.create_sheet("Other")["B2"] = "kept"
    book.save("sums.xlsx")
    rewrite("sums.xlsx", "xl/worksheets/sheet1.xml", b"<v />", b"<v>" + stored + b"</v>")
    return "sums.xlsx"


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    first, second = book.active, book.create_sheet("More data")
    first.title = "Data"
    for row in [[], [None, "name", "x", "y"], [None, "a", 1, 2], [None, "b", None, 4], [None, "c", "n/a", True]]:
        first.append(row)
    second.append([datetime.date(2020, 1, 1), 8, "7"])
    for name, cells in {"inputs": "Data!$C$3:$D$4", "eight": "'More data'!$B$1", "two": "Data!$C$3,Data!$D$4"}.items():
        book.defined_names[name] = openpyxl.workbook.defined_name.DefinedName(name, attr_text=cells)
    book.save("Book.xlsx")
    return "book"


def add_chart_sheet():
    book, chart = openpyxl.load_workbook("Book.xlsx"), openpyxl.chart.LineChart()
    chart.add_data(openpyxl.chart.Reference(book["Data"], 3, 3, 4, 4))
    book.create_chartsheet("Chart", 0).add_chart(chart)
    book.save("Book.xlsx")


def test_xlsread_trims_titles_and_fills_gaps(workbook):
    numbers, text, raw = matlab.xlsread(workbook, nargout=3)
    np.testing.assert_equal(numbers, [[1, 2], [np.nan, 4], [np.nan, 1]])
    assert (text.shape, text[0, 1], text[1, 1], text[3, 1], raw[1, 2].item()) == ((4, 3), "x", "", "n/a", 2)
    assert matlab.xlsread(workbook, "A1:F9", nargout=3)[2].shape == (9, 6)
    np.testing.assert_equal(matlab.readmatrix(workbook)[:, 1:], numbers)


def test_xlsread_takes_sheets_and_ranges(workbook):
    assert matlab.xlsread(workbook, "C3:D3").tolist() == [[1, 2]]
    assert matlab.xlsread(workbook, "data", "d:d").tolist() == [[2], [4], [1]]
    assert matlab.xlsread(workbook, 2, "A1") == 43831
    assert matlab.readmatrix(workbook, "Range", "C3:D3").tolist() == [[1, 2]]
    with pytest.warns(ToolboxWarning, match="'7' as text"):
        matlab.xlsread(workbook, "More data")
    with pytest.raises(ToolboxError, match=r"no sheet 3\. Its sheets are Data, More data"):
        matlab.xlsread(workbook, 3)


def test_named_ranges(workbook):
    for found in (
        matlab.xlsread(workbook, "inputs"),
        matlab.xlsread(workbook, 1, "INPUTS"),
        matlab.readmatrix(workbook, "Range", "inputs"),
    ):
        np.testing.assert_equal(found, [[1, 2], [np.nan, 4]])
    assert matlab.xlsread(workbook, "", "eight") == 8
    with pytest.raises(ToolboxError, match="not one block"):
        matlab.xlsread(workbook, 1, "two")
    with pytest.raises(ToolboxError, match="neither a range"):
        matlab.xlsread(workbook, 1, "foo")


def test_a_chart_sheet_is_not_counted(workbook):
    add_chart_sheet()
    assert matlab.xlsread(workbook, 1, "C3:D3").tolist() == [[1, 2]]
    assert list(matlab.xlsfinfo(workbook, nargout=2)[1]) == ["Data", "More data"]


@pytest.mark.parametrize("epoch", [datetime.datetime(1899, 12, 30), datetime.datetime(1904, 1, 1)])
def test_dates_are_excels_days(epoch):
    book = openpyxl.Workbook()
    book.epoch = epoch
    book.active.append([datetime.datetime(2020, 1, 1, 18), datetime.time(6), datetime.timedelta(hours=36)])
    book.save("dates.xlsx")
    assert matlab.xlsread("dates").tolist() == [[43831.75, 0.25, 1.5]]


def test_small_numbers_that_are_shown_as_dates_keep_their_values():
    book, days = openpyxl.Workbook(), [0.5, 1, 1.5, 59, 61]
    book.active.append(days)
    for cell in book.active[1]:
        cell.number_format = "yyyy-mm-dd hh:mm"
    book.save("dates.xlsx")
    assert matlab.xlsread("dates").tolist() == [days]


@pytest.mark.parametrize("stored", [b"", b"0"])
def test_a_formula_that_was_never_calculated_is_an_error(stored):
    name = with_formula(stored)
    for reader in (matlab.xlsread, matlab.readmatrix, matlab.importdata):
        with pytest.raises(ToolboxError, match=r"formula in C1 .* no stored value"):
            reader(name)
    assert matlab.xlsread(name, "A1:B1").tolist() == [[1, 2]]
    assert matlab.xlsread(with_formula(b"3")).tolist() == [[1, 2, 3]]


def test_xlswrite_keeps_formulas_styles_and_other_sheets():
    matlab.xlswrite(with_formula(), [[3, 4]])
    book = openpyxl.load_workbook("sums.xlsx")
    assert [str(cell.value) for cell in book.active[1]] == ["3", "4", "=A1+B1"]
    assert (book.active["A1"].font.b, book["Other"]["B2"].value) == (True, "kept")
    assert not list(Path().glob("*.bak*"))


def test_no_backup_is_ever_overwritten():
    originals = []
    for stored in (b"3", b"3.0"):
        originals.append(Path(with_formula(stored)).read_bytes())
        with pytest.warns(ToolboxWarning, match=r"stored values.*sums\.xlsx\.bak"):
            matlab.xlswrite("sums.xlsx", 5)
        matlab.xlswrite("sums.xlsx", 6)
    assert [path.read_bytes() for path in sorted(Path().glob("*.bak*"))] == originals


def test_drawings_macros_and_other_formats_get_a_backup(workbook):
    add_chart_sheet()
    rewrite(with_formula(), "xl/vbaProject.bin", b"", b"code")
    Path("text.xls").write_text("1\t2\n3\t4\n")
    for name, loss in {"Book.xlsx": "drawings", "sums.xlsx": "macros", "text.xls": "format"}.items():
        original = Path(name).read_bytes()
        with pytest.warns(ToolboxWarning, match=loss):
            matlab.xlswrite(name, 9)
        matlab.xlswrite(name, 8)
        assert [path.read_bytes() for path in Path().glob(f"{name}.bak*")] == [original]
    assert matlab.xlsread("text.xls").tolist() == [[8, 2], [3, 4]]


def test_xlswrite_adds_to_a_workbook_and_text_stays_text():
    matlab.xlswrite("out", ["=1+1", "y"])
    matlab.xlswrite("out", [[1, 2], [3, 4]], 1, "A2")
    matlab.xlswrite("out", 5, "Other")
    numbers, text = matlab.xlsread("out", nargout=2)
    assert (numbers.tolist(), list(text), matlab.xlsread("out", "Other")) == ([[1, 2], [3, 4]], ["=1+1", "y"], 5)


def test_every_digit_survives_writing_twice():
    numbers = np.random.default_rng(0).normal(size=(20, 3))
    matlab.xlswrite("digits.xlsx", numbers)
    matlab.xlswrite("digits.xlsx", 1, 2)
    assert (matlab.xlsread("digits") == numbers).all()


def test_a_range_cuts_the_array_or_is_filled_as_the_documentation_says():
    matlab.xlswrite("out.xlsx", [[1, 2, 3], [4, 5, 6]], "A1:B3")
    assert list(openpyxl.load_workbook("out.xlsx").active.values) == [(1, 2), (4, 5), ("#N/A", "#N/A")]


@pytest.mark.parametrize("arguments", [(1j,), (Cell([np.eye(2)]),), (1, "a/b"), (Cell(["\x01"]),), (1, 1, "A1", 2)])
def test_a_failed_write_leaves_the_workbook(arguments):
    original = Path(with_formula(b"3")).read_bytes()
    with pytest.raises(ToolboxError):
        matlab.xlswrite("sums.xlsx", *arguments)
    assert [path.read_bytes() for path in Path().iterdir()] == [original]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("inplace", [[5, 2], [3, 4]]),
        ("append", [[1, 2], [3, 4], [5, np.nan]]),
        ("overwritesheet", 5),
        ("replacefile", 5),
    ],
)
def test_write_modes(mode, expected):
    matlab.writematrix([[1, 2], [3, 4]], "out.xlsx")
    matlab.writematrix(5, "out.xlsx", "WriteMode", mode)
    np.testing.assert_equal(matlab.readmatrix("out.xlsx"), expected)


def test_writing_to_the_first_sheet_spoils_no_named_one():
    matlab.xlswrite("new.xlsx", 1, "results")
    matlab.xlswrite("new.xlsx", 2)
    assert {page.title: page["A1"].value for page in openpyxl.load_workbook("new.xlsx")} == {"Sheet1": 2, "results": 1}


def test_a_short_name_is_not_taken_for_a_column():
    with pytest.raises(ToolboxError, match="expected a range"):
        matlab.xlswrite("new.xlsx", 1, 1, "out")


def test_dates_are_text_where_the_text_is_asked_for():
    book = openpyxl.Workbook()
    book.active.append([datetime.date(2020, 1, 31), 1])
    book.active.append([datetime.datetime(2020, 2, 1, 18, 5), 2])
    book.save("dates.xlsx")
    numbers, text, raw = matlab.xlsread("dates", nargout=3)
    assert (numbers.tolist(), list(text), raw[0, 0]) == ([[1], [2]], ["1/31/2020", "2/1/2020 6:05:00 PM"], "1/31/2020")
    assert matlab.xlsread("dates", 1, "", "basic", nargout=2)[0][0].tolist() == [43861, 1]
